package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"referent/annotation"
)

// loners are words by themselves: symbols, and the characters of scripts
// without spaces, so that a phrase finds any word in those.
var loners = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.So, unicode.Sc,
}

func isLoner(r rune) bool { return r == '$' || r >= utf8.RuneSelf && unicode.In(r, loners...) }

func inWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsNumber(r)) && !isLoner(r) }

// locateWords leaves out punctuation and the possessive 's. Initials with full
// stops, as in "U.S.", are one word.
func locateWords(text annotation.Text) []annotation.Range {
	var words []annotation.Range
	for end := 0; end < len(text); {
		start, spelled := end, inWord(text[end])
		if end++; !spelled && !isLoner(text[start]) {
			continue
		}
		for end < len(text) && (spelled && inWord(text[end]) || unicode.IsMark(text[end])) {
			end++
		}
		if last := len(words) - 1; last >= 0 && spelled && end == start+1 && words[last].End == start-1 {
			switch between := text[start-1]; {
			case (between == '\'' || between == '’') && unicode.ToLower(text[start]) == 's':
				continue
			case between == '.' && unicode.IsLetter(text[start]) && endsInInitial(text, words[last]):
				words[last].End = end
				continue
			}
		}
		words = append(words, annotation.Range{Start: start, End: end})
	}
	return words
}

func endsInInitial(text annotation.Text, word annotation.Range) bool {
	last := text[word.End-1]
	return unicode.IsLetter(last) && !isLoner(last) && (word.Len() == 1 || text[word.End-2] == '.')
}

// wordsOf returns the words of a text as they are indexed and compared.
func wordsOf(text annotation.Text) []string {
	places := locateWords(text)
	words := make([]string, len(places))
	for i, place := range places {
		words[i] = plain(strings.ReplaceAll(text.Slice(place), ".", ""))
	}
	return words
}

// spaced returns a phrase's words with one space between them.
func spaced(phrase string) string { return strings.Join(wordsOf(annotation.Text(phrase)), " ") }

// plain drops a word's letter case and accents. The marks of scripts other than
// Latin, Greek and Cyrillic tell words apart, and stay.
func plain(word string) string {
	if len(word) == utf8.RuneCountInString(word) {
		return strings.ToLower(word)
	}
	bare := norm.NFC.Bytes([]byte(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word))))
	return cases.Fold().String(string(asciifolding.New().Filter(bare)))
}

// caseless is how values such as types and documents' names are compared.
func caseless(value string) string { return strings.ToLower(norm.NFC.String(value)) }
