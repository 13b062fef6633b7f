package kernel

import (
	"fmt"

	"referent/internal/learn"
)

// Vector is a sparse vector, with each feature at most once.
type Vector struct {
	Features learn.Features `json:"features"`
	Values   []float32      `json:"values"`
}

// VectorOf gives each category a feature of its own, except the value 0, which
// the others' absence implies. A count is both a category, by learn.Bucket, and
// a number from 0 to 1 that stops growing at 100.
func VectorOf(row learn.Row) Vector {
	const greatest = 100
	v := Vector{make(learn.Features, 0, len(row)+4), make([]float32, 0, len(row)+4)}
	for _, cell := range row {
		if cell.Value == 0 {
			continue
		}
		v.Features.AddRow(learn.Row{cell}, 0)
		v.Values = append(v.Values, 1)
		if cell.Ordered {
			v.Features.Add("count", cell.Name)
			v.Values = append(v.Values, float32(min(cell.Value, greatest))/greatest)
		}
	}
	return v
}

// scale normalises the polynomial kernel of degree 1.
func (v Vector) scale() float32 {
	self := float32(1)
	for _, value := range v.Values {
		self += value * value
	}
	return float32(scale(float64(self)))
}

// vectors compares a vector with many, of which the equal ones count once.
type vectors struct {
	degree int
	// distinct numbers the vectors, and scales goes by those numbers.
	distinct []int32
	scales   []float32
	holding  map[uint32][]entry
}

type entry struct {
	vector int32
	value  float32
}

func newVectors(all []Vector, degree int) *vectors {
	s, numbers := &vectors{degree: degree, holding: map[uint32][]entry{}}, map[string]int32{}
	for _, v := range all {
		key := fmt.Sprint(v)
		number, known := numbers[key]
		if !known {
			number = int32(len(numbers))
			numbers[key], s.scales = number, append(s.scales, v.scale())
			for i, feature := range v.Features {
				s.holding[feature] = append(s.holding[feature], entry{number, v.Values[i]})
			}
		}
		s.distinct = append(s.distinct, number)
	}
	return s
}

// setRow sets the normalised polynomial kernel of equation 5.1, with c = 1,
// between query and each vector. It overwrites scratch.
func (s *vectors) setRow(query Vector, row, scratch []float32) {
	products := scratch[:len(s.scales)]
	clear(products)
	for i, feature := range query.Features {
		value := query.Values[i]
		for _, e := range s.holding[feature] {
			products[e.vector] += value * e.value
		}
	}
	own := query.scale()
	for i, product := range products {
		base := (1 + product) * own * s.scales[i]
		power := base
		for range s.degree - 1 {
			power *= base
		}
		products[i] = power
	}
	for i, number := range s.distinct {
		row[i] = products[number]
	}
}
