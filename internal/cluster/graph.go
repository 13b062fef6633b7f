package cluster

import (
	"context"
	"fmt"
	"slices"

	"referent/internal/disjoint"
)

// Conflict is the error for a pair of Apart that Together joins.
type Conflict struct{ Pair }

func (c *Conflict) Error() string {
	return fmt.Sprintf("items %d and %d must be both together and apart", c.A, c.B)
}

// graph is the present clusters. Its slices hold values for roots only.
type graph struct {
	disjoint.Sets
	links            []map[int]*link
	first, canonical []int
	standing         []int
	// joined counts the items besides the root.
	joined []int32
	// changed, when set, hears of each link that a merge adds pairs to.
	changed func(a, b int, l *link)
}

// newGraph starts from the clusters that Together makes.
func newGraph(ctx context.Context, p Problem) (*graph, error) {
	sets := disjoint.New(p.Items)
	g := &graph{Sets: sets, links: make([]map[int]*link, p.Items), first: slices.Clone(sets), canonical: slices.Clone(sets), standing: p.Standing}
	g.joined = make([]int32, p.Items)
	for _, pair := range p.Together {
		g.merge(pair.A, pair.B)
	}
	for _, pair := range p.Apart {
		if g.Root(pair.A) == g.Root(pair.B) {
			return nil, &Conflict{pair}
		}
		l := linkOf(Similarity{Pair: pair}, 0)
		l.forbidden = true
		g.connect(g.Root(pair.A), g.Root(pair.B), l)
	}
	for i, s := range p.Similarities {
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if a, b := g.Root(s.A), g.Root(s.B); a != b {
			g.connect(a, b, linkOf(s, p.Threshold))
		}
	}
	return g, nil
}

func (g *graph) connect(a, b int, l *link) {
	l.larger = 1 + max(g.joined[a], g.joined[b])
	if present := g.links[a][b]; present != nil {
		present.larger = l.larger
		if g.absorb(present, l); g.changed != nil {
			g.changed(a, b, present)
		}
		return
	}
	for _, root := range [...]int{a, b} {
		if g.links[root] == nil {
			g.links[root] = map[int]*link{}
		}
	}
	g.links[a][b], g.links[b][a] = l, l
}

// between is nil for two items of one cluster, and for clusters with no pair.
func (g *graph) between(a, b int) *link { return g.links[g.Root(a)][g.Root(b)] }

// merge moves the links of the cluster that has fewer, so that no link moves often.
func (g *graph) merge(a, b int) {
	from, into := g.Root(a), g.Root(b)
	if len(g.links[from]) > len(g.links[into]) {
		from, into = into, from
	}
	if !g.Join(from, into) {
		return
	}
	g.joined[into] += 1 + g.joined[from]
	g.first[into] = min(g.first[into], g.first[from])
	if g.outranks(g.canonical[from], g.canonical[into]) {
		g.canonical[into] = g.canonical[from]
	}
	for other, l := range g.links[from] {
		if delete(g.links[other], from); other != into {
			g.connect(into, other, l)
		}
	}
	g.links[from] = nil
}

func (g *graph) outranks(a, b int) bool {
	if g.standing == nil || g.standing[a] == g.standing[b] {
		return a < b
	}
	return g.standing[a] > g.standing[b]
}

func (g *graph) isCanonical(item int) bool { return g.canonical[g.Root(item)] == item }

func (g *graph) clusters() []int {
	firsts := make([]int, len(g.Sets))
	for item := range firsts {
		firsts[item] = g.first[g.Root(item)]
	}
	return firsts
}
