package score

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"referent/annotation"
)

// align yields, one to one, the key and response mentions of a document that
// count as the same. Equal mentions pair first. The rest pair so as to cover
// the greatest share of the key mentions' words, as in the CorefUD scorer.
func align(keys, responses []*mention, keyText *version, match Match) iter.Seq2[*mention, *mention] {
	return func(yield func(key, response *mention) bool) {
		var freeKeys, freeResponses []*mention
		k, r := 0, 0
		for k < len(keys) && r < len(responses) {
			switch order := match.compare(keys[k], responses[r]); {
			case order < 0:
				freeKeys, k = append(freeKeys, keys[k]), k+1
			case order > 0:
				freeResponses, r = append(freeResponses, responses[r]), r+1
			case !yield(keys[k], responses[r]):
				return
			default:
				k, r = k+1, r+1
			}
		}
		if match == Exact {
			return
		}
		freeKeys, freeResponses = append(freeKeys, keys[k:]...), append(freeResponses, responses[r:]...)
		for _, e := range assign(nearMatches(freeKeys, freeResponses, keyText.words(), match)) {
			if !yield(freeKeys[e.row], freeResponses[e.column]) {
				return
			}
		}
	}
}

// lateness is what a pair loses for each mention before it, so that ties go to
// earlier mentions. It is too small to outweigh a word.
const lateness = 1e-12

// nearMatches weighs each pair of a key and a response that match may align.
func nearMatches(keys, responses []*mention, words []annotation.Range, match Match) []edge {
	candidates := insideWithHead(responses)
	if match == Head {
		candidates = withSameHead(responses)
	}
	var edges []edge
	for k, key := range keys {
		for _, r := range candidates(key) {
			share := countWords(words, intersect(key.span, responses[r].span)) / countWords(words, key.span)
			if share > 0 {
				edges = append(edges, edge{row: k, column: r, weight: share - lateness*float64(k+r)})
			}
		}
	}
	return edges
}

// insideWithHead finds the responses that lie inside a key and hold its head.
func insideWithHead(responses []*mention) func(key *mention) []int {
	return func(key *mention) (found []int) {
		first := sort.Search(len(responses), func(r int) bool { return responses[r].span[0].Start >= key.span[0].Start })
		for r := first; r < len(responses) && responses[r].span[0].Start <= key.head.Start; r++ {
			if span := responses[r].span; key.span.Contains(span) && holds(span, key.head) {
				found = append(found, r)
			}
		}
		return found
	}
}

// withSameHead finds the responses whose head word overlaps a key's. Words
// overlap without being equal only where the two sides are tokenised differently.
func withSameHead(responses []*mention) func(key *mention) []int {
	byHead, longest := make([]int, len(responses)), 0
	for r, response := range responses {
		byHead[r], longest = r, max(longest, response.head.Len())
	}
	slices.SortStableFunc(byHead, func(a, b int) int { return cmp.Compare(responses[a].head.Start, responses[b].head.Start) })
	from := func(place int) int {
		return sort.Search(len(byHead), func(i int) bool { return responses[byHead[i]].head.Start >= place })
	}
	return func(key *mention) (found []int) {
		for _, r := range byHead[from(key.head.Start-longest):from(key.head.End)] {
			if responses[r].head.Overlaps(key.head) {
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
