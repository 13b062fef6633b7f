package cluster

import (
	"context"
	"math"
)

// Correlation is unweighted correlation clustering. Each pair says "link" if it
// is above the threshold and else "no link", and the clusters should agree with
// as many as they can. The best is NP-hard to find: this joins clusters greedily,
// and then moves single items until no move agrees with more pairs.
func Correlation(ctx context.Context, p Problem) ([]int, error) {
	g, err := newGraph(ctx, p)
	if err != nil {
		return nil, err
	}
	s := search{units: g.clusters(), neighbours: make([][]neighbour, p.Items)}
	for root, links := range g.links {
		for other, l := range links {
			unit := g.first[root]
			s.neighbours[unit] = append(s.neighbours[unit], neighbour{g.first[other], g.value(l, agreement)})
		}
	}
	if err := g.agglomerate(ctx, agreement, 0); err != nil {
		return nil, err
	}
	s.labels, s.unused = g.clusters(), p.Items
	for s.improve() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return s.clusters(), nil
}

// search moves units between clusters. A unit is the items that must be
// together, and goes by the first of them.
type search struct {
	units      []int
	neighbours [][]neighbour
	// labels has the cluster of each unit, and no label is as great as unused.
	labels []int
	unused int
}

type neighbour struct {
	unit int
	// votes is minus infinity for a unit that must stay apart.
	votes float64
}

// improve offers each unit its best move, and reports whether any took it.
func (s *search) improve() (moved bool) {
	for unit, neighbours := range s.neighbours {
		votes := map[int]float64{}
		for _, n := range neighbours {
			votes[s.labels[n.unit]] += n.votes
		}
		best, most := math.MaxInt, 0.0
		for label, sum := range votes {
			if sum > most || sum == most && sum > 0 && label < best {
				best, most = label, sum
			}
		}
		if most <= votes[s.labels[unit]] {
			continue
		}
		if most == 0 { // It does best alone.
			best, s.unused = s.unused, s.unused+1
		}
		s.labels[unit], moved = best, true
	}
	return moved
}

func (s *search) clusters() []int {
	firsts, clusters := map[int]int{}, make([]int, len(s.units))
	for item, unit := range s.units {
		label := s.labels[unit]
		if _, seen := firsts[label]; !seen {
			firsts[label] = item
		}
		clusters[item] = firsts[label]
	}
	return clusters
}
