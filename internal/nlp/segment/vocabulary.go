package segment

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
)

// Vocabulary is a list of words with Han characters.
type Vocabulary struct {
	text   string
	hashes map[learn.Value]bool
}

// NewVocabulary takes words without spaces.
func NewVocabulary(words []string) *Vocabulary {
	v := &Vocabulary{text: strings.Join(slices.Sorted(slices.Values(words)), " "), hashes: make(map[learn.Value]bool, len(words))}
	for _, word := range words {
		v.hashes[hashOf(word)] = true
	}
	return v
}

// MarshalText joins the words by spaces.
func (v Vocabulary) MarshalText() ([]byte, error) { return []byte(v.text), nil }

// UnmarshalText reads what MarshalText wrote.
func (v *Vocabulary) UnmarshalText(text []byte) error {
	*v = *NewVocabulary(strings.Fields(string(text)))
	return nil
}

func (v Vocabulary) has(word learn.Value) bool { return v.hashes[word] }

func hashOf(word string) (hash learn.Value) {
	for _, r := range word {
		hash = hash.With(learn.Value(r))
	}
	return hash
}

// hanWords lists the distinct tokens of two characters or more that have a Han one.
func hanWords(doc *annotation.Document) []string {
	words := map[string]bool{}
	for _, token := range doc.Tokens {
		if word := doc.Text[token.Start:token.End]; len(word) > 1 && slices.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words[string(word)] = true
		}
	}
	return slices.Collect(maps.Keys(words))
}
