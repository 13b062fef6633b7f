package comparison

import (
	"referent/internal/resolver"
	"referent/internal/score"
)

// result is a system's counts for each dev document, of one kind or the other.
type result struct {
	tallies []resolver.Tally
	counts  []score.Counts
	task    task
}

func (r result) documents() []int {
	all := make([]int, max(len(r.tallies), len(r.counts)))
	for i := range all {
		all[i] = i
	}
	return all
}

func (r result) row() Row { return r.rowOver(r.documents()) }

func (r result) rowOver(documents []int) (row Row) {
	if r.counts != nil {
		var sum score.Counts
		for _, i := range documents {
			sum.Add(r.counts[i])
		}
		scores := sum.Result()
		switch r.task {
		case averagedChains:
			for _, m := range []score.Metric{scores.MUC, scores.BCubed, scores.CEAFe} {
				row.Recall, row.Precision, row.F1 = row.Recall+m.Recall/3, row.Precision+m.Precision/3, row.F1+m.F1/3
			}
		case goldChains:
			row.Metric, row.CoNLL = scores.BCubed, &scores.CoNLL
		default:
			row.Metric, row.CoNLL = scores.MUC, &scores.CoNLL
		}
		return row
	}
	var sum resolver.Tally
	for _, i := range documents {
		sum.Add(r.tallies[i])
	}
	right := float64(sum.Right)
	row.Precision, row.Recall = right/float64(max(sum.Made, 1)), right/float64(max(sum.Wanted, 1))
	row.F1 = 2 * right / float64(max(sum.Made+sum.Wanted, 1))
	return row
}

// Gain is a row's F1 less that of its table's first row.
type Gain struct {
	F1 float64 `json:"f1"`
	// Interval comes from drawing the dev documents again, the same for both
	// rows. It says nothing of chance in training.
	score.Interval
}

func gainOver(first, other result) *Gain {
	gain := func(documents []int) float64 { return other.rowOver(documents).F1 - first.rowOver(documents).F1 }
	all := first.documents()
	return &Gain{gain(all), score.Sampling{Samples: 2000, Seed: 1}.IntervalOf(len(all), gain)}
}
