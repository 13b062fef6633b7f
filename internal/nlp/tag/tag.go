// Package tag gives words their parts of speech, universal (UPOS) and
// language-specific (XPOS) in one decision, from left to right.
package tag

import (
	"errors"
	"strings"
	"unicode"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// Model is a trained tagger.
type Model struct {
	// Tags has classes such as "NOUN NNS".
	Tags *learn.Classifier `json:"tags"`
	// Usual lists the tags that each frequent word takes. It stands in for the
	// tags of the words to the right, which are not decided yet.
	Usual map[string]string `json:"usual"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil {
		return errors.New("its tagger is missing")
	}
	return m.Tags.Check()
}

// Tag sets UPOS and XPOS of every word.
func (m *Model) Tag(s nlp.Sentence) {
	scores := make([]float32, len(m.Tags.Names))
	m.walk(s, func(_ int, features *learn.Features) int {
		m.Tags.Weights.Scores(*features, scores)
		return learn.Best(scores)
	})
}

// walk tags each word with the class that choose gives for its features.
func (m *Model) walk(s nlp.Sentence, choose func(word int, features *learn.Features) int) {
	c := context{Sentence: s, usual: make([]learn.Value, len(s)+2)}
	capitals := 0
	for i := range s {
		c.usual[i] = learn.Hash(m.Usual[s[i].Lower.Name]).With(learn.Flag(capitalised(s[i].Text)))
		if capitalised(s[i].Text) {
			capitals++
		}
	}
	c.style = learn.Value(0)
	if capitals > 0 {
		c.style = learn.Value(1 + 2*capitals/len(s))
	}
	var features learn.Features
	for i := range s {
		features.Reset()
		c.describe(i, &features)
		upos, xpos, _ := strings.Cut(m.Tags.Names[choose(i, &features)], " ")
		s[i].UPOS, s[i].XPOS = nlp.NewLabel(upos), nlp.NewLabel(xpos)
		if upos == "VERB" || upos == "AUX" {
			c.lastVerb = &s[i]
		}
	}
}

func capitalised(word string) bool {
	for _, r := range word {
		return unicode.IsUpper(r)
	}
	return false
}

type context struct {
	nlp.Sentence
	usual []learn.Value
	// style tells headings and text without capitals from ordinary sentences.
	style    learn.Value
	lastVerb *nlp.Word
}

func (c *context) describe(i int, f *learn.Features) {
	w, previous, next := c.At(i), c.At(i-1), c.At(i+1)
	word, usual := w.Lower.Value, c.usual[i]
	tag1, tag2 := previous.XPOS.With(previous.UPOS.Value), c.At(i-2).XPOS.Value
	first := learn.Flag(i == 0)
	verb := c.lastVerb
	if verb == nil {
		verb = c.At(-1)
	}

	f.Add("bias")
	f.Add("word", word)
	f.Add("cased word", word, w.Shape, first)
	f.Add("usual", usual)
	f.Add("usual, style", usual, c.style, first)
	f.Add("shape", w.Shape, first, c.style)
	f.Add("shapes", previous.Shape, w.Shape, next.Shape)
	f.Add("shape, suffix", w.Shape, w.Suffix(2))
	f.Add("length", w.Shape, learn.Bucket(len(w.Text)))
	for n := 1; n <= 5; n++ {
		f.Add("suffix", learn.Value(n), w.Suffix(n))
	}
	for n := 1; n <= 4; n++ {
		f.Add("prefix", learn.Value(n), w.Prefix(n))
	}
	f.Add("tag-1", tag1)
	f.Add("tag-2, tag-1", tag2, tag1)
	f.Add("tag-1, word", tag1, word)
	f.Add("tag-1, usual", tag1, usual)
	f.Add("tag-1, suffix", tag1, w.Suffix(2))
	f.Add("tag-1, usual+1", tag1, c.usual[i+1])
	f.Add("word-1", previous.Lower.Value)
	f.Add("word-2", c.At(i-2).Lower.Value)
	f.Add("word+1", next.Lower.Value)
	f.Add("word+2", c.At(i+2).Lower.Value)
	f.Add("word-1, word", previous.Lower.Value, word)
	f.Add("word, word+1", word, next.Lower.Value)
	f.Add("suffix-1", previous.Suffix(3))
	f.Add("suffix+1", next.Suffix(3))
	f.Add("usual+1", c.usual[i+1])
	f.Add("usual+1, usual+2", c.usual[i+1], c.usual[i+2])
	f.Add("word, usual+1", word, c.usual[i+1])
	f.Add("word, usual+2", word, c.usual[i+2])
	f.Add("usual, usual+1", usual, c.usual[i+1])
	f.Add("last verb, usual", verb.XPOS.Value, verb.UPOS.Value, usual)
	f.Add("last verb, suffix", verb.Lower.Value, w.Suffix(2))
}
