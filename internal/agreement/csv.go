package agreement

import (
	"encoding/csv"
	"io"
	"strconv"

	"referent/internal/words"
)

// WriteCSV writes a row for each figure that rests on anything. An undefined one
// has an empty value.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{"scope", "name", "other", "attribute", "measure", "value", "items", "disputed"}}
	add := func(scope, name, other string, figures Figures, attributes []AttributeFigures) {
		row := func(attribute, measure string, f Figure) {
			value := ""
			if f.Value != nil {
				value = strconv.FormatFloat(*f.Value, 'f', 6, 64)
			}
			rows = append(rows, []string{
				scope, words.Cell(name), words.Cell(other), attribute, measure, value, strconv.Itoa(f.Items), strconv.Itoa(f.Disputed),
			})
		}
		for _, measure := range measures {
			if f := figures[measure.Key]; f.Items > 0 {
				row("", measure.Key, f)
			}
		}
		for _, at := range attributes {
			for _, coefficient := range Coefficients() {
				row(at.Key, coefficient.Key, Figure{coefficient.Of(at), at.Items, at.Disputed})
			}
		}
	}
	add("all", "", "", r.Figures, r.Attributes)
	for _, pair := range r.Pairs {
		add("pair", pair.Annotators[0], pair.Annotators[1], pair.Figures, pair.Attributes)
	}
	for _, kind := range r.Kinds {
		add("kind", kind.Kind.Key(), "", kind.Figures, nil)
	}
	for _, document := range r.Documents {
		add("document", document.Name, "", document.Figures, nil)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
