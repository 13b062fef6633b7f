package pairwise

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"referent/internal/learn"
	"referent/internal/learn/svm"
	"referent/internal/resolver/feature"
)

// Trainer takes pairs one at a time, and then learns a Classifier.
type Trainer interface {
	Add(p feature.Pair, corefer bool)
	Train(learn.Session) (*Classifier, error)
}

// NewTrainer returns the trainer for a spec that has passed CheckFor. The seed
// settles which pairs it samples.
func NewTrainer(spec Spec, seed uint64) Trainer {
	d := describerFor(spec)
	switch spec.Learner {
	case SVM:
		return &svmTrainer{spec, d, newSample[svm.Example](cmp.Or(spec.Sample, usualForSVM), seed)}
	case MaxEnt:
		return &maxEntTrainer{spec, d, newSample[answered[learn.Features]](cmp.Or(spec.Sample, usualForMaxEnt), seed)}
	}
	return &treeTrainer{spec: spec, describer: d, sample: newSample[answered[learn.Row]](spec.Sample, seed)}
}

// sample keeps each of a stream of items with the same chance.
type sample[T any] struct {
	kept       []T
	size, seen int
	random     *rand.Rand
}

func newSample[T any](size int, seed uint64) sample[T] {
	return sample[T]{size: size, random: rand.New(rand.NewPCG(seed, 0))}
}

// offer builds the item only if it is kept.
func (s *sample[T]) offer(build func() T) {
	s.seen++
	if len(s.kept) < s.size {
		s.kept = append(s.kept, build())
	} else if place := s.random.IntN(s.seen); place < s.size {
		s.kept[place] = build()
	}
}

type answered[T any] struct {
	instance T
	yes      bool
}

type treeTrainer struct {
	spec Spec
	*describer
	sample[answered[learn.Row]]
	learner learn.C45
}

func (t *treeTrainer) Add(p feature.Pair, corefer bool) {
	if t.size == 0 { // The learner keeps equal rows once, so it needs no sample.
		t.learner.Add(t.row(p), corefer)
		return
	}
	t.offer(func() answered[learn.Row] { return answered[learn.Row]{slices.Clone(t.row(p)), corefer} })
}

func (t *treeTrainer) Train(learn.Session) (*Classifier, error) {
	for _, a := range t.kept {
		t.learner.Add(a.instance, a.yes)
	}
	return &Classifier{Spec: t.spec, Tree: t.learner.Tree()}, nil
}

type maxEntTrainer struct {
	spec Spec
	*describer
	sample[answered[learn.Features]]
}

func (t *maxEntTrainer) Add(p feature.Pair, corefer bool) {
	t.offer(func() answered[learn.Features] {
		row := t.row(p)
		features := make(learn.Features, 0, len(row))
		features.AddRow(row, 0)
		return answered[learn.Features]{features, corefer}
	})
}

func (t *maxEntTrainer) Train(session learn.Session) (*Classifier, error) {
	const rate, caution, epochs, leastVisits, floor = 0.05, 1, 3, 20_000, 0.005
	learner := learn.NewMaxEnt(rate, caution)
	// The second option, "no", has no features.
	options := make(learn.Options, 2)
	err := learn.Schedule{Session: session, Epochs: epochs}.AtLeast(leastVisits, len(t.kept)).Run(len(t.kept), func(step learn.Step) {
		a := t.kept[step.Instance]
		options[0] = append(options[0][:0], a.instance...)
		complete(&options[0], t.spec)
		learner.Learn(options, options.Scores(learner), func(option int) bool { return a.yes == (option == 0) })
	})
	return &Classifier{Spec: t.spec, Linear: learner.Model(floor)}, err
}

type svmTrainer struct {
	spec Spec
	*describer
	sample[svm.Example]
}

func (t *svmTrainer) Add(p feature.Pair, corefer bool) {
	t.offer(func() svm.Example { return svm.Example{Instance: t.instance(p), Yes: corefer} })
}

func (t *svmTrainer) Train(session learn.Session) (*Classifier, error) {
	machine, err := svm.Train(session, t.spec.Kernel, cmp.Or(t.spec.Cost, 1), t.kept)
	return &Classifier{Spec: t.spec, Machine: machine}, err
}
