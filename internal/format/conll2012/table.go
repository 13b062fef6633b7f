package conll2012

import (
	"slices"
	"strings"

	"referent/internal/format/wordwise"
)

// table is the rows of a block. Cells are places in its text, so that one
// column can be replaced and all else kept.
type table struct {
	text string
	rows []row
}

type row struct {
	cells         []wordwise.Cell
	line          int
	opensSentence bool
}

// cell returns "" for a column that r lacks.
func (t *table) cell(r *row, column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].In(t.text)
}

func parseTable(b block) *table {
	t := &table{text: b.text, rows: make([]row, 0, strings.Count(b.text, "\n"))}
	var cells []wordwise.Cell
	offset, line, opens := 0, b.line, true
	for content := range strings.Lines(b.text) {
		if trimmed := strings.TrimSpace(content); trimmed == "" {
			opens = true
		} else if offset > 0 && !isComment(trimmed) {
			if cap(cells) < 64 {
				cells = make([]wordwise.Cell, 0, min(len(b.text), 8192))
			}
			cells = appendCells(cells, strings.TrimSuffix(content, "\n"), offset)
			t.rows = append(t.rows, row{slices.Clip(cells), line, opens})
			cells, opens = cells[len(cells):], false
		}
		offset, line = offset+len(content), line+1
	}
	for from, to := range t.sentences {
		dropStrayTabs(t.rows[from:to])
	}
	return t
}

// isComment tells one from a row whose first cell is a word such as "#".
func isComment(line string) bool {
	if line[0] != '#' {
		return false
	}
	last := line[strings.LastIndexAny(line, " \t")+1:]
	return last == line || !isEmpty(last) && !isNumbered(last) || strings.Contains(line, " = ") && !strings.Contains(line, "\t")
}

// appendCells splits a line at its tabs, unless spaces align its columns.
func appendCells(cells []wordwise.Cell, line string, offset int) []wordwise.Cell {
	first, _, tabbed := strings.Cut(line, "\t")
	tabbed = tabbed && (!strings.Contains(strings.TrimSpace(first), " ") || strings.Count(line, "\t") > 2)
	return wordwise.AppendCells(cells, line, offset, tabbed)
}

// dropStrayTabs removes the empty last cells that only some rows of a sentence
// have. In LitBank all have one, and it is the coreference cell.
func dropStrayTabs(rows []row) {
	width := len(slices.MinFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	for i := range rows {
		for cells := &rows[i].cells; len(*cells) > width && (*cells)[len(*cells)-1].From == (*cells)[len(*cells)-1].To; {
			*cells = (*cells)[:len(*cells)-1]
		}
	}
}

// sentences yields the rows of each as from and to.
func (t *table) sentences(yield func(from, to int) bool) {
	from := 0
	for to := 1; to <= len(t.rows); to++ {
		if to == len(t.rows) || t.rows[to].opensSentence {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// most reports whether more than half of the rows are so.
func (t *table) most(is func(*row) bool) bool {
	count := 0
	for i := range t.rows {
		if is(&t.rows[i]) {
			count++
		}
	}
	return 2*count > len(t.rows)
}
