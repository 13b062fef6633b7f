// Package segment cuts text into paragraphs, sentences and tokens.
//
// Two learned classifiers decide where words and sentences end, as the English
// and Chinese Universal Dependencies treebanks do. Rules settle what those cannot
// teach: other scripts, emoji and layout.
package segment

import (
	"errors"
	"io"

	"referent/annotation"
	"referent/internal/learn"
)

// Model is a trained segmenter.
type Model struct {
	// Fused gives, for words such as "cannot", the number of letters in the
	// first of their two tokens.
	Fused     map[string]int `json:"fused"`
	Words     *learn.Linear  `json:"words"`
	Sentences *learn.Linear  `json:"sentences"`
	// Known are lists of words. Without any, each Han character is a token.
	Known []Vocabulary `json:"known,omitempty"`
}

// The classes of both classifiers.
const (
	goesOn = iota
	ends
	classes
)

var file = learn.File{Kind: "referent-segmenter", Version: 1}

// Segment fills in the tokens and sentences of a document that has none. No
// sentence crosses a blank line or the edge of a paragraph. A document without
// paragraphs gets those that its blank lines make.
func (m *Model) Segment(doc *annotation.Document) {
	if len(doc.Tokens) > 0 {
		return
	}
	blocks := blocksOf(doc.Text, doc.Paragraphs)
	if len(doc.Paragraphs) == 0 {
		doc.Paragraphs = blocks
	}
	words, sentences := decider{model: m.Words}, decider{model: m.Sentences}
	cutter := m.tokenizer(doc.Text, words.ends)
	cutter.byCluster = hasNoSpaces(doc.Language)
	doc.Sentences = nil
	for _, block := range blocks {
		tokens := cutter.tokens(block)
		from := len(doc.Tokens)
		for _, length := range sentenceLengths(doc.Text, tokens, sentences.ends) {
			doc.Sentences = append(doc.Sentences, annotation.Sentence{From: from, To: from + length})
			from += length
		}
		for _, token := range tokens {
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: token.Range})
		}
	}
}

func (m *Model) tokenizer(text annotation.Text, ends decision) *tokenizer {
	t := &tokenizer{text: text, fused: m.Fused, ends: ends}
	for _, list := range m.Known {
		t.known = append(t.known, list.has)
	}
	return t
}

// decision says whether a word or sentence ends at an offset with these features.
type decision func(offset int, features learn.Features) bool

type decider struct {
	model  *learn.Linear
	scores [classes]float32
}

func (d *decider) ends(_ int, features learn.Features) bool {
	d.model.Scores(features, d.scores[:])
	return d.scores[ends] >= d.scores[goesOn]
}

// Save writes m in the form of the built-in model.
func (m *Model) Save(w io.Writer) error { return file.Write(w, m) }

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil || m.Words == nil || m.Sentences == nil || m.Words.Classes() != classes || m.Sentences.Classes() != classes {
		return errors.New("its segmenter is incomplete")
	}
	return nil
}
