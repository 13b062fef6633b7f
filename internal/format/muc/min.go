package muc

import (
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/format/marks"
)

// The attributes that the task defines, besides those of the link.
const (
	minName    = "MIN"
	statusName = "STATUS"
)

// longestMin keeps a tag short, and the search for its words quick.
const longestMin = 500

// findHead gives m the head that its MIN names. MIN stays an attribute only
// where it says more than the head does, as with alternatives.
func findHead(m *marks.Mark, text annotation.Text) {
	stated := m.Values[minName]
	if stated == "" || len(stated) > longestMin {
		return
	}
	for _, wanted := range append([]string{stated}, strings.Split(stated, "|")...) {
		if head, found := locate(wanted, text, m.Span[0]); found {
			if m.Head = (annotation.Span{head}); minOf(m.Head, text) == minOfWords(stated) {
				delete(m.Values, minName)
			}
			return
		}
	}
}

func minOf(head annotation.Span, text annotation.Text) string {
	return minOfWords(text.Slice(head.Extent()))
}

func minOfWords(words string) string { return strings.Join(strings.Fields(words), " ") }

// locate finds wanted in a range, whatever its white space: the first time as
// whole words, or else the first time at all.
func locate(wanted string, text annotation.Text, in annotation.Range) (place annotation.Range, found bool) {
	letters := []rune(strings.Join(strings.Fields(wanted), ""))
	inWord := func(at int) bool {
		return in.Start < at && at < in.End && isWordRune(text[at-1]) && isWordRune(text[at])
	}
	for start := in.Start; start < in.End && len(letters) > 0; start++ {
		if text[start] != letters[0] {
			continue
		}
		end, matched := start, 0
		for ; end < in.End && matched < len(letters) && (text[end] == letters[matched] || unicode.IsSpace(text[end])); end++ {
			if text[end] == letters[matched] {
				matched++
			}
		}
		switch r := (annotation.Range{Start: start, End: end}); {
		case matched < len(letters):
		case !inWord(start) && !inWord(end):
			return r, true
		case !found:
			place, found = r, true
		}
	}
	return place, found
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
