package score

import (
	"iter"
	"slices"
	"sort"

	"referent/annotation"
)

// mentionOverlap pairs mentions one to one for the most shared words, whatever
// their entities and the way of matching.
func (p pair) mentionOverlap(keys, responses []*mention) tally {
	t := tally{fraction{whole: p.key.totalWords(keys)}, fraction{whole: p.response.totalWords(responses)}}
	if len(keys) == 0 || len(responses) == 0 {
		return t
	}
	keyWords, responseWords := wordsInCommon(p.key, p.response), wordsInCommon(p.response, p.key)
	var edges []edge
	for k, r := range overlapping(extents(keys), extents(responses)) {
		// The coarser tokenisation counts, so that neither share passes 1.
		both := intersect(keys[k].withHead(), responses[r].withHead())
		if shared := min(countWords(keyWords, both), countWords(responseWords, both)); shared > 0 {
			edges = append(edges, edge{k, r, shared})
		}
	}
	shared := totalWeight(assign(edges))
	return sharedOf(shared, t.recall.whole, t.precision.whole)
}

// withHead is m's span with an elided head at its edge, which a span does not record.
func (m *mention) withHead() annotation.Span {
	if !m.isZero() || m.span.Contains(annotation.Span{m.word()}) {
		return m.span
	}
	span := append(slices.Clone(m.span), m.word())
	slices.SortFunc(span, compareRanges)
	return span
}

func (v *version) totalWords(mentions []*mention) (words float64) {
	for _, m := range mentions {
		words += countWords(v.words(), m.withHead())
	}
	return words
}

// wordsInCommon returns v's words without the zeros that other lacks.
func wordsInCommon(v, other *version) []annotation.Range {
	return slices.DeleteFunc(slices.Clone(v.words()), func(word annotation.Range) bool {
		if !unspoken(word) {
			return false
		}
		_, found := slices.BinarySearchFunc(other.words(), word, compareRanges)
		return !found
	})
}

func extents(mentions []*mention) []annotation.Range {
	ranges := make([]annotation.Range, len(mentions))
	for i, m := range mentions {
		ranges[i] = m.withHead().Extent()
	}
	return ranges
}

// overlapping yields the positions of each range of a and each of b that it
// overlaps, in time that grows with their number.
func overlapping(a, b []annotation.Range) iter.Seq2[int, int] {
	return func(yield func(inA, inB int) bool) {
		startingInB, startingInA := startsWithin(b), startsWithin(a)
		for i, r := range a {
			for _, j := range startingInB(r.Start, r.End) {
				if !yield(i, j) {
					return
				}
			}
		}
		for j, r := range b {
			for _, i := range startingInA(r.Start+1, r.End) {
				if !yield(i, j) {
					return
				}
			}
		}
	}
}

// startsWithin indexes ranges by their starts.
func startsWithin(ranges []annotation.Range) func(from, to int) []int {
	order := make([]int, len(ranges))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return ranges[a].Start - ranges[b].Start })
	first := func(place int) int {
		return sort.Search(len(order), func(i int) bool { return ranges[order[i]].Start >= place })
	}
	return func(from, to int) []int { return order[first(from):first(max(from, to))] }
}
