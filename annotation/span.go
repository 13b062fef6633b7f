package annotation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Range is a stretch of text. It is empty when Start equals End.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Len is the number of code points in r.
func (r Range) Len() int { return r.End - r.Start }

// Contains reports whether other lies wholly inside r.
func (r Range) Contains(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Overlaps reports whether r and other share a code point.
func (r Range) Overlaps(other Range) bool { return max(r.Start, other.Start) < min(r.End, other.End) }

// Span is ranges in text order that do not overlap. More than one range makes
// it discontinuous.
type Span []Range

// Extent runs from the start of the first range to the end of the last.
func (s Span) Extent() Range {
	if len(s) == 0 {
		return Range{}
	}
	return Range{s[0].Start, s[len(s)-1].End}
}

// Contains reports whether each range of other lies inside a range of s.
func (s Span) Contains(other Span) bool {
	for _, inner := range other {
		if !slices.ContainsFunc(s, func(outer Range) bool { return outer.Contains(inner) }) {
			return false
		}
	}
	return true
}

// Compare gives text order: the earlier start first, then the longer span.
func (s Span) Compare(other Span) int {
	a, b := s.Extent(), other.Extent()
	if order := cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)); order != 0 {
		return order
	}
	return slices.CompareFunc(s, other, func(x, y Range) int {
		return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(y.End, x.End))
	})
}

// String gives a form such as "3-9,14-20", equal for equal spans.
func (s Span) String() string {
	parts := make([]string, len(s))
	for i, r := range s {
		parts[i] = fmt.Sprintf("%d-%d", r.Start, r.End)
	}
	return strings.Join(parts, ",")
}

func (s Span) check(textLength int) error {
	previousEnd := 0
	for _, r := range s {
		if r.Start < 0 || r.End < r.Start || r.End > textLength {
			return fmt.Errorf("range %d-%d is not within the text of %d characters", r.Start, r.End, textLength)
		}
		if r.Start < previousEnd {
			return errors.New("its ranges overlap or are out of order")
		}
		previousEnd = r.End
	}
	return nil
}

// Text is a document's characters, indexed by code point.
type Text []rune

// Slice returns the characters of r as they stand.
func (t Text) Slice(r Range) string { return string(t[r.Start:r.End]) }

// Phrase returns the words of s, with each gap and each run of white space
// read as one space. White space between Han characters is only layout, and reads as nothing.
func (t Text) Phrase(s Span) string {
	var phrase strings.Builder
	for _, r := range s {
		afterHan := false
		for word := range strings.FieldsSeq(t.Slice(r)) {
			if first, _ := utf8.DecodeRuneInString(word); phrase.Len() > 0 && (!afterHan || !unicode.Is(unicode.Han, first)) {
				phrase.WriteByte(' ')
			}
			phrase.WriteString(word)
			last, _ := utf8.DecodeLastRuneInString(word)
			afterHan = unicode.Is(unicode.Han, last)
		}
	}
	return phrase.String()
}
