package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"referent/internal/agreement"
	"referent/internal/words"
)

// agreementTables gives the totals, and then where agreement is lowest.
func agreementTables(r *agreement.Report, chains agreement.Condition) string {
	totals := [][]string{{"Measure", "Value", "Disputed"}}
	var meanings []string
	for _, measure := range agreement.Measures() {
		f := r.Figures[measure.Key]
		totals = append(totals, []string{measure.Name, agreement.Show(f.Value), disputed(f.Disputed, f.Items)})
		meanings = append(meanings, measure.Name+": "+measure.Meaning)
	}

	attributes := [][]string{{"Attribute"}}
	for _, coefficient := range agreement.Coefficients() {
		attributes[0] = append(attributes[0], coefficient.Name)
		meanings = append(meanings, coefficient.Name+": "+coefficient.Meaning)
	}
	attributes[0] = append(attributes[0], "Disputed")
	for _, at := range r.Attributes {
		row := []string{at.Name}
		for _, coefficient := range agreement.Coefficients() {
			row = append(row, agreement.Show(coefficient.Of(at)))
		}
		attributes = append(attributes, append(row, disputed(at.Disputed, at.Items)))
	}

	pairs := breakdown{agreement.MASI, agreement.Spans, agreement.CoNLL, agreement.LEA}
	pairRows := [][]string{pairs.heading("Pair")}
	for _, pair := range r.Pairs {
		pairRows = append(pairRows, pairs.row(strings.Join(pair.Annotators[:], " and "), pair.Figures))
	}
	const leastAgreeing = 10
	documentRows := [][]string{pairs.heading("Documents that agree least")}
	for _, document := range r.Documents[:min(leastAgreeing, len(r.Documents))] {
		documentRows = append(documentRows, pairs.row(document.Name, document.Figures))
	}
	kinds := breakdown{agreement.MASI, agreement.Spans, agreement.Heads}
	kindRows := [][]string{kinds.heading("Kinds of mention")}
	for _, kind := range r.Kinds {
		kindRows = append(kindRows, kinds.row(kind.Kind.Name(), kind.Figures))
	}

	parts := []string{fmt.Sprintf("%s, %s. Alpha compares %s.",
		words.Count(len(r.Annotators), "annotator"), words.Count(len(r.Documents), "document"), chains.Meaning())}
	if len(r.Pairs) == 1 {
		pairRows = nil // It would repeat the totals.
	}
	if len(r.Documents) == 1 {
		documentRows = nil
	}
	for _, rows := range [][][]string{totals, attributes, pairRows, kindRows, documentRows} {
		if len(rows) > 1 {
			parts = append(parts, inColumns(rows))
		}
	}
	return strings.Join(append(parts, strings.Join(meanings, "\n")), "\n\n")
}

func disagreementList(disagreements []agreement.Disagreement) string {
	var entries []string
	for _, d := range disagreements {
		entry := []string{fmt.Sprintf("%s, character %d: %s", d.Document, d.Span[0].Start+1, d.Quoted())}
		if d.Alike > 0 {
			entry[0] += ", and the same at " + words.Count(d.Alike, "later mention")
		}
		for _, answer := range d.Answers {
			entry = append(entry, "  "+answer.Annotator+": "+answer.Text)
		}
		entries = append(entries, strings.Join(entry, "\n"))
	}
	return cmp.Or(strings.Join(entries, "\n\n"), "No disagreements.")
}

func disputed(count, of int) string { return words.Number(count) + " of " + words.Number(of) }

// breakdown is the keys of the measures that a table has columns for.
type breakdown []string

func (b breakdown) heading(first string) []string {
	cells := []string{first}
	for _, key := range b {
		measure, _ := agreement.Find(key)
		cells = append(cells, measure.Name)
	}
	return cells
}

func (b breakdown) row(name string, figures agreement.Figures) []string {
	cells := []string{name}
	for _, key := range b {
		cells = append(cells, agreement.Show(figures[key].Value))
	}
	return cells
}

func inColumns(rows [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		// Only the first cell holds users' text, which must not end its cell or row.
		row[0] = strings.Join(strings.Fields(row[0]), " ")
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // A Builder cannot fail.
	}
	_ = columns.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}
