package kernel

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Instance is what a kernel compares. All instances of one task have as many
// trees and as many sequences, and each is compared with its counterpart.
type Instance struct {
	Vector    Vector     `json:"vector"`
	Trees     []Tree     `json:"trees,omitempty"`
	Sequences [][]string `json:"sequences,omitempty"`
}

// Combination is how the kernel over trees, TK, meets that over vectors, PK.
// The mean of the kernels over sequences is added to either.
type Combination string

const (
	// Product is TK·PK + PK: equation 5.8.
	Product Combination = "product"
	// Sum is TK + PK.
	Sum Combination = "sum"
)

// Spec is a kernel over instances. A field that is left out has its default.
type Spec struct {
	// Degree is that of the polynomial.
	Degree      int         `json:"degree,omitempty"`
	Trees       Fragments   `json:"trees,omitempty"`
	Combination Combination `json:"combination,omitempty"`
	// Lambda makes long sequences and large fragments count less, and Mu deep
	// partial trees.
	Lambda float64 `json:"lambda,omitempty"`
	Mu     float64 `json:"mu,omitempty"`
}

// WithDefaults fills in what s leaves out.
func (s Spec) WithDefaults() Spec {
	return Spec{cmp.Or(s.Degree, 2), cmp.Or(s.Trees, SubsetTrees), cmp.Or(s.Combination, Product), cmp.Or(s.Lambda, 0.4), cmp.Or(s.Mu, 0.4)}
}

// Bank compares an instance with many. It is safe for concurrent use.
type Bank struct {
	combination Combination
	vectors     *vectors
	trees       []*trees
	sequences   []*sequences
	scratches   sync.Pool
}

type scratch struct {
	row, spare []float32
	wide       []float64
}

// NewBank indexes instances, which must not change afterwards.
func NewBank(spec Spec, instances []Instance) (*Bank, error) {
	spec = spec.WithDefaults()
	var first Instance
	if len(instances) > 0 {
		first = instances[0]
	}
	var flat []Vector
	treeSlots, sequenceSlots := make([][]*Tree, len(first.Trees)), make([][][]string, len(first.Sequences))
	for _, x := range instances {
		if len(x.Trees) != len(first.Trees) || len(x.Sequences) != len(first.Sequences) || len(x.Vector.Features) != len(x.Vector.Values) {
			return nil, errors.New("its instances differ in shape")
		}
		flat = append(flat, x.Vector)
		for slot := range x.Trees {
			treeSlots[slot] = append(treeSlots[slot], &x.Trees[slot])
		}
		for slot, sequence := range x.Sequences {
			sequenceSlots[slot] = append(sequenceSlots[slot], sequence)
		}
	}
	b := &Bank{combination: spec.Combination, vectors: newVectors(flat, spec.Degree)}
	for _, slot := range treeSlots {
		b.trees = append(b.trees, newTrees(spec, slot))
	}
	for _, slot := range sequenceSlots {
		b.sequences = append(b.sequences, newSequences(slot, spec.Lambda, 1/float64(len(sequenceSlots))))
	}
	size := len(instances)
	b.scratches.New = func() any { return &scratch{make([]float32, size), make([]float32, size), make([]float64, size)} }
	return b, nil
}

// Row sets the kernel between x and each instance.
func (b *Bank) Row(x Instance, row []float32) {
	s := b.scratches.Get().(*scratch)
	defer b.scratches.Put(s)
	b.setComposite(x, row, s)
	for slot := range min(len(b.sequences), len(x.Sequences)) {
		b.sequences[slot].addRow(x.Sequences[slot], row)
	}
}

func (b *Bank) setComposite(x Instance, row []float32, s *scratch) {
	b.vectors.setRow(x.Vector, row, s.spare)
	if len(b.trees) == 0 {
		return
	}
	clear(s.spare)
	for slot := range min(len(b.trees), len(x.Trees)) {
		b.trees[slot].addRow(&x.Trees[slot], s.spare, s.wide)
	}
	multiplies := b.combination == Product
	for i, tk := range s.spare {
		if multiplies {
			tk *= row[i]
		}
		row[i] += tk
	}
}

// Weighted returns the function that sums a Row, with a weight for each instance.
func (b *Bank) Weighted(weights []float32) func(Instance) float64 {
	// A sequence's share stands alone in the sum, and the same one comes in many pairs.
	type key struct {
		slot  int
		words string
	}
	shares, _ := lru.New[key, float64](1 << 12) // It fails only for a size below 1.
	dot := func(row []float32) (sum float64) {
		for i, weight := range weights {
			sum += float64(weight * row[i])
		}
		return sum
	}
	return func(x Instance) float64 {
		s := b.scratches.Get().(*scratch)
		defer b.scratches.Put(s)
		b.setComposite(x, s.row, s)
		sum := dot(s.row)
		for slot := range min(len(b.sequences), len(x.Sequences)) {
			k := key{slot, strings.Join(x.Sequences[slot], "\x00")}
			share, known := shares.Get(k)
			if !known {
				clear(s.row)
				b.sequences[slot].addRow(x.Sequences[slot], s.row)
				share = dot(s.row)
				shares.Add(k, share)
			}
			sum += share
		}
		return sum
	}
}

// Self is the kernel between x and itself. Each part is normalised, so it gives
// 1 unless it has no fragment at all.
func (s Spec) Self(x Instance) float64 {
	self := 1.0
	for i := range x.Trees {
		if newForest(s.WithDefaults(), &x.Trees[i]).scaleOfOnly() > 0 {
			self++
		}
	}
	for _, sequence := range x.Sequences {
		if len(sequence) > 0 {
			self += 1 / float64(len(x.Sequences))
		}
	}
	return self
}
