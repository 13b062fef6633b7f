package people

import (
	"context"
	"math"

	"referent/internal/cluster"
)

// ContextSettings are all that the method "context" learns from labelled pages.
type ContextSettings struct {
	// Reach is the distance from the name, in words, over which a word's weight falls to 1/e.
	Reach float64 `json:"reach"`
	// Floor is the weight of a word that is far from the name, beside 1 for the nearest.
	Floor float64 `json:"floor"`
	// Markup is the weight of each of title, bold text and links, beside 1 for the text.
	Markup float64 `json:"markup"`
	// Threshold is the likeness that two groups need to be joined.
	Threshold float64 `json:"threshold"`
}

func byContext(ctx context.Context, m *Model, p *problem) ([]int, error) {
	const step = 1.5
	return p.gather(ctx, likenesses(p.readings, m.Context), m.Context.Threshold*math.Pow(step, float64(p.strictness)))
}

func (p *problem) gather(ctx context.Context, likenesses []cluster.Similarity, threshold float64) ([]int, error) {
	pairs := p.known
	pairs.Similarities, pairs.Threshold = likenesses, threshold
	return cluster.Agglomerative(ctx, pairs, cluster.Gathering)
}

// likenesses compares every two pages, in the order of pairAt.
func likenesses(readings []*reading, settings ContextSettings) []cluster.Similarity {
	sums := make([]float64, pairAt(0, len(readings)))
	compare := func(scale float64, weigh func(*reading) map[string]float64) {
		vectors := make([]vector, len(readings))
		for i, r := range readings {
			vectors[i] = vectorOf(weigh(r))
		}
		addCosines(sums, scale, vectors)
	}
	compare(1, settings.weigh)
	compare(settings.Markup, func(r *reading) map[string]float64 { return rarities(r.title) })
	compare(settings.Markup, func(r *reading) map[string]float64 { return rarities(r.bold) })
	compare(settings.Markup, func(r *reading) map[string]float64 {
		sites := map[string]float64{}
		for _, site := range r.sites {
			sites[site] = 1
		}
		return sites
	})
	pairs := make([]cluster.Similarity, 0, len(sums))
	for b := range readings {
		for a := range b {
			value := sums[pairAt(a, b)] * byMiddles(readings[a].middle, readings[b].middle)
			pairs = append(pairs, cluster.Similarity{Pair: cluster.Pair{A: a, B: b}, Value: value})
		}
	}
	return pairs
}

// weigh favours words that are rare, repeated and near the name.
func (s ContextSettings) weigh(r *reading) map[string]float64 {
	weights := map[string]float64{}
	for _, t := range r.terms {
		if t.says() {
			weights[t.key] += s.Floor + (1-s.Floor)*math.Exp(-float64(t.distance)/s.Reach)
		}
	}
	for key, count := range weights {
		weights[key] = math.Log1p(count) * rarity(key)
	}
	return weights
}

func rarities(terms []term) map[string]float64 {
	weights := map[string]float64{}
	for _, t := range terms {
		if t.says() {
			weights[t.key] = rarity(t.key)
		}
	}
	return weights
}

// byMiddles scales a likeness. Initials that differ do not forbid a join, as a nickname or a slip can give one.
func byMiddles(a, b rune) float64 {
	switch {
	case a == 0 || b == 0:
		return 1
	case a == b:
		return 2
	}
	return 0.2
}
