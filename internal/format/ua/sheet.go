package ua

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// sheet is the rows of one document.
type sheet struct {
	text  string
	table treebank.Table
	// nodes has one for each token.
	nodes    []node
	hasScene bool
}

// node is what a word or a zero has after the columns of CoNLL-U.
type node struct {
	cells [columnCount]string
	line  int
	// from and to are where those cells stand in the text.
	from, to int
}

func parseSheet(f *wordwise.File, s section) (*sheet, *format.Problem) {
	lines := strings.Count(s.text, "\n")
	sh := &sheet{text: s.text, nodes: make([]node, 0, lines)}
	rows := make([]treebank.Row, 0, lines)
	var comments []string
	endSentence := func() {
		if len(rows) > 0 {
			sh.table.Sentences = append(sh.table.Sentences, treebank.Sentence{Comments: comments, Rows: slices.Clip(rows)})
			rows, comments = rows[len(rows):], nil
		}
	}
	var cells []cell
	offset, line := 0, s.line
	for content := range strings.Lines(s.text) {
		switch trimmed := strings.TrimSpace(content); {
		case trimmed == "":
			endSentence()
		case trimmed[0] == '#':
			endSentence()
			comments = append(comments, trimmed)
		case strings.HasPrefix(trimmed, "0\t") || strings.HasPrefix(trimmed, "0 "):
			sh.hasScene = true
			f.Warn(line, "the objects of the visual situation are not imported; an export as Universal Anaphora keeps them")
		default:
			cells = splitRow(cells[:0], content)
			r, fault := sh.addRow(f, cells, offset, line)
			if fault != nil {
				return nil, fault
			}
			rows = append(rows, r)
		}
		offset, line = offset+len(content), line+1
	}
	endSentence()
	return sh, nil
}

// cell is a value and where it starts in its line.
type cell struct {
	value string
	at    int
}

// splitRow cuts at tabs where there are enough for a row, and else at spaces too.
func splitRow(cells []cell, line string) []cell {
	line = strings.TrimRight(line, " \t\n")
	tabbed := strings.Count(line, "\t") >= treebank.ColumnCount
	for from := len(line) - len(strings.TrimLeft(line, " \t")); from <= len(line); {
		to := from
		for to < len(line) && line[to] != '\t' && (tabbed || line[to] != ' ') {
			to++
		}
		if value := strings.Trim(line[from:to], " "); tabbed || value != "" {
			cells = append(cells, cell{value, to - len(strings.TrimLeft(line[from:to], " "))})
		}
		from = to + 1
	}
	return cells
}

func (sh *sheet) addRow(f *wordwise.File, cells []cell, offset, line int) (treebank.Row, *format.Problem) {
	r := treebank.Row{Line: line}
	if len(cells) <= treebank.ColumnCount {
		return r, wordwise.Fault(line, "the row has %d columns, and IDENTITY is column %d", len(cells), treebank.ColumnCount+1)
	}
	for i := range r.Cells {
		r.Cells[i] = cmp.Or(cells[i].value, blank)
	}
	id := r.Cells[treebank.ColumnID]
	if strings.Trim(id, "0123456789.-") != "" {
		return r, wordwise.Fault(line, "the row has the ID %.30q, which is not a number", id)
	}
	if first, last, isRange := strings.Cut(id, "-"); isRange {
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(last)
		r.Kind, r.Words = treebank.MultiwordRow, to-from+1
	} else if strings.Contains(id, ".") {
		r.Kind = treebank.EmptyRow
	}
	own := cells[treebank.ColumnCount:min(len(cells), treebank.ColumnCount+columnCount)]
	last := own[len(own)-1]
	n := node{line: line, from: offset + own[0].at, to: offset + last.at + len(last.value)}
	for i, c := range own {
		n.cells[i] = wordwise.Value(c.value)
	}
	if slices.ContainsFunc(cells[treebank.ColumnCount+len(own):], func(c cell) bool { return wordwise.Value(c.value) != "" }) {
		f.Warn(line, "the columns after NOM_SEM are not imported; an export as Universal Anaphora keeps them")
	}
	if r.Kind != treebank.MultiwordRow {
		sh.nodes = append(sh.nodes, n)
	} else if n.cells != [columnCount]string{} {
		return r, wordwise.Fault(line, "the multiword token %s has annotation, which belongs on its words", id)
	}
	return r, nil
}
