package score

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"referent/annotation"
)

// stride is the room that one non-space character takes on the axis along which
// two versions of a text are compared. The character stands in the last place,
// and the places before it are for the zeros (empty mentions and elided words)
// that precede it.
const stride = 64

// version is one side's copy of a document, placed on the axis.
type version struct {
	doc   *annotation.Document
	layer *annotation.Layer
	// characters is the text without white space.
	characters string
	// before counts the characters that precede each offset.
	before []int32
	// shift is the number of characters that only the other version starts with.
	shift int
	// zeros are the distinct offsets of empty tokens, in order.
	zeros []int
}

func newVersion(d Document) *version {
	text := d.Document.Text
	v := &version{doc: d.Document, layer: d.Layer, before: make([]int32, len(text)+1)}
	var characters strings.Builder
	for i, c := range text {
		v.before[i+1] = v.before[i]
		if !blank(c) {
			characters.WriteRune(c)
			v.before[i+1]++
		}
	}
	v.characters = characters.String()
	for _, token := range d.Document.Tokens {
		if token.Len() == 0 {
			v.zeros = append(v.zeros, token.Start)
		}
	}
	v.zeros = slices.Compact(v.zeros)
	return v
}

// blank includes invisible characters such as the zero-width space, which
// tokenisers drop as they do spaces.
func blank(c rune) bool {
	return unicode.IsSpace(c) || c > unicode.MaxASCII && unicode.Is(unicode.Cf, c)
}

func (v *version) length() int { return int(v.before[len(v.before)-1]) }

// offsetOf returns the offset of a character, or the end of the text when there
// are too few.
func (v *version) offsetOf(character int) int {
	return sort.Search(len(v.doc.Text), func(i int) bool { return int(v.before[i+1]) > character })
}

func (v *version) placeRange(r annotation.Range) annotation.Range {
	from, to := int(v.before[r.Start])+v.shift, int(v.before[r.End])+v.shift
	if from < to {
		return annotation.Range{Start: (from+1)*stride - 1, End: to * stride}
	}
	firstInGap := sort.Search(len(v.zeros), func(i int) bool { return v.before[v.zeros[i]] >= v.before[r.Start] })
	earlier, _ := slices.BinarySearch(v.zeros[firstInGap:], r.Start)
	place := from*stride + min(earlier, stride-2)
	return annotation.Range{Start: place, End: place + 1}
}

// place puts a span on the axis. Ranges with no character between them become
// one, so that formats may cut a mention into pieces as they like.
func (v *version) place(span annotation.Span) annotation.Span {
	placed := make(annotation.Span, 0, len(span))
	for _, r := range span {
		r = v.placeRange(r)
		if last := len(placed) - 1; last >= 0 && placed[last].End/stride == r.Start/stride {
			placed[last].End = r.End
		} else {
			placed = append(placed, r)
		}
	}
	return placed
}

// placeHead puts on the axis as much of m's head word as lies in span, which is
// m's place. Without tokens, the whole head stands for the word.
func (v *version) placeHead(m *annotation.Mention, span annotation.Span) annotation.Range {
	head := m.HeadOrSpan().Extent()
	if token := v.doc.HeadToken(m); token >= 0 {
		head = v.doc.Tokens[token].Range
	}
	if inside := intersect(span, annotation.Span{v.placeRange(head)}); len(inside) > 0 {
		return inside[0]
	}
	return span[len(span)-1]
}

// words returns the places of the tokens.
func (v *version) words() []annotation.Range {
	words := make([]annotation.Range, len(v.doc.Tokens))
	for i, token := range v.doc.Tokens {
		words[i] = v.placeRange(token.Range)
	}
	return words
}

func intersect(a, b annotation.Span) annotation.Span {
	var both annotation.Span
	for len(a) > 0 && len(b) > 0 {
		if a[0].Overlaps(b[0]) {
			both = append(both, annotation.Range{Start: max(a[0].Start, b[0].Start), End: min(a[0].End, b[0].End)})
		}
		if a[0].End < b[0].End {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}
