package learn

import (
	"errors"
	"fmt"
	"slices"
)

// Classifier is a linear model whose classes have names.
type Classifier struct {
	Names   []string `json:"names"`
	Weights *Linear  `json:"weights"`
}

// Classify returns the name of the best class.
func (c *Classifier) Classify(features Features) string {
	return c.Names[Best(c.Scores(features))]
}

// Scores returns a score for each of Names.
func (c *Classifier) Scores(features Features) []float32 {
	scores := make([]float32, len(c.Names))
	c.Weights.Scores(features, scores)
	return scores
}

// Check reports whether a classifier that was read from a file can be used.
func (c *Classifier) Check() error {
	if c == nil || c.Weights == nil || c.Weights.Classes() != len(c.Names) {
		return errors.New("a classifier is missing or does not match its weights")
	}
	return nil
}

// Classes returns the distinct names in order, which numbers them.
func Classes(names []string) ([]string, error) {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) == 0 || len(names) > MaxClasses {
		return nil, fmt.Errorf("there are %d different labels to learn, and there must be from 1 to %d", len(names), MaxClasses)
	}
	return slices.Clone(names), nil
}

// Labelled is an instance with the name of its class.
type Labelled struct {
	Features Features
	Class    string
}

// Fit trains a classifier on instances that do not depend on one another.
func Fit(schedule Schedule, instances []Labelled, margin, floor float32) (*Classifier, error) {
	names := make([]string, len(instances))
	for i, instance := range instances {
		names[i] = instance.Class
	}
	names, err := Classes(names)
	if err != nil {
		return nil, err
	}
	learner, scores := NewPerceptron(len(names), margin), make([]float32, len(names))
	var features Features
	err = schedule.Run(len(instances), func(step Step) {
		instance := instances[step.Instance]
		right, _ := slices.BinarySearch(names, instance.Class)
		features = append(features[:0], instance.Features...)
		step.Drop(&features)
		learner.Scores(features, scores)
		learner.Learn(features, scores, right)
	})
	return &Classifier{Names: names, Weights: learner.Model(floor)}, err
}
