package cluster

import (
	"cmp"
	"container/heap"
	"context"
)

// Agglomerative joins the two most similar clusters for as long as they are
// above the threshold.
func Agglomerative(ctx context.Context, p Problem, linkage Linkage) ([]int, error) {
	g, err := newGraph(ctx, p)
	if err == nil {
		err = g.agglomerate(ctx, linkage, p.Threshold)
	}
	if err != nil {
		return nil, err
	}
	return g.clusters(), nil
}

func (g *graph) agglomerate(ctx context.Context, linkage Linkage, threshold float64) error {
	var queue joins
	g.changed = func(a, b int, l *link) {
		if value := g.value(l, linkage); value > threshold {
			heap.Push(&queue, Similarity{Pair{min(a, b), max(a, b)}, value})
		}
	}
	for a, links := range g.links {
		for b, l := range links {
			if a < b {
				g.changed(a, b, l)
			}
		}
	}
	for len(queue) > 0 && ctx.Err() == nil {
		next := heap.Pop(&queue).(Similarity)
		switch l := g.between(next.A, next.B); {
		case l == nil:
		case g.value(l, linkage) < next.Value: // It fell while it waited.
			g.changed(next.A, next.B, l)
		default:
			g.merge(next.A, next.B)
		}
	}
	return ctx.Err()
}

func strongestFirst(a, b Similarity) int {
	return cmp.Or(cmp.Compare(b.Value, a.Value), a.B-b.B, b.A-a.A)
}

// joins is a heap with the most similar pair on top.
type joins []Similarity

func (q joins) Len() int           { return len(q) }
func (q joins) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q joins) Less(i, j int) bool { return strongestFirst(q[i], q[j]) < 0 }
func (q *joins) Push(s any)        { *q = append(*q, s.(Similarity)) }
func (q *joins) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
