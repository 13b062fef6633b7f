package project

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"referent/internal/words"
	"referent/search"
)

var csvHeadings = map[search.View]string{
	search.Mentions:       "document annotator mention before text after level entity label type subtype corpus_entity corpus_label link",
	search.Entities:       "document annotator entity label type subtype mentions matching_mentions corpus_entity corpus_label link",
	search.Documents:      "document matching_entities matching_mentions",
	search.CorpusEntities: "corpus_entity corpus_label matching_documents matching_entities matching_mentions",
}

// cells has a value for every heading of any view.
func (row FoundRow) cells() map[string]string {
	e := row.Examples[0]
	return map[string]string{
		"document": e.DocumentName, "annotator": e.Annotator, "mention": string(e.Mention), "level": e.Level,
		"before": strings.TrimSpace(e.Before), "text": e.Text, "after": strings.TrimSpace(e.After),
		"entity": string(e.Entity), "label": e.Label, "type": e.Type, "subtype": e.Subtype, "mentions": strconv.Itoa(e.Size),
		"corpus_entity": string(e.CorpusEntity), "corpus_label": e.CorpusLabel, "link": string(e.Link),
		"matching_documents": strconv.Itoa(row.Documents), "matching_entities": strconv.Itoa(row.Entities),
		"matching_mentions": strconv.Itoa(row.Mentions),
	}
}

// WriteCSV writes every row. Mentions come by document, so that each text is read once.
func (r *Results) WriteCSV(ctx context.Context, w io.Writer) error {
	// No transaction stays open while a slow reader takes its time.
	const rowsAtOnce = 1000
	// Without the byte order mark, Excel takes UTF-8 for a local encoding.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out, headings := csv.NewWriter(w), strings.Fields(csvHeadings[r.View])
	if err := out.Write(headings); err != nil {
		return err
	}
	var waiting []search.Row
	flush := func() error {
		rows, err := r.show(ctx, waiting, r.View == search.Mentions)
		if waiting = waiting[:0]; err != nil {
			return err
		}
		records := make([][]string, len(rows))
		for i, row := range rows {
			cells := row.cells()
			for _, heading := range headings {
				records[i] = append(records[i], words.Cell(cells[heading]))
			}
		}
		return out.WriteAll(records)
	}
	for row := range r.result.Rows(search.Best, 0, 0) {
		if waiting = append(waiting, row); len(waiting) == rowsAtOnce {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}
