package annotation

import (
	"errors"
	"fmt"
	"sort"
)

// Document is a text with its segmentation. Its text never changes once stored.
type Document struct {
	Name string
	// Language is a BCP 47 tag, or empty when the input does not say.
	Language string
	Text     Text
	// Tokens are in text order and do not overlap.
	Tokens []Token
	// Sentences cover Tokens in order, without gaps.
	Sentences []Sentence
	// Paragraphs are in text order and do not overlap. A turn of a dialogue is
	// a paragraph.
	Paragraphs []Range
	// Markup is nil unless the document was a web page.
	Markup *Markup
	Source Source
}

// Token is a syntactic word. The fields after Range are filled only when the
// input or a tagger gave them.
type Token struct {
	Range
	// Form is set only where the word differs from its text, as "de" and "le"
	// do in French "du".
	Form string `json:"form,omitempty"`
	// Elided marks a word that is not in the text, such as a dropped pronoun.
	// Its range is empty.
	Elided   bool   `json:"elided,omitempty"`
	Lemma    string `json:"lemma,omitempty"`
	UPOS     string `json:"upos,omitempty"`
	XPOS     string `json:"xpos,omitempty"`
	Features string `json:"features,omitempty"`
	// Parent is the distance in Tokens to the word that governs this one, and 0
	// for a root or an unparsed word.
	Parent     int    `json:"parent,omitempty"`
	Dependency string `json:"dependency,omitempty"`
}

// Sentence is Tokens[From:To].
type Sentence struct {
	From    int    `json:"from"`
	To      int    `json:"to"`
	Speaker string `json:"speaker,omitempty"`
	// Phrases is the input's phrase tree, if any, in the Penn Treebank's brackets.
	Phrases string `json:"phrases,omitempty"`
}

// Source is what a document was read from. A writer of the same format takes
// from it whatever the model does not hold.
type Source struct {
	Format string
	Files  []File
}

// File is one part of a Source. Its name means something only to the format
// that made it.
type File struct {
	Name string
	Data []byte
}

// Word returns the form of token i.
func (d *Document) Word(i int) string {
	if form := d.Tokens[i].Form; form != "" {
		return form
	}
	return d.Text.Slice(d.Tokens[i].Range)
}

// TokensIn returns the tokens Tokens[from:to] that r touches. Empty tokens at
// the edges of r count only when r is empty too.
func (d *Document) TokensIn(r Range) (from, to int) {
	tokens := d.Tokens
	if r.Len() == 0 {
		from = sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= r.Start })
		to = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > r.End })
	} else {
		from = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > r.Start })
		to = sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= r.End })
	}
	return from, max(from, to)
}

// SentenceRange returns the text that sentence i covers.
func (d *Document) SentenceRange(i int) Range {
	s := d.Sentences[i]
	return Range{d.Tokens[s.From].Start, d.Tokens[s.To-1].End}
}

// SentenceAt returns the last sentence that starts at or before offset, and 0
// when there is none.
func (d *Document) SentenceAt(offset int) int {
	after := sort.Search(len(d.Sentences), func(i int) bool { return d.Tokens[d.Sentences[i].From].Start > offset })
	return max(after-1, 0)
}

// Check reports the first way in which d breaks the rules on its fields.
func (d *Document) Check() error {
	if d.Name == "" {
		return errors.New("the document has no name")
	}
	ranges := make(Span, len(d.Tokens))
	for i, token := range d.Tokens {
		ranges[i] = token.Range
		if parent := i + token.Parent; parent < 0 || parent >= len(d.Tokens) {
			return fmt.Errorf("token %d depends on a word outside the document", i+1)
		}
	}
	if err := ranges.check(len(d.Text)); err != nil {
		return fmt.Errorf("tokens: %w", err)
	}
	if err := Span(d.Paragraphs).check(len(d.Text)); err != nil {
		return fmt.Errorf("paragraphs: %w", err)
	}
	covered := 0
	for i, s := range d.Sentences {
		if s.From != covered || s.To <= s.From {
			return fmt.Errorf("sentence %d is empty or does not follow the one before it", i+1)
		}
		covered = s.To
	}
	if covered != len(d.Tokens) {
		return fmt.Errorf("the sentences cover %d of %d tokens", covered, len(d.Tokens))
	}
	return d.Markup.check(len(d.Text))
}
