package comparison

import (
	"math/rand/v2"
	"slices"

	"referent/internal/resolver"
	"referent/internal/score"
)

// result is a system's counts for each dev document, of one kind or the other.
type result struct {
	tallies  []resolver.Tally
	counts   []score.Counts
	byBCubed bool
}

func (r result) documents() int { return max(len(r.tallies), len(r.counts)) }

func (r result) row() Row {
	next := -1
	return r.rowOver(func() int { next++; return next })
}

// rowOver sums as many documents as there are, each named by pick.
func (r result) rowOver(pick func() int) (row Row) {
	if r.counts != nil {
		var sum score.Counts
		for range r.counts {
			sum.Add(r.counts[pick()])
		}
		scores := sum.Result()
		if row.Metric, row.CoNLL = scores.MUC, &scores.CoNLL; r.byBCubed {
			row.Metric = scores.BCubed
		}
		return row
	}
	var sum resolver.Tally
	for range r.tallies {
		sum.Add(r.tallies[pick()])
	}
	right := float64(sum.Right)
	row.Precision, row.Recall = right/float64(max(sum.Made, 1)), right/float64(max(sum.Wanted, 1))
	row.F1 = 2 * right / float64(max(sum.Made+sum.Wanted, 1))
	return row
}

// Gain is a row's F1 less that of its table's first row.
type Gain struct {
	F1 float64 `json:"f1"`
	// Low and High bound 95% of the gains when the dev documents are drawn again
	// with replacement. They say nothing of chance in training.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func gainOver(first, other result) *Gain {
	const draws = 1000
	gains := make([]float64, draws)
	for draw := range gains {
		f1 := func(r result) float64 { // The same seed draws the same documents for both.
			random := rand.New(rand.NewPCG(1, uint64(draw)))
			return r.rowOver(func() int { return random.IntN(r.documents()) }).F1
		}
		gains[draw] = f1(other) - f1(first)
	}
	slices.Sort(gains)
	return &Gain{other.row().F1 - first.row().F1, gains[draws/40], gains[draws-1-draws/40]}
}
