package conll2012

import (
	"slices"
	"strconv"
	"strings"

	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// The columns of the shared task, from 0.
const (
	columnWord    = 3
	columnTag     = 4
	columnPhrases = 5
	columnLemma   = 6
	columnSpeaker = 9
	columnNames   = 10
)

// noWords is the word column of a scorer's file that has only brackets.
const noWords = -1

// dialect says where a table has what.
type dialect struct {
	word int
	// afterChains counts the columns after that of coreference. It goes by the
	// end of the row, since each predicate of a sentence adds a column.
	afterChains int
	// dependencies says that the rows start with the columns of CoNLL-U.
	dependencies bool
}

func (d dialect) chains(r *row) int { return len(r.cells) - 1 - d.afterChains }

func (t *table) dialect(f *wordwise.File) dialect {
	var d dialect
	numbered := func(column int) bool {
		return t.most(func(r *row) bool { return column+2 < len(r.cells) && isNumber(t.cell(r, column)) })
	}
	switch first := t.cell(&t.rows[0], 0); {
	case numbered(1) && numbered(2):
		d.word = columnWord
	case numbered(1) && !numbered(0):
		d.word = 2
	case numbered(0):
		d.word = 1
		d.dependencies = t.most(func(r *row) bool {
			return len(r.cells) > treebank.ColumnCount && (isNumber(t.cell(r, treebank.ColumnHead)) || t.cell(r, treebank.ColumnHead) == "_")
		})
	case t.most(func(r *row) bool { return len(r.cells) == 1 || len(r.cells) == 2 && t.cell(r, 0) == first }):
		d.word = noWords
	case t.most(func(r *row) bool { return len(r.cells) > 2 }):
		f.Warn(t.rows[0].line, "the rows have no word numbers, so the first column is read as the words")
	}
	d.afterChains = t.chooseChains(f, d.word)
	return d
}

func isNumber(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// chooseChains takes the last column that has numbered brackets and nothing else.
func (t *table) chooseChains(f *wordwise.File, word int) (afterChains int) {
	const mostAfter = 20
	choice := format.Choice{Key: "conll2012.column", Question: "Which column holds coreference?"}
	offer := func(after int) {
		title := "the last"
		if after > 0 {
			title = "number " + strconv.Itoa(after+1) + " from the end"
		}
		choice.Options = append(choice.Options, format.Option{Value: strconv.Itoa(-1 - after), Title: title})
	}
	for after := range mostAfter {
		if t.hasChains(dialect{word: word, afterChains: after}) {
			offer(after)
		}
	}
	if !slices.ContainsFunc(choice.Options, func(o format.Option) bool { return o.Value == "-1" }) {
		offer(0)
	}
	fromEnd, _ := strconv.Atoi(f.Choose(choice))
	return max(-1-fromEnd, 0)
}

func (t *table) hasChains(d dialect) (found bool) {
	for i := range t.rows {
		column := d.chains(&t.rows[i])
		cell := t.cell(&t.rows[i], column)
		if column <= d.word || !isEmpty(cell) && !isNumbered(cell) {
			return false
		}
		found = found || strings.Contains(cell, "(")
	}
	return found
}
