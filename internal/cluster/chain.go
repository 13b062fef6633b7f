package cluster

import (
	"math"
	"math/rand/v2"
	"slices"

	"referent/internal/learn"
)

// chain is the state of Metropolis.
type chain struct {
	SetProblem
	of         []*part
	neighbours [][]edge
	apart      map[int][]int
	distinct   []bool
	random     *rand.Rand
	// answers are the judge's, by the signatures of the sets.
	answers map[[2]uint64]float64
}

// part is a cluster. A move replaces it and never changes it.
type part struct {
	Set
	signature uint64
}

func (p *part) frozen() bool { return p.Size > len(p.Sample) }

type edge struct {
	item  int
	value float64
}

func newChain(p SetProblem, clusters []int, seed uint64) *chain {
	c := &chain{
		SetProblem: p, of: make([]*part, p.Items), neighbours: make([][]edge, p.Items), apart: map[int][]int{},
		distinct: make([]bool, p.Items), random: rand.New(rand.NewPCG(seed, 0)), answers: map[[2]uint64]float64{},
	}
	for _, items := range Members(clusters) {
		whole := c.newPart(items)
		for _, item := range items {
			c.of[item] = whole
		}
	}
	for _, s := range p.Similarities {
		c.neighbours[s.A] = append(c.neighbours[s.A], edge{s.B, s.Value})
		c.neighbours[s.B] = append(c.neighbours[s.B], edge{s.A, s.Value})
	}
	for _, pair := range p.Apart {
		c.apart[pair.A], c.apart[pair.B] = append(c.apart[pair.A], pair.B), append(c.apart[pair.B], pair.A)
	}
	for _, item := range p.Distinct {
		c.distinct[item] = true
	}
	return c
}

// Members lists the items of each cluster, given the first item of each item's cluster.
func Members(clusters []int) [][]int {
	members := make([][]int, len(clusters))
	for item, first := range clusters {
		members[first] = append(members[first], item)
	}
	return slices.DeleteFunc(members, func(items []int) bool { return items == nil })
}

func (c *chain) newPart(items []int) *part {
	p := &part{Set: SetOf(items, c.Kept)}
	for _, item := range items {
		p.signature += scramble(item)
	}
	return p
}

func (c *chain) place(parts ...*part) {
	for _, p := range parts {
		for _, item := range p.Sample {
			c.of[item] = p
		}
	}
}

func (c *chain) admits(target *part, block []int) bool {
	isDistinct := func(item int) bool { return c.distinct[item] }
	if slices.ContainsFunc(block, isDistinct) && slices.ContainsFunc(target.Sample, isDistinct) {
		return false
	}
	return !slices.ContainsFunc(block, func(item int) bool {
		return slices.ContainsFunc(c.apart[item], func(other int) bool { return c.of[other] == target })
	})
}

// logProbability sums the factors that two of the present clusters take part in.
func (c *chain) logProbability(a, b *part) float64 { return c.factors(a, nil) + c.factors(b, a) }

// factor is the log of a probability, which counts only below one half. If the
// faint chances of a join counted, clusters would merge just to be rid of neighbours.
func factor(logOdds float64) float64 { return min(learn.LogSigmoid(logOdds)+math.Ln2, 0) }

func (c *chain) factors(p, counted *part) (sum float64) {
	if p.Size > 1 {
		sum = c.remembered(p.signature, 0, func() float64 { return factor(c.Judge.Within(p.Set) - c.Threshold) })
	}
	var others []*part
	var strongest []float64
	for _, item := range p.Sample {
		for _, n := range c.neighbours[item] {
			other := c.of[n.item]
			if other == p || other == counted {
				continue
			}
			if at := slices.Index(others, other); at >= 0 {
				strongest[at] = max(strongest[at], n.value)
			} else {
				others, strongest = append(others, other), append(strongest, n.value)
			}
		}
	}
	for i, other := range others {
		sum += c.remembered(p.signature, other.signature, func() float64 {
			return factor(c.Threshold - c.Judge.Between(p.Set, other.Set, strongest[i]))
		})
	}
	return sum
}

func (c *chain) remembered(a, b uint64, ask func() float64) float64 {
	const most = 1 << 20
	key := [2]uint64{min(a, b), max(a, b)}
	answer, known := c.answers[key]
	if !known {
		if len(c.answers) == most {
			clear(c.answers)
		}
		answer = ask()
		c.answers[key] = answer
	}
	return answer
}

func (c *chain) clusters() []int {
	clusters, firsts := make([]int, c.Items), map[*part]int{}
	for item, p := range c.of {
		if _, seen := firsts[p]; !seen {
			firsts[p] = item
		}
		clusters[item] = firsts[p]
	}
	return clusters
}
