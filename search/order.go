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

// comparison orders rows totally, so that pages neither repeat nor skip any.
func (r *Result) comparison(order Order) func(a, b int32) int {
	first := func(int32, int32) int { return 0 }
	if r.view == Mentions && order != Best {
		first = r.byWords(order)
	} else if r.view != Mentions {
		weights := r.weights()
		first = func(a, b int32) int { return cmp.Compare(weights[b], weights[a]) }
	}
	return func(a, b int32) int {
		if order := first(a, b); order != 0 {
			return order
		}
		x, y := r.hits[r.starts[a]], r.hits[r.starts[b]]
		if x.layer != y.layer {
			return cmp.Compare(x.layer, y.layer)
		}
		mentions := r.scope.layers[x.layer].mentions
		m, n := &mentions[x.mention], &mentions[y.mention]
		return cmp.Or(cmp.Compare(m.start, n.start), cmp.Compare(n.end, m.end), cmp.Compare(m.id, n.id))
	}
}

func (r *Result) weights() []int64 {
	named := r.scope.atLevel("name")
	weights := make([]int64, r.Total())
	for row := range weights {
		hits := r.hitsOf(int32(row))
		weights[row] = int64(len(hits))
		// An entity's names come before its other mentions.
		if _, m, _ := r.at(hits[0]); r.view == Entities && named[m.tags] {
			weights[row] += 1 << 32
		} else if r.view == CorpusEntities {
			weights[row] += int64(r.count(Documents, hits)) << 32
		}
	}
	return weights
}

// byWords compares the nearest few words, reading away from the mention.
func (r *Result) byWords(order Order) func(a, b int32) int {
	const context = 3
	words := func(row int32) []id {
		l, m, _ := r.at(r.hits[row])
		switch text := l.document.words; order {
		case ByLeft:
			return text[max(m.from-context, 0):m.from]
		case ByRight:
			return text[m.to:min(int(m.to)+context, len(text))]
		default:
			return r.scope.phrases.values[m.phrase]
		}
	}
	spelling := r.scope.words.values
	return func(a, b int32) int {
		x, y := words(a), words(b)
		for i := range min(len(x), len(y)) {
			p, q := x[i], y[i]
			if order == ByLeft {
				p, q = x[len(x)-1-i], y[len(y)-1-i]
			}
			if p != q {
				return strings.Compare(spelling[p], spelling[q])
			}
		}
		return cmp.Compare(len(x), len(y))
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
