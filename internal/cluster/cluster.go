// Package cluster divides numbered items into groups, given the similarities of
// some of their pairs. It knows nothing of what the items are.
//
// Every method returns for each item the first item of its cluster, and gives
// the same result each time. Time and memory follow the number of pairs given,
// and not the square of the number of items.
package cluster

import (
	"context"
	"slices"
)

// Pair is two items, in either order.
type Pair struct{ A, B int }

// Similarity says how alike two items are.
type Similarity struct {
	Pair
	Value float64
}

// Problem is what is known of the items from 0 up to Items.
type Problem struct {
	Items int
	// Similarities has each pair at most once. A pair that it lacks counts
	// neither for nor against joining two clusters.
	Similarities []Similarity
	// Threshold is the similarity that a join must exceed.
	Threshold float64
	// Together must end in one cluster and Apart must not, whatever their
	// similarities. Both hold for whole clusters, so one pair speaks for many.
	Together, Apart []Pair
	// Standing is for CanonicalMaximum. The canonical item of a cluster has the
	// greatest, and is the first of equals. When it is nil, all are equal.
	Standing []int
}

// Components joins every pair above the threshold. Where Apart forbids some of
// those joins, the weakest give way.
func Components(ctx context.Context, p Problem) ([]int, error) {
	strong := slices.DeleteFunc(slices.Clone(p.Similarities), func(s Similarity) bool { return s.Value <= p.Threshold })
	slices.SortFunc(strong, strongestFirst)
	p.Similarities = strong
	g, err := newGraph(ctx, p)
	if err != nil {
		return nil, err
	}
	for _, s := range strong {
		if l := g.between(s.A, s.B); l != nil && !l.forbidden {
			g.merge(s.A, s.B)
		}
	}
	return g.clusters(), ctx.Err()
}

// LeftToRight takes the items in order, and joins each to the most similar
// cluster before it. Of equals, it takes the one that started last.
func LeftToRight(ctx context.Context, p Problem, linkage Linkage) ([]int, error) {
	g, err := newGraph(ctx, p)
	if err != nil {
		return nil, err
	}
	for item := range p.Items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		root := g.Root(item)
		if g.first[root] < item {
			continue
		}
		best, most := -1, p.Threshold
		for other, l := range g.links[root] {
			first := g.first[other]
			if value := g.value(l, linkage); first < item && (value > most || value == most && best >= 0 && first > best) {
				best, most = first, value
			}
		}
		if best >= 0 {
			g.merge(item, best)
		}
	}
	return g.clusters(), nil
}
