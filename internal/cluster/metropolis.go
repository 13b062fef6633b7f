package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"referent/internal/disjoint"
	"referent/internal/learn"
)

// Walk is how long Metropolis searches.
type Walk struct {
	// Visits is how often a wholly doubtful block is drawn, on average.
	Visits float64
	// Steps, when positive, bounds all draws together.
	Steps int
	Seed  uint64
}

// Metropolis improves on Greedy by Metropolis-Hastings, as in section 2.3.3 of
// the ELERFED report. A step takes a block that Greedy once had as a cluster,
// and moves it to a neighbour's cluster or a new one. A clustering is as
// probable as that each cluster is one, and that no two neighbouring clusters
// are. It returns the most probable one that it met. Clusters of more than Kept
// items stay as they are, since the judge does not see them whole.
func Metropolis(ctx context.Context, p SetProblem, start Agglomeration, walk Walk) ([]int, error) {
	c := newChain(p, start.Clusters, walk.Seed)
	regions := c.regions(start.blocks)
	visits, total := walk.Visits, 0.0
	for _, r := range regions {
		total += r.weight()
	}
	if walk.Steps > 0 {
		visits = min(visits, float64(walk.Steps)/total)
	}
	for _, r := range regions {
		var sinceBest []move
		gain := 0.0
		for range int(visits*r.weight() + c.random.Float64()) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if m, taken := c.step(r.draw(c.random)); taken {
				sinceBest = append(sinceBest, m)
				if gain += m.gain; gain > 1e-9 {
					sinceBest, gain = sinceBest[:0], 0
				}
			}
		}
		for _, m := range slices.Backward(sinceBest) {
			c.undo(m)
		}
		clear(c.answers)
	}
	return c.clusters(), nil
}

// region is blocks whose moves bear on no other region's, so that each region
// can keep its own best state.
type region struct {
	blocks [][]int
	// upTo sums the weights of the blocks.
	upTo []float64
}

func (r *region) weight() float64 { return r.upTo[len(r.upTo)-1] }

func (r *region) draw(random *rand.Rand) []int {
	return r.blocks[sort.SearchFloat64s(r.upTo, random.Float64()*r.weight())]
}

// regions weighs a block by how likely it is to be sound and yet in the wrong place.
func (c *chain) regions(blocks []block) []*region {
	joined := disjoint.New(c.Items)
	for _, s := range c.Similarities {
		if !c.of[s.A].frozen() && !c.of[s.B].frozen() {
			joined.Join(s.A, s.B)
		}
	}
	for _, pair := range c.Together {
		joined.Join(pair.A, pair.B)
	}
	var regions []*region
	byRoot := map[int]*region{}
	for _, b := range blocks {
		if c.of[b.items[0]].frozen() {
			continue
		}
		weight, root := learn.Sigmoid(b.made)*(0.01+2*learn.Sigmoid(-math.Abs(b.ended))), joined.Root(b.items[0])
		r := byRoot[root]
		if r == nil {
			r = &region{}
			byRoot[root], regions = r, append(regions, r)
		} else {
			weight += r.weight()
		}
		r.blocks, r.upTo = append(r.blocks, b.items), append(r.upTo, weight)
	}
	return regions
}

// move takes a block from one cluster to another. Either may be empty without it.
type move struct {
	// before are the source and the target.
	before [2]*part
	// gain is in the log of the clustering's probability.
	gain float64
}

// step proposes a move of a block, and takes it with the probability that
// keeps the chain in balance.
func (c *chain) step(block []int) (move, bool) {
	source := c.of[block[0]]
	if slices.ContainsFunc(block, func(item int) bool { return c.of[item] != source }) {
		return move{}, false
	}
	rest := c.newPart(slices.DeleteFunc(slices.Clone(source.Sample), func(item int) bool { return slices.Contains(block, item) }))
	anchors, total := c.anchors(block)
	target, left := &part{}, c.random.Float64()*total
	for _, a := range anchors {
		if left -= a.value; left < 0 {
			target = c.of[a.item]
			break
		}
	}
	if target == source || target.Size+rest.Size == 0 || target.Size+len(block) > c.Kept || !c.admits(target, block) {
		return move{}, false
	}
	// The anchors depend on the block alone, so their total cancels.
	chance := func(p, holder *part) (sum float64) {
		if p.Size == 0 {
			return aloneWeight
		}
		for _, a := range anchors {
			if c.of[a.item] == holder {
				sum += a.value
			}
		}
		return sum
	}
	hastings := math.Log(chance(rest, source) / chance(target, target))
	m, grown := move{before: [2]*part{source, target}}, c.newPart(slices.Concat(target.Sample, block))
	m.gain = -c.logProbability(source, target)
	c.place(rest, grown)
	m.gain += c.logProbability(rest, grown)
	if math.Log(c.random.Float64()) >= m.gain+hastings {
		c.undo(m)
		return move{}, false
	}
	return m, true
}

func (c *chain) undo(m move) { c.place(m.before[:]...) }

// aloneWeight is that of proposing a new cluster, beside the weights of anchors.
const aloneWeight = 0.5

// anchors are the neighbours outside a block, weighted by their similarity as log-odds.
func (c *chain) anchors(block []int) (anchors []edge, total float64) {
	total = aloneWeight
	for _, item := range block {
		for _, n := range c.neighbours[item] {
			if !slices.Contains(block, n.item) {
				weight := math.Sqrt(learn.Sigmoid(n.value)) / float64(len(block))
				anchors, total = append(anchors, edge{n.item, weight}), total+weight
			}
		}
	}
	return anchors, total
}
