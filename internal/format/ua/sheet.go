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
	// cells are empty where they have no value. All stands for those that the row has.
	cells [columnCount]wordwise.Cell
	all   wordwise.Cell
	line  int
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
	var cells []wordwise.Cell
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
			// Tabs part the columns where there are enough for a row, and else spaces do too.
			indent := len(content) - len(strings.TrimLeft(content, " \t"))
			row := strings.TrimRight(content[indent:], " \t\n")
			cells = wordwise.AppendCells(cells[:0], row, offset+indent, strings.Count(row, "\t") >= treebank.ColumnCount)
			r, fault := sh.addRow(f, cells, line)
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

func (sh *sheet) addRow(f *wordwise.File, cells []wordwise.Cell, line int) (treebank.Row, *format.Problem) {
	r := treebank.Row{Line: line}
	if len(cells) <= treebank.ColumnCount {
		return r, wordwise.Fault(line, "the row has %d columns, and IDENTITY is column %d", len(cells), treebank.ColumnCount+1)
	}
	for i := range r.Cells {
		r.Cells[i] = cmp.Or(cells[i].In(sh.text), blank)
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
	n := node{line: line, all: wordwise.Cell{From: own[0].From, To: own[len(own)-1].To}}
	for i, c := range own {
		if wordwise.Value(c.In(sh.text)) != "" {
			n.cells[i] = c
		}
	}
	if slices.ContainsFunc(cells[treebank.ColumnCount+len(own):], func(c wordwise.Cell) bool { return wordwise.Value(c.In(sh.text)) != "" }) {
		f.Warn(line, "the columns after NOM_SEM are not imported; an export as Universal Anaphora keeps them")
	}
	if r.Kind != treebank.MultiwordRow {
		sh.nodes = append(sh.nodes, n)
	} else if n.cells != [columnCount]wordwise.Cell{} {
		return r, wordwise.Fault(line, "the multiword token %s has annotation, which belongs on its words", id)
	}
	return r, nil
}
