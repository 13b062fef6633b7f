package search

import (
	"cmp"
	"slices"
	"strings"
)

// Order is how rows are sorted.
type Order string

// The orders. The last three are for mentions, and sort a concordance.
const (
	// Best puts first the entities that match by a name, and the rows with most
	// matches. Equal rows, and so all mentions, go by documents' names and the text.
	Best      Order = ""
	ByLeft    Order = "left"
	ByMention Order = "mention"
	ByRight   Order = "right"
)

// first returns the first few rows. The order is total, so that pages neither
// repeat nor skip any.
func (r *Result) first(few int, order Order) []int32 {
	switch {
	case r.view != Mentions:
		weights := r.weights()
		return least(r.Total(), few, func(a, b int32) int {
			if weights[a] != weights[b] {
				return cmp.Compare(weights[b], weights[a])
			}
			return r.byPlace(a, b)
		})
	case order != Best:
		return least(r.Total(), few, r.byWords(order))
	}
	// Hits come layer by layer, so the later layers have none of the first.
	count := few
	for count < r.Total() && r.hits[count].layer == r.hits[few-1].layer {
		count++
	}
	return least(count, few, r.byPlace)
}

func (r *Result) byPlace(a, b int32) int {
	x, y := r.hits[r.starts[a]], r.hits[r.starts[b]]
	if x.layer != y.layer {
		return cmp.Compare(x.layer, y.layer)
	}
	mentions := r.scope.layers[x.layer].mentions
	m, n := &mentions[x.mention], &mentions[y.mention]
	return cmp.Or(cmp.Compare(m.start, n.start), cmp.Compare(n.end, m.end), cmp.Compare(m.id, n.id))
}

func (r *Result) weights() []int64 {
	named := r.scope.atLevel("name")
	weights := make([]int64, r.Total())
	for row := range weights {
		hits := r.hitsOf(int32(row))
		weights[row] = int64(len(hits))
		// An entity's names come before its other mentions.
		if r.view == Entities && named[r.value(tagsColumn, hits[0])] {
			weights[row] += 1 << 32
		} else if r.view == CorpusEntities {
			weights[row] += int64(r.count(Documents, hits)) << 32
		}
	}
	return weights
}

// sortedWords are those by which a mention is sorted, the nearest first. The word
// 0 fills the places beyond the text.
type sortedWords [3]id

func (r *Result) sortedWords(h hit, order Order) (words sortedWords) {
	l := &r.scope.layers[h.layer]
	switch m, text := &l.mentions[h.mention], l.document.words; order {
	case ByLeft:
		for i := range min(len(words), int(m.from)) {
			words[i] = text[int(m.from)-1-i]
		}
	case ByRight:
		copy(words[:], text[m.to:])
	default:
		copy(words[:], r.scope.wordsIn(m.phrase))
	}
	return words
}

func (r *Result) byWords(order Order) func(a, b int32) int {
	keys := make([]sortedWords, len(r.hits))
	for i, h := range r.hits {
		keys[i] = r.sortedWords(h, order)
	}
	spelling := r.scope.words.values
	return func(a, b int32) int {
		for i, word := range &keys[a] {
			if other := keys[b][i]; word != other {
				return strings.Compare(spelling[word], spelling[other])
			}
		}
		if order == ByMention {
			// Equal phrases stay together, however long.
			if x, y := r.value(phraseColumn, r.hits[a]), r.value(phraseColumn, r.hits[b]); x != y {
				return slices.CompareFunc(r.scope.wordsIn(x), r.scope.wordsIn(y), func(p, q id) int { return strings.Compare(spelling[p], spelling[q]) })
			}
		}
		return r.byPlace(a, b)
	}
}

// least returns in order the least few of the numbers below count. For a first
// page, that takes about one comparison for each.
func least(count, few int, compare func(a, b int32) int) []int32 {
	kept := make([]int32, 0, min(2*few, count))
	var bar int32 = -1
	for i := range int32(count) {
		if bar >= 0 && compare(i, bar) > 0 {
			continue
		}
		if kept = append(kept, i); len(kept) == 2*few {
			slices.SortFunc(kept, compare)
			kept, bar = kept[:few], kept[few-1]
		}
	}
	slices.SortFunc(kept, compare)
	return kept[:min(few, len(kept))]
}
