package comparison

import (
	"fmt"
	"slices"
	"strings"

	"referent/internal/knowledge"
)

// Markdown lays the table out in percentages, without the columns that are empty.
func (t Table) Markdown() string {
	percent := func(share float64) string { return fmt.Sprintf("%.1f", 100*share) }
	columns := [][]string{{"System"}, {"Paper: " + t.Paper}, {"R"}, {"P"}, {"F1"}, {"Gain in F1 (95%)"}, {"CoNLL"}}
	for _, row := range t.Rows {
		gain, conll := "", ""
		if g := row.Gain; g != nil {
			gain = fmt.Sprintf("%+.1f (%+.1f to %+.1f)", 100*g.F1, 100*g.Low, 100*g.High)
		}
		if row.CoNLL != nil {
			conll = percent(*row.CoNLL)
		}
		cells := []string{row.System, row.Paper, percent(row.Recall), percent(row.Precision), percent(row.F1), gain, conll}
		if row.Absent != nil {
			cells = []string{row.System, row.Paper, "", "", "", "absent: " + knowledge.List(row.Absent), ""}
		}
		for i, cell := range cells {
			columns[i] = append(columns[i], cell)
		}
	}
	columns = slices.DeleteFunc(columns, func(column []string) bool { return strings.Join(column[1:], "") == "" })

	lines := make([]string, len(t.Rows)+2)
	for i, column := range columns {
		width := max(len(slices.MaxFunc(column, func(a, b string) int { return len(a) - len(b) })), 3)
		rule, layout := strings.Repeat("-", width-1)+":", "| %*s "
		if i == 0 {
			rule, layout = strings.Repeat("-", width), "| %-*s "
		}
		for line, cell := range slices.Insert(column, 1, rule) {
			lines[line] += fmt.Sprintf(layout, width, cell)
		}
	}
	return fmt.Sprintf("**%s** (`%s`). Scored on %s.\n\n%s|\n", t.Title, t.Name, t.Measure, strings.Join(lines, "|\n"))
}
