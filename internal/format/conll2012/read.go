package conll2012

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// noTag is OntoNotes' tag for a word that has none.
const noTag = "XX"

func parse(f *wordwise.File) iter.Seq2[*wordwise.Parsed, *format.Problem] {
	return func(yield func(*wordwise.Parsed, *format.Problem) bool) {
		for b, fault := range blocks(f) {
			var parsed *wordwise.Parsed
			if fault == nil {
				parsed, fault = parseBlock(f, b)
			}
			if !yield(parsed, fault) {
				return
			}
		}
	}
}

// reader is a table with its dialect.
type reader struct {
	*table
	dialect dialect
	file    *wordwise.File
}

func parseBlock(f *wordwise.File, b block) (*wordwise.Parsed, *format.Problem) {
	t := parseTable(b)
	if len(t.rows) == 0 {
		return nil, wordwise.Fault(b.line, "the document that starts here has no words")
	}
	r := reader{t, t.dialect(f), f}
	doc, fault := r.document(cmp.Or(wordwise.DocumentName(b.title), f.Stem))
	if fault != nil {
		return nil, fault
	}
	marks, fault := t.marks(f, r.dialect)
	if fault != nil {
		return nil, fault
	}
	p := &wordwise.Parsed{Line: b.line, Doc: doc, Text: b.text}
	p.Reprint = func(l *wordwise.Layout) string { return r.reprint(l, marks) }
	if p.SetChains(marks, r.names()) > 0 {
		f.Warn(b.line, "named entities that are not mentions are not imported; an export as CoNLL-2012 keeps them")
	}
	r.warnOfOtherColumns()
	return p, nil
}

// value returns a cell before that of coreference, and "" for one without a value.
func (r reader) value(word, column int) string {
	if column >= r.dialect.chains(&r.rows[word]) {
		return ""
	}
	return wordwise.Value(r.cell(&r.rows[word], column))
}

// taskValue is value for a column that only the shared task's dialect has.
func (r reader) taskValue(word, column int) string {
	if r.dialect.word != columnWord {
		return ""
	}
	return r.value(word, column)
}

func (r reader) document(name string) (*annotation.Document, *format.Problem) {
	b, tags := wordwise.NewBuilder(name, len(r.rows)), make([]string, len(r.rows))
	for from, to := range r.sentences {
		speaker := r.taskValue(from, columnSpeaker)
		if b.Sentence(speaker) {
			b.Paragraph()
		}
		for i := from; i < to; i++ {
			row, word := &r.rows[i], "_"
			if r.dialect.chains(row) <= r.dialect.word {
				return nil, wordwise.Fault(row.line, "the row has %d columns, too few for a word in column %d and coreference after it", len(row.cells), r.dialect.word+1)
			}
			if r.dialect.word != noWords {
				word = plainWord(r.cell(row, r.dialect.word))
			}
			if strings.TrimSpace(word) == "" {
				return nil, wordwise.Fault(row.line, "the word in column %d is empty", r.dialect.word+1)
			}
			b.Add(word).Lemma = r.taskValue(i, columnLemma)
			if tag := r.taskValue(i, columnTag); tag != noTag {
				tags[i] = tag
			}
			if r.taskValue(i, columnSpeaker) != speaker {
				r.file.Warn(row.line, "the speaker changes inside a sentence, which keeps the speaker of its first word")
			}
		}
		if r.dialect.dependencies {
			r.readDependencies(b.Tokens, from, to)
		}
		b.Sentences[len(b.Sentences)-1].Phrases = r.phrases(&b.Document, from, to)
	}
	if r.dialect.word == columnWord {
		wordwise.SetTags(b.Tokens, tags)
	}
	return &b.Document, nil
}

// plainWord undoes OntoNotes' spellings: "/." in speech, and the analyses after
// an Arabic word.
func plainWord(word string) string {
	if word == "/." || word == "/?" {
		return word[1:]
	}
	if plain, analyses, found := strings.Cut(word, "#"); found && strings.Count(analyses, "#") > 1 &&
		strings.ContainsFunc(plain, func(r rune) bool { return unicode.Is(unicode.Arabic, r) }) {
		return plain
	}
	return word
}

func (r reader) readDependencies(tokens []annotation.Token, from, to int) {
	positions := make(map[string]int, to-from)
	for i := from; i < to; i++ {
		positions[r.value(i, treebank.ColumnID)] = i
	}
	for i := from; i < to; i++ {
		t := &tokens[i]
		t.Lemma, t.Features = r.value(i, treebank.ColumnLemma), r.value(i, treebank.ColumnFeatures)
		t.UPOS, t.XPOS = r.value(i, treebank.ColumnUPOS), r.value(i, treebank.ColumnXPOS)
		head := r.value(i, treebank.ColumnHead)
		if parent, found := positions[head]; found && head != "" && head != "0" {
			t.Parent = parent - i
		} else if head != "" && head != "0" {
			r.file.Warn(r.rows[i].line, "the head %.30q is no word of the sentence, so the dependency is left out", head)
			continue
		}
		t.Dependency = r.value(i, treebank.ColumnRelation)
	}
}

// names reads the column of named entities, whose brackets never nest.
func (r reader) names() map[wordwise.Run]string {
	names, first, label := map[wordwise.Run]string{}, 0, ""
	for i := range r.rows {
		cell := r.taskValue(i, columnNames)
		if strings.HasPrefix(cell, "(") {
			first, label = i, strings.Trim(cell, "(*)")
		}
		if strings.HasSuffix(cell, ")") && label != "" {
			names[wordwise.Run{First: first, Last: i}], label = label, ""
		}
	}
	return names
}

func (r reader) warnOfOtherColumns() {
	last, read := r.dialect.word, []int{}
	switch {
	case r.dialect.dependencies:
		last = treebank.ColumnRelation
	case r.dialect.word == columnWord:
		last, read = columnLemma, []int{columnSpeaker, columnNames}
	case r.dialect.word == noWords:
		last = 0
	}
	for i := range r.rows {
		row := &r.rows[i]
		for column := last + 1; column < len(row.cells); column++ {
			if cell := r.cell(row, column); !isEmpty(cell) && cell != "*" && column != r.dialect.chains(row) && !slices.Contains(read, column) {
				r.file.Warn(row.line, "column %d and others like it, such as senses and predicates, are not imported; an export as CoNLL-2012 keeps them", column+1)
				return
			}
		}
	}
}
