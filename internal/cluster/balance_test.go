package cluster

import (
	"fmt"
	"math"
	"testing"

	"referent/internal/learn"
)

// sumJudge has an arbitrary answer for each set.
type sumJudge struct{}

func total(s Set) (sum float64) {
	for _, item := range s.Sample {
		sum += float64(item*item + 1)
	}
	return sum
}

func (sumJudge) Between(a, b Set, _ float64) float64 { return math.Sin(total(a)*total(b)) + 0.5 }
func (sumJudge) Within(s Set) float64                { return math.Cos(total(s)) - 1 }

func TestTheChainVisitsEachClusteringByItsProbability(t *testing.T) {
	const items, steps = 4, 150_000
	p := SetProblem{Problem: Problem{Items: items}, Judge: sumJudge{}, Kept: items}
	for b := range items {
		for a := range b {
			p.Similarities = append(p.Similarities, Similarity{Pair{a, b}, float64(3*a - 2*b)})
		}
	}
	c, visits, weights := newChain(p, []int{0, 1, 2, 3}, 1), map[string]float64{}, map[string]float64{}
	blocks := [][]int{{0}, {1}, {2}, {3}, {0, 1}, {1, 2, 3}}
	all := 0.0
	for step := range steps {
		c.step(blocks[step%len(blocks)])
		name := fmt.Sprint(c.clusters())
		if visits[name]++; visits[name] > 1 {
			continue
		}
		members := Members(c.clusters())
		weights[name] = 1
		for i, a := range members {
			if len(a) > 1 {
				weights[name] *= min(0.5, learn.Sigmoid(p.Judge.Within(SetOf(a, items)))) * 2
			}
			for _, b := range members[:i] {
				weights[name] *= min(0.5, learn.Sigmoid(-p.Judge.Between(SetOf(a, items), SetOf(b, items), 0))) * 2
			}
		}
		all += weights[name]
	}
	if len(visits) != 15 {
		t.Fatalf("it met %d of the 15 clusterings", len(visits))
	}
	for name, weight := range weights {
		if got, want := visits[name]/steps, weight/all; math.Abs(got-want) > 0.01 {
			t.Errorf("%s has %.3f of the visits, want %.3f", name, got, want)
		}
	}
}
