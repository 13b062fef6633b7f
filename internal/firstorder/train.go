package firstorder

import (
	"context"
	"math/rand/v2"
	"slices"

	"referent/internal/cluster"
	"referent/internal/learn"
)

// Lesson is a problem with some of its answers.
type Lesson struct {
	Problem
	// Same says whether two items are one thing, and whether that is known.
	Same func(a, b int) (same, known bool)
	// Weight, when set, says how much a pair counts for, up to 1. It must not depend on the answer.
	Weight func(a, b int) float64
}

func (l *Lesson) weight(a, b int) float64 {
	if l.Weight == nil {
		return 1
	}
	return l.Weight(a, b)
}

// Training is how a model learns.
type Training struct {
	// Base, when set, is the mean of the prior, so the model leaves it only as far as the lessons demand.
	Base *Model
	// Stiffness is the precision of the prior. 0 stands for 1.
	Stiffness float64
	Seed      uint64
	// Progress, when set, hears how far training is.
	Progress func(done, total int)
}

// Untrained returns a model that adds up the log-odds given for some facts, and
// judges sets by the mean of their pairs. As a Base, it speaks for facts too rare to learn.
func Untrained(v *Vocabulary, logOdds map[Fact]float32) *Model {
	trust := Weights{"odds of the mean": 1 / perLogOdds}
	m := &Model{Pair: Weights{}, Between: trust, Within: trust, Member: trust}
	for fact, value := range logOdds {
		if slices.Contains(v.leading, fact) {
			value /= loose
		}
		m.Pair[v.names[fact]] = value
	}
	return m
}

// Beyond these numbers, instances are sampled.
const mostPairs, mostSets = 120_000, 40_000

// Train learns from lessons, of which there must be some, with one Vocabulary.
func Train(ctx context.Context, lessons []Lesson, t Training) (*Model, error) {
	base := t.Base
	if base == nil {
		base = Untrained(nil, nil)
	}
	if t.Stiffness == 0 {
		t.Stiffness = 1
	}
	done := 0
	fit := func(observations []learn.Observation, features []string, prior Weights) (Weights, error) {
		weights, err := learn.FitLogistic(ctx, observations, prior.inOrder(features), t.Stiffness)
		if err != nil {
			return nil, err
		}
		if done++; t.Progress != nil {
			t.Progress(done, 4)
		}
		return named(features, weights), nil
	}
	vocabulary, random := lessons[0].Vocabulary, rand.New(rand.NewPCG(t.Seed, 0))
	m := &Model{Threshold: base.Threshold}
	var err error
	if m.Pair, err = fit(pairInstances(lessons, random), vocabulary.pairFeatures(), base.Pair); err != nil {
		return nil, err
	}
	sets, err := m.setInstances(ctx, lessons, t.Seed)
	if err != nil {
		return nil, err
	}
	if m.Between, err = fit(sets.between, vocabulary.setFeatures(), base.Between); err != nil {
		return nil, err
	}
	if m.Within, err = fit(sets.within, vocabulary.setFeatures(), base.Within); err != nil {
		return nil, err
	}
	if m.Member, err = fit(sets.member, vocabulary.setFeatures(), base.Member); err != nil {
		return nil, err
	}
	return m, nil
}

func pairInstances(lessons []Lesson, random *rand.Rand) []learn.Observation {
	type answer struct {
		lesson *Lesson
		cluster.Pair
		same bool
	}
	var answers []answer
	for i := range lessons {
		for _, pair := range lessons[i].Candidates {
			if same, known := lessons[i].Same(pair.A, pair.B); known {
				answers = append(answers, answer{&lessons[i], pair, same})
			}
		}
	}
	random.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
	observations := make([]learn.Observation, min(len(answers), mostPairs))
	var measures []learn.Measure
	for i := range observations {
		a := answers[i]
		measures = a.lesson.Vocabulary.measurePair(measures, a.lesson.Compare(min(a.A, a.B), max(a.A, a.B)))
		observations[i] = learn.Observation{Measures: slices.Clone(measures), Yes: float64(learn.Flag(a.same)), Weight: a.lesson.weight(a.A, a.B)}
	}
	return observations
}
