package firstorder

import (
	"math"

	"referent/internal/cluster"
)

// Model is four maximum entropy classifiers. It can be stored as JSON.
type Model struct {
	// Pair says whether two items are one thing. Its answers are among the
	// first-order features of the others.
	Pair Weights `json:"pair"`
	// Between says whether two sets are one thing, and Within whether a set is.
	Between Weights `json:"between"`
	Within  Weights `json:"within"`
	// Member says whether an item that was put in a cluster belongs there.
	Member Weights `json:"member"`
	// Threshold is the log-odds that a join must exceed. At 0 it is the
	// classifier's own boundary.
	Threshold float64 `json:"threshold,omitempty"`
}

// Weights are by the names of features.
type Weights map[string]float32

func (w Weights) inOrder(features []string) []float64 {
	weights := make([]float64, len(features))
	for i, name := range features {
		weights[i] = float64(w[name])
	}
	return weights
}

// named rounds weights, to keep a file small.
func named(features []string, weights []float64) Weights {
	w := Weights{}
	for i, name := range features {
		if rounded := float32(math.Round(weights[i]*1000) / 1000); rounded != 0 {
			w[name] = rounded
		}
	}
	return w
}

// Problem is items from 0 up to Items, and what can be said of their pairs.
type Problem struct {
	Items      int
	Vocabulary *Vocabulary
	// Compare is always given the lesser item first.
	Compare func(a, b int) Facts
	// Candidates are the pairs that can lead to a join, each once.
	Candidates []cluster.Pair
	// Whole is the size up to which a cluster is seen whole, and so can be
	// changed by Metropolis-Hastings. A step's time grows with its square.
	Whole int
	// Together, Apart and Distinct are as in cluster.SetProblem. Training ignores them.
	Together, Apart []cluster.Pair
	Distinct        []int
}
