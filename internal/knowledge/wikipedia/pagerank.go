package wikipedia

import (
	"cmp"
	"slices"

	"referent/internal/knowledge/taxonomy"
)

// The report removes 200 categories of 165,744. A smaller graph loses the same share.
const (
	mostPruned       = 200
	reportCategories = 165_744
)

// coarsest returns the categories of highest PageRank, which join all to all and so say nothing.
func coarsest(g *graph) map[taxonomy.Concept]bool {
	ranks := pageRank(g)
	order := make([]taxonomy.Concept, len(ranks))
	for c := range order {
		order[c] = taxonomy.Concept(c)
	}
	slices.SortFunc(order, func(a, b taxonomy.Concept) int { return cmp.Or(cmp.Compare(ranks[b], ranks[a]), cmp.Compare(a, b)) })
	coarse := map[taxonomy.Concept]bool{}
	for _, c := range order[:min(mostPruned, len(order)*mostPruned/reportCategories)] {
		coarse[c] = true
	}
	return coarse
}

// pageRank follows links from child to parent. What the roots lose is not
// shared out again, since that would scale all ranks alike.
func pageRank(g *graph) []float64 {
	const damping, rounds = 0.85, 40
	ranks, next := make([]float64, g.size()), make([]float64, g.size())
	for range rounds {
		for c := range next {
			next[c] = 1 - damping
		}
		for c, rank := range ranks {
			parents := g.Parents(taxonomy.Concept(c))
			for _, parent := range parents {
				next[parent] += damping * rank / float64(len(parents))
			}
		}
		ranks, next = next, ranks
	}
	return ranks
}
