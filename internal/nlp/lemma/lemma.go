// Package lemma gives tagged words their lemmas. It chooses among the edits
// that turned a word into its lemma in training, so it handles new words too.
package lemma

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// Model is a trained lemmatiser. A nil one gives no lemmas.
type Model struct {
	// Edits has classes such as "lower 3 y", which makes "city" of "Cities".
	Edits *learn.Classifier `json:"edits"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil {
		return nil
	}
	return m.Edits.Check()
}

// Fill gives a lemma to each word that has none.
func (m *Model) Fill(s nlp.Sentence) {
	if m == nil {
		return
	}
	scores := make([]float32, len(m.Edits.Names))
	var features learn.Features
	for i := range s {
		if s[i].Lemma == "" {
			features.Reset()
			describe(s, i, &features)
			m.Edits.Weights.Scores(features, scores)
			s[i].Lemma = m.applyBest(s[i].Text, scores)
		}
	}
}

func (m *Model) applyBest(word string, scores []float32) string {
	for range scores {
		best := learn.Best(scores)
		if lemma := apply(m.Edits.Names[best], word); lemma != "" {
			return lemma
		}
		scores[best] = -math.MaxFloat32
	}
	return word
}

func describe(s nlp.Sentence, i int, f *learn.Features) {
	w := s.At(i)
	tag := w.XPOS.With(w.UPOS.Value)
	f.Add("tag", tag)
	f.Add("word", w.Lower.Value)
	f.Add("word, tag", w.Lower.Value, tag)
	f.Add("cased word", w.Lower.Value, w.Shape, w.UPOS.Value)
	f.Add("shape", w.Shape, tag, learn.Flag(i == 0))
	for n := 1; n <= 6; n++ {
		f.Add("suffix, tag", learn.Value(n), w.Suffix(n), tag)
	}
	f.Add("suffix", w.Suffix(3))
	f.Add("suffix, shape", w.Suffix(2), w.Shape, w.UPOS.Value)
}

// The ways in which an edit treats letter case.
const (
	lower   = "lower"
	keep    = "keep"
	capital = "capital"
)

func recase(way, word string) string {
	switch way {
	case lower:
		return strings.ToLower(word)
	case capital:
		first, size := utf8.DecodeRuneInString(word)
		return string(unicode.ToUpper(first)) + strings.ToLower(word[size:])
	}
	return word
}

// editFor returns the shortest edit: a way with case, the number of characters
// to cut from the end, and what to add there.
func editFor(word, lemma string) string {
	edit, fewest := "", math.MaxInt
	for _, way := range []string{lower, keep, capital} {
		from, to := []rune(recase(way, word)), []rune(lemma)
		for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
			from, to = from[1:], to[1:]
		}
		if len(from) < fewest {
			edit, fewest = fmt.Sprintf("%s %d %s", way, len(from), string(to)), len(from)
		}
	}
	return edit
}

// apply returns "" when the edit does not fit the word.
func apply(edit, word string) string {
	way, rest, _ := strings.Cut(edit, " ")
	count, ending, _ := strings.Cut(rest, " ")
	letters := []rune(recase(way, word))
	cut, err := strconv.Atoi(count)
	if err != nil || cut < 0 || cut > len(letters) {
		return ""
	}
	return string(letters[:len(letters)-cut]) + ending
}
