package ua

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// document reads the ten columns of CoNLL-U, once they are as that has them.
func (sh *sheet) document(f *wordwise.File) (*annotation.Document, *format.Problem) {
	var speaker []string
	inTurns := false
	for i := range sh.table.Sentences {
		s := &sh.table.Sentences[i]
		if fault := checkMultiwords(s); fault != nil {
			return nil, fault
		}
		countHeadsInSentence(s)
		// A turn is a paragraph, and names its speaker once.
		if _, opensTurn := s.Comment("turn_id"); opensTurn {
			s.Comments, speaker, inTurns = append(s.Comments, "# newpar"), nil, true
		}
		if name, named := s.Comment("speaker", "speaker_id"); named {
			speaker = []string{"# speaker = " + name}
		} else if inTurns {
			s.Comments = append(s.Comments, speaker...)
		}
	}
	doc, bad := sh.table.Document()
	if bad != nil {
		return nil, wordwise.Fault(bad.Line, "%s", bad.Cause)
	}
	sh.table.TakePhrases(doc, func(bad *treebank.Fault) { f.Warn(bad.Line, "%s", bad.Cause) })
	return doc, nil
}

func checkMultiwords(s *treebank.Sentence) *format.Problem {
	wordsAfter := 0
	for i := range slices.Backward(s.Rows) {
		switch r := &s.Rows[i]; {
		case r.Kind == treebank.WordRow:
			wordsAfter++
		case r.Kind != treebank.MultiwordRow:
		case r.Words < 1 || r.Words > wordsAfter:
			return wordwise.Fault(r.Line, "the multiword token %s is not followed by its words", r.Cells[treebank.ColumnID])
		default:
			wordsAfter = 0
		}
	}
	return nil
}

// countHeadsInSentence changes heads that count through the document, as ID
// does. Those that a parser counted in the sentence already stay.
func countHeadsInSentence(s *treebank.Sentence) {
	at := slices.IndexFunc(s.Rows, func(r treebank.Row) bool { return r.Kind == treebank.WordRow })
	if at < 0 {
		return
	}
	first, _ := strconv.Atoi(s.Rows[at].Cells[treebank.ColumnID])
	for i := range s.Rows {
		if head, _ := headOf(&s.Rows[i]); head > 0 && head < first {
			return
		}
	}
	shiftHeads(s, 1-max(first, 1))
}

// headOf returns the head of a word or a zero, and the column that starts with it.
func headOf(r *treebank.Row) (head, column int) {
	if column = treebank.ColumnHead; r.Kind == treebank.EmptyRow {
		column = treebank.ColumnDeps
	}
	if digits, _, _ := strings.Cut(r.Cells[column], ":"); digits != blank {
		head, _ = strconv.Atoi(digits)
	}
	return head, column
}

func shiftHeads(s *treebank.Sentence, by int) {
	for i := range s.Rows {
		if head, column := headOf(&s.Rows[i]); head > 0 {
			cell := &s.Rows[i].Cells[column]
			*cell = strconv.Itoa(head+by) + strings.TrimLeft(*cell, "+0123456789")
		}
	}
}
