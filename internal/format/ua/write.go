package ua

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

func printDocument(l *wordwise.Layout) string {
	cells := annotationCells(l, false)
	table := treebank.TableOf(l.Doc, func(string) {}) // Reading the file back shows the same losses.
	var file strings.Builder
	file.Grow(80 * len(cells))
	file.WriteString(header)
	words, zeros := 0, 0
	for i := range table.Sentences {
		s := &table.Sentences[i]
		for _, comment := range s.Comments {
			file.WriteString(comment + "\n")
		}
		shiftHeads(s, words)
		for j := range s.Rows {
			r := &s.Rows[j]
			if zeros++; r.Kind == treebank.WordRow {
				words, zeros = words+1, 0
			}
			if file.WriteString(strconv.Itoa(words)); zeros > 0 {
				file.WriteString("." + strconv.Itoa(zeros))
			}
			writeColumns(&file, r)
			writeCells(&file, &cells[0], "\t")
			file.WriteByte('\n')
			cells = cells[1:]
		}
		file.WriteByte('\n')
	}
	return file.String()
}

// writeColumns writes those between ID and IDENTITY. The scorer splits a row at
// any white space, so none may hold some.
func writeColumns(file *strings.Builder, r *treebank.Row) {
	if r.Cells[treebank.ColumnHead] == "0" && r.Cells[treebank.ColumnRelation] == blank {
		r.Cells[treebank.ColumnHead] = blank
	}
	if misc := &r.Cells[treebank.ColumnMisc]; strings.ContainsFunc(*misc, unicode.IsSpace) {
		*misc = strings.Join(strings.FieldsFunc("|"+strings.ReplaceAll(*misc, "\u00a0", `\u00A0`)+"|", unicode.IsSpace), `\s`)
		*misc = (*misc)[1 : len(*misc)-1]
	}
	for _, cell := range r.Cells[treebank.ColumnForm:] {
		if file.WriteByte('\t'); cell != blank {
			cell = wordwise.Unspaced(cell)
		}
		file.WriteString(cell)
	}
	file.WriteByte('\t')
}

func writeCells(file *strings.Builder, cells *[columnCount]string, separator string) {
	for column, cell := range cells {
		if column > 0 {
			file.WriteString(separator)
		}
		file.WriteString(cmp.Or(cell, blank))
	}
}

// reprint replaces the five columns of annotation.
func (r *layerReader) reprint(l *wordwise.Layout) string {
	for range r.leftOut {
		l.Lose("annotation that the import warned of left out", "")
	}
	var file strings.Builder
	file.Grow(len(r.text))
	copied, cells := 0, annotationCells(l, r.toObjects)
	for i := range r.nodes {
		n, separator := &r.nodes[i], "  "
		if r.text[n.all.From-1] == '\t' {
			separator = "\t"
		}
		file.WriteString(r.text[copied:n.all.From])
		writeCells(&file, &cells[i], separator)
		copied = int(n.all.To)
	}
	file.WriteString(r.text[copied:])
	return file.String()
}
