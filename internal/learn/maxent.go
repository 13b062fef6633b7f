package learn

import "math"

// MaxEnt trains a maximum entropy ranker: a Linear model with one class, whose
// scores for the options of a choice give their probabilities by Softmax. A
// yes-or-no classifier is a choice whose "no" has no features. It learns by
// AdaGrad, one choice at a time.
type MaxEnt struct {
	rate, caution float32
	index         table
	weights       []adaptiveWeight
}

type adaptiveWeight struct {
	value float32
	// squares sums the squares of the gradients so far.
	squares float32
}

// NewMaxEnt returns a learner with this first step size. The greater caution
// is, the more evidence a rare feature needs to gain weight.
func NewMaxEnt(rate, caution float32) *MaxEnt { return &MaxEnt{rate: rate, caution: caution} }

// From makes a new learner start from the weights of a ranker.
func (m *MaxEnt) From(base *Linear) *MaxEnt {
	for _, s := range base.rows.sorted() {
		m.index.insert(s.feature, uint32(len(m.weights)))
		m.weights = append(m.weights, adaptiveWeight{value: float32(base.weights[s.number].value) * base.step, squares: m.caution})
	}
	return m
}

// Score returns the score of an option under the present weights.
func (m *MaxEnt) Score(features Features) float32 {
	sum := float32(0)
	for _, i := range m.index.numbers(features, make([]uint32, 0, usualFeatures)) {
		sum += m.weights[i].value
	}
	return sum
}

// Learn raises the total probability of the right options of one choice, given
// the scores of all options. With no right option it does nothing.
func (m *MaxEnt) Learn(options []Features, scores []float32, right func(option int) bool) {
	for i, gradient := range Gradients(scores, right) {
		m.Climb(options[i], gradient)
	}
}

// Gradients returns how each score bears on the log of the total probability of
// the right options. Those that are too small to matter are 0, as all are
// when no option is right.
func Gradients(scores []float32, right func(option int) bool) []float32 {
	// Skipping smaller gradients keeps most features of hopeless options out of the model.
	const negligible = 0.003

	probabilities, gradients := Softmax(scores), make([]float32, len(scores))
	rightMass := 0.0
	for i, p := range probabilities {
		if right(i) {
			rightMass += p
		}
	}
	if rightMass == 0 {
		return gradients
	}
	for i, p := range probabilities {
		gradient := -p
		if right(i) {
			gradient += p / rightMass
		}
		if math.Abs(gradient) > negligible {
			gradients[i] = float32(gradient)
		}
	}
	return gradients
}

// Climb takes one step for an option, given one of Gradients.
func (m *MaxEnt) Climb(features Features, gradient float32) {
	if gradient == 0 {
		return
	}
	for _, feature := range features {
		i, found := m.index.find(feature)
		if !found {
			i = uint32(len(m.weights))
			m.index.insert(feature, i)
			m.weights = append(m.weights, adaptiveWeight{squares: m.caution})
		}
		w := &m.weights[i]
		w.squares += gradient * gradient
		w.value += m.rate * gradient / float32(math.Sqrt(float64(w.squares)))
	}
}

// Model returns the present weights, without those smaller than floor.
func (m *MaxEnt) Model(floor float32) *Linear {
	row := make([]exactWeight, 1)
	return compact(1, &m.index, floor, func(i uint32) []exactWeight {
		row[0].value = m.weights[i].value
		return row
	})
}

// Softmax turns scores into probabilities that sum to 1.
func Softmax(scores []float32) []float64 {
	probabilities := make([]float64, len(scores))
	highest, sum := scores[Best(scores)], 0.0
	for i, score := range scores {
		probabilities[i] = math.Exp(float64(score - highest))
		sum += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return probabilities
}

// Options holds the features of each option of a choice, and keeps its memory
// from one choice to the next.
type Options []Features

// Next adds an option with no features yet.
func (o *Options) Next() *Features {
	if len(*o) < cap(*o) {
		*o = (*o)[:len(*o)+1]
	} else {
		*o = append(*o, nil)
	}
	features := &(*o)[len(*o)-1]
	features.Reset()
	return features
}

// Reset removes all options.
func (o *Options) Reset() { *o = (*o)[:0] }

// Scorer is a Linear model with one class, or a MaxEnt still learning.
type Scorer interface{ Score(Features) float32 }

// Scores returns the score of each option.
func (o Options) Scores(scorer Scorer) []float32 {
	scores := make([]float32, len(o))
	for i, features := range o {
		scores[i] = scorer.Score(features)
	}
	return scores
}
