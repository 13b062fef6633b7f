package cluster

import (
	"container/heap"
	"context"
)

// Agglomeration is the clusters that Greedy found, and how it came to them.
type Agglomeration struct {
	// Clusters has for each item the first item of its cluster.
	Clusters []int
	// blocks are the clusters that there were on the way, as far as their samples held them whole.
	blocks []block
}

type block struct {
	items []int
	// made is the judge's answer for the join that made it, and ended that for
	// the join that took it in or, if none did, for the best that was refused.
	made, ended float64
}

// Greedy joins the two clusters that the judge likes best, for as long as its
// answer is above the threshold. It asks again about two clusters only when the
// pairs between them have grown by a quarter, so a huge cluster is cheap to build.
func Greedy(ctx context.Context, p SetProblem) (Agglomeration, error) {
	g, err := newGraph(ctx, p.Problem)
	if err != nil {
		return Agglomeration{}, err
	}
	a := &agglomerator{SetProblem: p, graph: g, sets: make([]Set, p.Items), made: make([]float64, p.Items), distinct: make([]bool, p.Items)}
	for item := range p.Items {
		root := g.Root(item)
		a.sets[root], a.made[root] = a.sets[root].Join(Set{1, []int{item}}, p.Kept), -never
	}
	for _, item := range p.Distinct {
		a.distinct[g.Root(item)] = true
	}
	// A join can also make a refused one better, so the queue is filled until it stays empty.
	for a.fill(ctx); len(a.queue) > 0; a.fill(ctx) {
		a.drain(ctx)
	}
	for root, links := range g.links {
		if g.Root(root) == root && len(links) > 0 {
			best := never
			for _, l := range links {
				if l.judgedPairs > 0 {
					best = max(best, l.judged)
				}
			}
			a.record(root, best)
		}
	}
	return Agglomeration{g.clusters(), a.blocks}, ctx.Err()
}

// agglomerator's slices hold values for roots only.
type agglomerator struct {
	SetProblem
	graph    *graph
	sets     []Set
	made     []float64
	distinct []bool
	queue    joins
	blocks   []block
}

func (a *agglomerator) fill(ctx context.Context) {
	a.queue = nil
	for x, links := range a.graph.links {
		if ctx.Err() != nil {
			a.queue = nil
			return
		}
		for y, l := range links {
			if x < y && a.allowed(x, y, l) && a.stale(x, y, l) {
				a.judge(x, y, l)
			}
		}
	}
}

func (a *agglomerator) drain(ctx context.Context) {
	for len(a.queue) > 0 && ctx.Err() == nil {
		next := heap.Pop(&a.queue).(Similarity)
		x, y := a.graph.Root(next.A), a.graph.Root(next.B)
		switch l := a.graph.between(x, y); {
		case l == nil || !a.allowed(x, y, l):
		case a.stale(x, y, l):
			a.judge(min(x, y), max(x, y), l)
		case l.judged == next.Value: // Else a later answer has replaced this one.
			a.record(x, l.judged)
			a.record(y, l.judged)
			a.graph.merge(x, y)
			root := a.graph.Root(x)
			a.sets[root], a.made[root], a.distinct[root] = a.sets[x].Join(a.sets[y], a.Kept), l.judged, a.distinct[x] || a.distinct[y]
		}
	}
}

func (a *agglomerator) allowed(x, y int, l *link) bool {
	return !l.forbidden && (!a.distinct[x] || !a.distinct[y])
}

func (a *agglomerator) stale(x, y int, l *link) bool {
	return 4*a.sets[x].Size*a.sets[y].Size >= 5*l.judgedPairs
}

func (a *agglomerator) judge(x, y int, l *link) {
	l.judged, l.judgedPairs = a.Judge.Between(a.sets[x], a.sets[y], l.most), a.sets[x].Size*a.sets[y].Size
	if l.judged > a.Threshold {
		heap.Push(&a.queue, Similarity{Pair{x, y}, l.judged})
	}
}

func (a *agglomerator) record(root int, ended float64) {
	if s := a.sets[root]; s.Size == len(s.Sample) {
		a.blocks = append(a.blocks, block{s.Sample, a.made[root], ended})
	}
}
