package score

import (
	"slices"
	"sort"

	"referent/annotation"
)

// align makes twins, one to one, of the key and response mentions that count as
// the same. As in the CorefUD scorer, zeros pair first when they go by
// dependency, then equal mentions, and then the rest, so as to cover the
// greatest share of the key mentions' words.
func (p pair) align(keys, responses []*mention, options Options) {
	if len(keys) == 0 || len(responses) == 0 {
		return
	}
	if options.Zeros == ZerosByDependency {
		joinBest(keys, responses, p.sameDependencies(keys, responses))
		keys, responses = twinless(keys), twinless(responses)
	}
	for k, r := 0, 0; k < len(keys) && r < len(responses); {
		order := options.Match.compare(keys[k], responses[r])
		if order == 0 {
			join(keys[k], responses[r])
		}
		if order <= 0 {
			k++
		}
		if order >= 0 {
			r++
		}
	}
	if options.Match == Exact {
		return
	}
	keys, responses = twinless(keys), twinless(responses)
	if options.Match == Craft {
		joinByFirstPiece(keys, responses)
	} else {
		joinBest(keys, responses, nearMatches(keys, responses, p.key, options.Match))
	}
}

func join(key, response *mention) { key.twin, response.twin = response, key }

func twinless(mentions []*mention) []*mention {
	return slices.DeleteFunc(slices.Clone(mentions), func(m *mention) bool { return m.twin != nil })
}

// lateness is what a pair loses for each mention before it, so that ties go to
// earlier mentions. It is too small to outweigh a word.
const lateness = 1e-12

func joinBest(keys, responses []*mention, edges []edge) {
	for i, e := range edges {
		edges[i].weight -= lateness * float64(e.row+e.column)
	}
	for _, e := range assign(edges) {
		join(keys[e.row], responses[e.column])
	}
}

// joinByFirstPiece offers each response in turn to the first key whose first
// piece holds one of its own, as in the CRAFT shared task.
func joinByFirstPiece(keys, responses []*mention) {
	furthest, end := make([]int, len(keys)), 0
	for k, key := range keys {
		end = max(end, key.span[0].End)
		furthest[k] = end
	}
	for _, response := range responses {
		for _, piece := range response.span {
			if k := sort.SearchInts(furthest, piece.End); k < len(keys) && keys[k].span[0].Contains(piece) {
				if keys[k].twin == nil {
					join(keys[k], response)
				}
				break
			}
		}
	}
}

// nearMatches weighs each pair of a key and a response that match may align.
func nearMatches(keys, responses []*mention, keyText *version, match Match) []edge {
	candidates := func(key *mention) []int { return insideHolding(responses, key, annotation.Span{key.head}) }
	switch match {
	case Head:
		candidates = withSameHead(responses)
	case Min:
		candidates = func(key *mention) []int { return insideHolding(responses, key, keyText.place(key.source.HeadOrSpan())) }
	}
	words := keyText.words()
	var edges []edge
	for k, key := range keys {
		for _, r := range candidates(key) {
			if share := countWords(words, intersect(key.span, responses[r].span)) / countWords(words, key.span); share > 0 {
				edges = append(edges, edge{k, r, share})
			}
		}
	}
	return edges
}

// insideHolding finds the responses that lie inside key and hold all of core.
func insideHolding(responses []*mention, key *mention, core annotation.Span) (found []int) {
	first := sort.Search(len(responses), func(r int) bool { return responses[r].span[0].Start >= key.span[0].Start })
	for r := first; r < len(responses) && responses[r].span[0].Start <= core[0].Start; r++ {
		span := responses[r].span
		if key.span.Contains(span) && !slices.ContainsFunc(core, func(piece annotation.Range) bool { return !holds(span, piece) }) {
			found = append(found, r)
		}
	}
	return found
}

// withSameHead finds the responses whose head word overlaps a key's. Words
// overlap without being equal only where the two sides are tokenised differently.
func withSameHead(responses []*mention) func(key *mention) []int {
	heads, longest := make([]annotation.Range, len(responses)), 0
	for r, response := range responses {
		heads[r], longest = response.head, max(longest, response.head.Len())
	}
	starting := startsWithin(heads)
	return func(key *mention) (found []int) {
		for _, r := range starting(key.head.Start-longest, key.head.End) {
			if heads[r].Overlaps(key.head) {
				found = append(found, r)
			}
		}
		return found
	}
}

// countWords counts the words that span touches. A range that touches none, as
// in a document without tokens, counts as one.
func countWords(words []annotation.Range, span annotation.Span) float64 {
	count := 0
	for _, r := range span {
		from := sort.Search(len(words), func(i int) bool { return words[i].End > r.Start })
		to := sort.Search(len(words), func(i int) bool { return words[i].Start >= r.End })
		count += max(to-from, 1)
	}
	return float64(count)
}
