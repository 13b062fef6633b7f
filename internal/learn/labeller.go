package learn

import (
	"errors"
	"slices"
)

// Labeller is a network whose outputs are classes with names.
type Labeller struct {
	Names   []string `json:"names"`
	Network *Network `json:"network"`
}

// Check reports whether a labeller that was read from a file can be used.
func (l *Labeller) Check() error {
	if l == nil || l.Network == nil || l.Network.Outputs() != len(l.Names) {
		return errors.New("a classifier is missing or does not match its network")
	}
	return nil
}

// Probabilities returns one for each of Names.
func (l *Labeller) Probabilities(in Input) []float64 {
	var part Part
	l.Network.Encode(&part, in)
	return Softmax(l.Network.Scores(new(Pass), &part))
}

// Lesson is an instance whose class is one of Classes; the corpus may not say which.
type Lesson struct {
	Input
	Classes []string
}

// FitLabeller trains a labeller for the classes of the lessons. From a base, it
// takes the hidden layer and the classes of the same name.
func FitLabeller(schedule Schedule, plan NetworkPlan, lessons []Lesson, base *Labeller) (*Labeller, error) {
	var names []string
	for _, lesson := range lessons {
		names = append(names, lesson.Classes...)
	}
	names, err := Classes(names)
	if err != nil {
		return nil, err
	}
	if base == nil {
		base = &Labeller{}
	}
	kept := make([]int, len(names))
	for i, name := range names {
		kept[i] = slices.Index(base.Names, name)
	}
	plan.Rarest = min(plan.Rarest, uint32(1+len(lessons)/500)) // In a small corpus every feature is rare.
	learner := NewNetworkLearner(plan, schedule.Seed, len(names), base.Network, kept)
	for _, lesson := range lessons {
		learner.Notice(lesson.Features)
	}
	var part Part
	var pass Pass
	err = schedule.Run(len(lessons), func(step Step) {
		lesson := lessons[step.Instance]
		learner.Begin(step)
		learner.Encode(&part, lesson.Input)
		gradients := Gradients(learner.Scores(&pass, &part), func(class int) bool { return slices.Contains(lesson.Classes, names[class]) })
		if Dot(gradients, gradients) > 0 {
			learner.Learn(&pass, gradients...)
			learner.Update(&part)
		}
	})
	if err != nil {
		return nil, err
	}
	network, err := learner.Model()
	return &Labeller{Names: names, Network: network}, err
}
