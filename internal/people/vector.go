package people

import (
	"maps"
	"math"
	"slices"
)

// vector has length 1, or no terms. They are in order, so that sums come out the same each time.
type vector []weighted

type weighted struct {
	key    string
	weight float64
}

func vectorOf(weights map[string]float64) vector {
	v, squares := make(vector, 0, len(weights)), 0.0
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		if weight := weights[key]; weight > 0 {
			v, squares = append(v, weighted{key, weight}), squares+weight*weight
		}
	}
	for i := range v {
		v[i].weight /= math.Sqrt(squares)
	}
	return v
}

// pairAt is the place of the pair a < b in a list of all pairs.
func pairAt(a, b int) int { return b*(b-1)/2 + a }

// addCosines adds the cosine of each pair of vectors, times scale, to sums at pairAt.
func addCosines(sums []float64, scale float64, vectors []vector) {
	type holder struct {
		page   int
		weight float64
	}
	holders := map[string][]holder{}
	for b, v := range vectors {
		row := sums[pairAt(0, b):]
		for _, w := range v {
			for _, a := range holders[w.key] {
				row[a.page] += scale * a.weight * w.weight
			}
			holders[w.key] = append(holders[w.key], holder{b, w.weight})
		}
	}
}
