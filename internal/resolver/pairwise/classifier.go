package pairwise

import (
	"errors"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
	"referent/internal/learn/svm"
	"referent/internal/resolver/feature"
)

// Classifier is what a Trainer made. It has one model, and is safe for
// concurrent use.
type Classifier struct {
	Spec    Spec          `json:"spec"`
	Tree    *learn.Tree   `json:"tree,omitempty"`
	Linear  *learn.Linear `json:"linear,omitempty"`
	Machine *svm.Model    `json:"svm,omitempty"`
}

// Check reports whether a classifier that was read from a file can be used.
func (c *Classifier) Check() error {
	if c == nil || c.Tree == nil && c.Machine == nil && (c.Linear == nil || c.Linear.Classes() != 1) {
		return errors.New("a classifier of pairs is missing")
	}
	if c.Machine != nil && c.Machine.Kernel != c.Spec.Kernel.WithDefaults() {
		return errors.New("an SVM's kernel is not that of its recipe")
	}
	return c.Spec.CheckFor(Learners)
}

// Judge returns a function that gives the probability that a pair corefers. The
// function is not for concurrent use.
func (c *Classifier) Judge() func(feature.Pair) float64 {
	d := describerFor(c.Spec)
	var features learn.Features
	return func(p feature.Pair) float64 {
		switch {
		case c.Tree != nil:
			return c.Tree.Probability(d.row(p))
		case c.Machine != nil:
			return c.Machine.Probability(d.instance(p))
		}
		features.Reset()
		features.AddRow(d.row(p), 0)
		complete(&features, c.Spec)
		return learn.Softmax([]float32{c.Linear.Score(features), 0})[0]
	}
}

// complete adds the conjunctions and the bias to the features of a row.
func complete(features *learn.Features, spec Spec) {
	features.Conjoin(spec.Conjunctions)
	features.Add("bias")
}

type describer struct {
	extractors []feature.Extractor
	cells      learn.Row
}

func describerFor(spec Spec) *describer {
	d := &describer{}
	for _, name := range spec.Extractors {
		d.extractors = append(d.extractors, feature.Extractors[name])
	}
	return d
}

// row holds until the next call.
func (d *describer) row(p feature.Pair) learn.Row {
	d.cells = d.cells[:0]
	for _, e := range d.extractors {
		if e.Pair != nil {
			e.Pair(p, &d.cells)
		}
	}
	return d.cells
}

func (d *describer) instance(p feature.Pair) kernel.Instance {
	x := kernel.Instance{Vector: kernel.VectorOf(d.row(p))}
	for _, e := range d.extractors {
		if e.Tree != nil {
			x.Trees = append(x.Trees, e.Tree(p))
		}
		if e.Sequences != nil {
			x.Sequences = append(x.Sequences, e.Sequences(p)...)
		}
	}
	return x
}
