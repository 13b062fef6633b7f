package score

import (
	"cmp"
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
	// zeros are the offsets of empty tokens, in order.
	zeros []int
	// placedWords is kept for words, and depends on shift.
	placedWords []annotation.Range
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
	return v.placeZero(r.Start, 0)
}

// placeZero places the nth zero at an offset, counted from 0.
func (v *version) placeZero(offset, nth int) annotation.Range {
	firstInGap := sort.Search(len(v.zeros), func(i int) bool { return v.before[v.zeros[i]] >= v.before[offset] })
	earlier := sort.SearchInts(v.zeros[firstInGap:], offset) + nth
	place := (int(v.before[offset])+v.shift)*stride + min(earlier, stride-2)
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

// spreadZeros moves apart empty mentions where several elided words share an
// offset. Only their ids, which readers number in file order, tell them apart.
func (v *version) spreadZeros(mentions []*mention) {
	stacks := map[int][]*mention{}
	for _, m := range mentions {
		if extent := m.source.Span.Extent(); extent.Len() == 0 {
			stacks[extent.Start] = append(stacks[extent.Start], m)
		}
	}
	for offset, stack := range stacks {
		slices.SortFunc(stack, func(a, b *mention) int {
			return cmp.Or(len(a.source.ID)-len(b.source.ID), cmp.Compare(a.source.ID, b.source.ID))
		})
		first := sort.SearchInts(v.zeros, offset)
		words := max(sort.SearchInts(v.zeros, offset+1)-first, 1)
		for i, m := range stack {
			m.span = annotation.Span{v.placeZero(offset, min(i, words-1))}
		}
	}
}

// placeHead puts on the axis as much of m's head word as lies in span, which is
// m's place. Without tokens, the whole head stands for the word.
func (v *version) placeHead(m *annotation.Mention, span annotation.Span) annotation.Range {
	head := m.HeadOrSpan().Extent()
	if token := v.doc.HeadToken(m); token >= 0 {
		head = v.doc.Tokens[token].Range
	}
	if head.Len() == 0 && m.Span.Extent().Len() > 0 {
		return v.placeRange(head) // A span does not record an elided word at its edge.
	}
	if inside := intersect(span, annotation.Span{v.placeRange(head)}); len(inside) > 0 && head.Len() > 0 {
		return inside[0]
	}
	return span[len(span)-1]
}

// words returns the places of the tokens.
func (v *version) words() []annotation.Range {
	if v.placedWords != nil {
		return v.placedWords
	}
	words := make([]annotation.Range, len(v.doc.Tokens))
	nth := 0
	for i, token := range v.doc.Tokens {
		if i > 0 && token.Range == v.doc.Tokens[i-1].Range {
			nth++
			words[i] = v.placeZero(token.Start, nth)
		} else {
			words[i], nth = v.placeRange(token.Range), 0
		}
	}
	v.placedWords = words
	return words
}

// unspoken reports whether a place is that of a zero.
func unspoken(word annotation.Range) bool { return word.End%stride != 0 }

// holds reports whether span has a word. An elided word just after it counts.
func holds(span annotation.Span, word annotation.Range) bool {
	gap, elided := word.Start/stride, unspoken(word)
	return slices.ContainsFunc(span, func(r annotation.Range) bool {
		return r.Contains(word) || elided && r.End == gap*stride
	})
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
