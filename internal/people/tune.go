package people

import (
	"context"
	"math"

	"referent/internal/score"
)

// Trial has the extended B-cubed F of one name under each of the settings that
// Tune chooses among: a row for each weighting, with the thresholds in order.
type Trial [][thresholds]float64

const thresholds = 16

func thresholdAt(step int) float64 { return math.Round(15*math.Pow(1.2, float64(step))) / 1000 }

func weightings() (all []ContextSettings) {
	for _, reach := range []float64{30, 15, 60} {
		for _, floor := range []float64{0.15, 0.05} {
			for _, markup := range []float64{0.15, 0} {
				all = append(all, ContextSettings{Reach: reach, Floor: floor, Markup: markup})
			}
		}
	}
	return all
}

// Try sorts the pages under all settings.
func (l Labelled) Try(ctx context.Context) (Trial, error) {
	p, err := prepare(ctx, l.Question())
	if err != nil {
		return nil, err
	}
	key := l.keyOf(p)
	var trial Trial
	for _, settings := range weightings() {
		var row [thresholds]float64
		pairs := likenesses(p.readings, settings)
		for step := range row {
			firsts, err := p.gather(ctx, pairs, thresholdAt(step))
			if err != nil {
				return nil, err
			}
			row[step] = score.ExtendedBCubed(key, firsts).F1
		}
		trial = append(trial, row)
	}
	return trial, nil
}

// Tune returns the settings with the best mean over names. A threshold is
// judged with its two neighbours, so that a lucky one does not win.
func Tune(trials []Trial) (best ContextSettings) {
	highest := -1.0
	for row, settings := range weightings() {
		for step := 1; step < thresholds-1; step++ {
			sum := 0.0
			for _, trial := range trials {
				sum += trial[row][step-1] + trial[row][step] + trial[row][step+1]
			}
			if sum > highest {
				highest, best, best.Threshold = sum, settings, thresholdAt(step)
			}
		}
	}
	return best
}
