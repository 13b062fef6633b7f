package wordnet

import (
	"fmt"
	"io/fs"
	"math"
	"strconv"

	"referent/internal/knowledge/taxonomy"
)

// Correlate returns Pearson's correlation of each measure, at the best pair of senses, with people's judgements.
// Each line of the file has two nouns and a number. An unknown noun is like nothing.
func (t *Table) Correlate(folder fs.FS, name string) (correlations taxonomy.Scores, err error) {
	var judged []float64
	var measured [len(correlations)][]float64
	_, err = eachLine(folder, name, func(fields []string) error {
		judgement, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		if err != nil || len(fields) != 3 {
			return fmt.Errorf("it needs two nouns and a number, not %q", fields)
		}
		best, _ := t.Noun(fields[0]).Similarity(t.Noun(fields[1]))
		for m, score := range best {
			measured[m] = append(measured[m], score)
		}
		judged = append(judged, judgement)
		return nil
	})
	for m := range correlations {
		correlations[m] = pearson(measured[m], judged)
	}
	return correlations, err
}

func pearson(xs, ys []float64) float64 {
	var x, y, xx, yy, xy float64
	for i := range xs {
		x, y, xx, yy, xy = x+xs[i], y+ys[i], xx+xs[i]*xs[i], yy+ys[i]*ys[i], xy+xs[i]*ys[i]
	}
	n := float64(len(xs))
	return (n*xy - x*y) / math.Sqrt((n*xx-x*x)*(n*yy-y*y))
}
