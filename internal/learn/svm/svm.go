// Package svm is a support vector machine that answers yes or no.
package svm

import (
	"encoding/json"
	"errors"
	"math"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
)

// Example is an instance with its answer.
type Example struct {
	kernel.Instance
	Yes bool
}

// Model is a trained machine. It is safe for concurrent use.
type Model struct {
	stored
	sum func(kernel.Instance) float64
}

type stored struct {
	Kernel  kernel.Spec       `json:"kernel"`
	Support []kernel.Instance `json:"support"`
	Weights []float32         `json:"weights"`
	Bias    float64           `json:"bias"`
	// Slope turns a margin into log odds.
	Slope float64 `json:"slope"`
}

// UnmarshalJSON reads a model and indexes its support vectors.
func (m *Model) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &m.stored); err != nil {
		return err
	}
	if len(m.Weights) != len(m.Support) {
		return errors.New("its support vectors do not match their weights")
	}
	return m.index()
}

func (m *Model) index() error {
	bank, err := kernel.NewBank(m.Kernel, m.Support)
	if err == nil {
		m.sum = bank.Weighted(m.Weights)
	}
	return err
}

// Margin is positive for a yes.
func (m *Model) Margin(x kernel.Instance) float64 { return m.sum(x) + m.Bias }

// Probability is above one half just when the margin is positive.
func (m *Model) Probability(x kernel.Instance) float64 { return logistic(m.Slope * m.Margin(x)) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Train learns a soft-margin machine, in which cost is the price of an error.
// Its time grows with the square of the number of distinct examples.
func Train(session learn.Session, spec kernel.Spec, cost float64, examples []Example) (*Model, error) {
	s, err := newSolver(spec, cost, examples)
	if err != nil {
		return nil, err
	}
	if err := s.solve(session); err != nil {
		return nil, err
	}
	m := &Model{stored: stored{Kernel: spec.WithDefaults(), Bias: s.bias()}}
	for i, p := range s.points {
		if p.weight != 0 {
			m.Support, m.Weights = append(m.Support, s.instances[i]), append(m.Weights, float32(p.weight))
		}
	}
	m.Slope = s.slope(m.Bias)
	return m, m.index()
}

// slope fits Platt's sigmoid to the training margins, without his intercept,
// which would move the decision.
func (s *solver) slope(bias float64) float64 {
	low, high := 0.5, 10.0
	for range 20 {
		middle, gradient := (low+high)/2, 0.0
		for _, p := range s.points {
			margin := p.sign * (p.sign - p.residual + bias)
			gradient += (p.most - p.least) * margin * logistic(-middle*margin)
		}
		if gradient > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
