package score

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
)

// bestTotal tries every assignment of the rows to the columns not in taken.
func bestTotal(weights [][]float64, taken uint) float64 {
	if len(weights) == 0 {
		return 0
	}
	best := bestTotal(weights[1:], taken)
	for column, weight := range weights[0] {
		if weight > 0 && taken&(1<<column) == 0 {
			best = max(best, weight+bestTotal(weights[1:], taken|1<<column))
		}
	}
	return best
}

func TestAssignmentIsAsGoodAsBruteForce(t *testing.T) {
	weight := rapid.OneOf(rapid.SampledFrom([]float64{0, 0, 1.0 / 3, 0.5, 2.0 / 3, 1}), rapid.Float64Range(0.01, 1))
	annotationtest.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.SliceOfN(weight, 3, 7), 3, 7).Draw(t, "weights")
		var edges []edge
		for row := range weights {
			for column, w := range weights[row] {
				if w > 0 {
					edges = append(edges, edge{row, column, w})
				}
			}
		}
		var total float64
		rows, columns := map[int]bool{}, map[int]bool{}
		for _, e := range assign(edges) {
			if rows[e.row] || columns[e.column] {
				t.Fatalf("%v reuses a row or a column", e)
			}
			rows[e.row], columns[e.column] = true, true
			total += e.weight
		}
		if want := bestTotal(weights, 0); math.Abs(total-want) > 1e-9 {
			t.Fatalf("total %v, want %v", total, want)
		}
	})
}
