package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"referent/internal/score"
)

// scoreTable gives percentages, as papers do.
func scoreTable(r *score.Result) string { return (&scoreReport{Result: r}).tables(false) }

func (r *scoreReport) tables(all bool) string {
	figures := slices.DeleteFunc(r.Figures(), func(f score.Figure) bool { return f.Prominence == score.OnRequest && !all })
	var tables []string
	if r.Documents != nil {
		tables = append(tables, r.documentTable())
	}
	tables = append(tables, r.totalTable(figures))
	if r.Versus != nil {
		tables = append(tables, r.versusTable(figures))
	}
	return strings.Join(tables, "\n\n")
}

func (r *scoreReport) totalTable(figures []score.Figure) string {
	heading := []string{"", "Precision", "Recall", "F1"}
	if r.Intervals != nil {
		heading = append(heading, "95% interval")
	}
	return figureTable(heading, figures, func(f score.Figure) []string {
		cells := []string{"", "", figureText(f, "%.2f", f.Value)}
		if f.Metric != nil {
			cells[0], cells[1] = figureText(f, "%.2f", f.Metric.Precision), figureText(f, "%.2f", f.Metric.Recall)
		}
		if interval, found := r.Intervals[f.Key]; found {
			cells = append(cells, figureText(f, "%.2f", interval.Low)+" to "+figureText(f, "%.2f", interval.High))
		}
		return cells
	})
}

func (r *scoreReport) versusTable(figures []score.Figure) string {
	other := map[string]float64{}
	for _, f := range r.Versus.Figures() {
		other[f.Key] = f.Value
	}
	figures = slices.DeleteFunc(slices.Clone(figures), func(f score.Figure) bool {
		_, shared := other[f.Key]
		return !shared
	})
	return figureTable([]string{"", "Response", "Versus", "Difference", "95% interval", "p"}, figures, func(f score.Figure) []string {
		d := r.Differences[f.Key]
		p := fmt.Sprintf("%.4f", d.P)
		if d.P < 0.0001 {
			p = "<0.0001"
		}
		return []string{
			figureText(f, "%.2f", f.Value), figureText(f, "%.2f", other[f.Key]), figureText(f, "%+.2f", d.Difference),
			figureText(f, "%+.2f", d.Low) + " to " + figureText(f, "%+.2f", d.High), p,
		}
	})
}

// documentTable has room only for the F1 of the usual measures.
func (r *scoreReport) documentTable() string {
	rows := [][]string{{"F1 by document"}}
	for i, d := range r.Documents {
		row := []string{d.Name}
		for _, f := range d.Figures() {
			if f.Prominence != score.Usual {
				break
			}
			if i == 0 {
				rows[0] = append(rows[0], f.Name)
			}
			row = append(row, figureText(f, "%.2f", f.Value))
		}
		rows = append(rows, row)
	}
	return alignColumns(rows)
}

func figureText(f score.Figure, layout string, value float64) string {
	if !f.InBits {
		value *= 100
	}
	return fmt.Sprintf(layout, value)
}

// figureTable has a row for each figure, and a blank line where they become less usual.
func figureTable(heading []string, figures []score.Figure, cells func(score.Figure) []string) string {
	rows := [][]string{heading}
	for i, f := range figures {
		if i > 0 && f.Prominence != figures[i-1].Prominence {
			rows = append(rows, nil)
		}
		rows = append(rows, append([]string{f.Name}, cells(f)...))
	}
	return alignColumns(rows)
}

// alignColumns sets the first column left and the others right. No row is
// longer than the first.
func alignColumns(rows [][]string) string {
	const narrowest = 8
	widths := slices.Repeat([]int{narrowest}, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		for i, cell := range row {
			if i == 0 {
				lines[n] = fmt.Sprintf("%-*s", widths[i], cell)
			} else {
				lines[n] += fmt.Sprintf("  %*s", widths[i], cell)
			}
		}
	}
	return strings.Join(lines, "\n")
}
