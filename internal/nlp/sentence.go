// Package nlp is the sentence that the stages of analysis fill in. Each stage
// is a package below it: segment, tag, lemma, parse, phrase, lexicon and mention.
package nlp

import (
	"cmp"
	"html"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
)

// Label is a string together with its value as a feature.
type Label struct {
	Name string
	learn.Value
}

// NewLabel returns the label with this name.
func NewLabel(name string) Label { return Label{name, learn.Hash(name)} }

// NoParent is the parent of a root and of a word that is not parsed.
const NoParent = -1

// Word is a token that stands in the text.
type Word struct {
	annotation.Range
	// Token is the word's place in its document's tokens.
	Token int
	// Text has plain quotes and no character references.
	Text string
	// Lower is Text in lower case, with 0 for every digit.
	Lower Label
	// Shape reduces runs of capitals, small letters and digits to one each.
	Shape      learn.Value
	XPOS, UPOS Label
	// Lemma is empty when neither the input nor a lemmatiser gave one.
	Lemma string
	// Parent is a place in the sentence, or NoParent.
	Parent     int
	Dependency Label
}

// Sentence is words in text order. It leaves out elided tokens.
type Sentence []Word

var beyond = Word{Parent: NoParent}

// At returns word i, and a blank word that must not be changed for any place
// outside the sentence.
func (s Sentence) At(i int) *Word {
	if i < 0 || i >= len(s) {
		return &beyond
	}
	return &s[i]
}

// Bare returns sentence i of doc without any of its tags or its tree.
func Bare(doc *annotation.Document, i int) Sentence {
	from, to := doc.Sentences[i].From, doc.Sentences[i].To
	s := make(Sentence, 0, to-from)
	for t := from; t < to; t++ {
		if token := &doc.Tokens[t]; !token.Elided {
			text := Plain(doc.Word(t))
			s = append(s, Word{
				Range: token.Range, Token: t, Text: text, Parent: NoParent,
				Lower: NewLabel(strings.Map(fold, text)), Shape: shapeOf(text),
			})
		}
	}
	return s
}

// TakeTags copies the tags that doc has for s, and reports whether every word
// has one. If not, it copies nothing.
func (s Sentence) TakeTags(doc *annotation.Document) bool {
	for _, w := range s {
		if token := &doc.Tokens[w.Token]; token.UPOS == "" && token.XPOS == "" {
			return false
		}
	}
	for i := range s {
		token := &doc.Tokens[s[i].Token]
		s[i].XPOS, s[i].UPOS = NewLabel(token.XPOS), NewLabel(token.UPOS)
	}
	return true
}

// TakeLemmas copies the lemmas that doc has for s, and reports whether every
// word has one.
func (s Sentence) TakeLemmas(doc *annotation.Document) bool {
	all := true
	for i := range s {
		s[i].Lemma = doc.Tokens[s[i].Token].Lemma
		all = all && s[i].Lemma != ""
	}
	return all
}

// TakeTree copies the tree that doc has for s, and reports whether every word
// has its place in it. If not, it copies nothing.
func (s Sentence) TakeTree(doc *annotation.Document) bool {
	places := make(map[int]int, len(s))
	for i, w := range s {
		places[w.Token] = i
	}
	parents := make([]int, len(s))
	for i, w := range s {
		token := &doc.Tokens[w.Token]
		parent, inside := places[w.Token+token.Parent]
		if token.Dependency == "" || !inside {
			return false
		}
		if parents[i] = parent; parent == i {
			parents[i] = NoParent
		}
	}
	if len(topDown(parents)) < len(s) {
		return false // It has a cycle.
	}
	for i := range s {
		s[i].Parent, s[i].Dependency = parents[i], NewLabel(doc.Tokens[s[i].Token].Dependency)
	}
	return true
}

// Annotate writes the tags, the lemmas and the tree of s into its document's tokens.
func (s Sentence) Annotate(tokens []annotation.Token) {
	for _, w := range s {
		token := &tokens[w.Token]
		token.XPOS, token.UPOS, token.Dependency, token.Parent = w.XPOS.Name, w.UPOS.Name, w.Dependency.Name, 0
		token.Lemma = cmp.Or(w.Lemma, token.Lemma)
		if w.Parent != NoParent {
			token.Parent = s[w.Parent].Token - w.Token
		}
	}
}

// Plain returns a word with straight quotes and its character references decoded.
func Plain(word string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '’', '‘':
			return '\''
		case '“', '”':
			return '"'
		}
		return r
	}, html.UnescapeString(word))
}

func fold(r rune) rune {
	if unicode.IsDigit(r) {
		return '0'
	}
	return unicode.ToLower(r)
}

func shapeOf(word string) learn.Value {
	shape, previous := learn.Value(1), rune(0)
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = '9'
		}
		if r != previous {
			shape, previous = shape.With(learn.Value(r)), r
		}
	}
	return shape
}

// Suffix returns the value of the word's last n characters, in lower case.
func (w *Word) Suffix(n int) learn.Value {
	s := w.Lower.Name
	start := len(s)
	for ; n > 0 && start > 0; n-- {
		for start--; start > 0 && s[start]&0xC0 == 0x80; { // Within a character.
			start--
		}
	}
	return learn.Hash(s[start:])
}

// Prefix returns the value of the word's first n characters, in lower case.
func (w *Word) Prefix(n int) learn.Value {
	for i := range w.Lower.Name {
		if n == 0 {
			return learn.Hash(w.Lower.Name[:i])
		}
		n--
	}
	return w.Lower.Value
}

// Stem returns an English word in lower case without its plural ending. Equal
// stems matter, not their spelling: "cities" and "city" both give "citi".
func Stem(word string) string {
	word = strings.ToLower(word)
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	if stem, found := strings.CutSuffix(word, "y"); found {
		return stem + "i"
	}
	if len(word) > 3 {
		return strings.TrimSuffix(word, "e")
	}
	return word
}
