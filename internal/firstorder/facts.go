// Package firstorder is the discriminative model of section 2.3 of the ELERFED
// report. It takes facts about pairs of items, quantifies them over sets, learns
// by maximum entropy which sets are one thing, and clusters with that. It knows
// nothing of what the items are.
package firstorder

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Fact is something that may hold of a pair of items.
type Fact uint8

const maxFacts = 256

// Facts are those that hold of one pair.
type Facts [maxFacts / 64]uint64

// Set notes a fact, if it holds.
func (f *Facts) Set(fact Fact, holds bool) {
	if holds {
		f[fact/64] |= 1 << (fact % 64)
	}
}

// Has reports whether a fact holds.
func (f *Facts) Has(fact Fact) bool { return f[fact/64]>>(fact%64)&1 != 0 }

// Grade notes each step of a scale that a value reaches.
func (f *Facts) Grade(scale Scale, value float64) {
	for i, step := range scale.steps {
		f.Set(scale.first+Fact(i), value >= step)
	}
}

func (f *Facts) all() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for i, word := range f {
			for ; word != 0; word &= word - 1 {
				if !yield(Fact(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Scale turns a number into facts.
type Scale struct {
	first Fact
	steps []float64
}

// Vocabulary is the facts of one task. A model stores its weights by their
// names, so a fact may be added, but a name must keep its meaning.
type Vocabulary struct {
	names []string
	// leading facts are also weighed together with each other fact.
	leading []Fact
}

// Fact adds a fact.
func (v *Vocabulary) Fact(name string) Fact {
	if len(v.names) == maxFacts || slices.Contains(v.names, name) {
		panic("firstorder: a fact too many, or a repeated one: " + name)
	}
	v.names = append(v.names, name)
	return Fact(len(v.names) - 1)
}

// Leading adds a fact that changes what the others mean.
func (v *Vocabulary) Leading(name string) Fact {
	fact := v.Fact(name)
	v.leading = append(v.leading, fact)
	return fact
}

// Scale adds a fact for each step that a number may reach.
func (v *Vocabulary) Scale(name string, steps ...float64) Scale {
	scale := Scale{Fact(len(v.names)), steps}
	for _, step := range steps {
		v.Fact(fmt.Sprintf("%s≥%g", name, step))
	}
	return scale
}

// Extend returns a vocabulary that starts with the facts of v.
func (v *Vocabulary) Extend() *Vocabulary {
	return &Vocabulary{slices.Clone(v.names), slices.Clone(v.leading)}
}
