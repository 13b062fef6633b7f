package parse

import (
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp"
)

const (
	epochs      = 8
	dropout     = 0.1
	moveMargin  = 30
	labelMargin = 8
	moveFloor   = 1.5
	labelFloor  = 1.2
	// exploration is how often the parser follows a wrong move of its own after
	// the first epoch, which teaches it to make the best of its mistakes.
	exploration = 0.9
)

// Train learns from parsed sentences, and leaves them as they are. Their tags
// should be a tagger's, with the errors that the parser will meet.
func Train(session learn.Session, sentences []nlp.Sentence) (*Model, error) {
	var names []string
	for _, s := range sentences {
		for _, w := range s {
			if w.Parent != none {
				names = append(names, w.Dependency.Name)
			}
		}
	}
	names, err := learn.Classes(names)
	if err != nil {
		return nil, err
	}
	t := trainer{
		names: names, labelScores: make([]float32, len(names)),
		moves: learn.NewPerceptron(moves, moveMargin), labels: learn.NewPerceptron(len(names), labelMargin),
	}
	err = learn.Schedule{Session: session, Epochs: epochs, Dropout: dropout}.Run(len(sentences), func(step learn.Step) {
		t.learn(step, nlp.NewTree(sentences[step.Instance]))
	})
	return &Model{Moves: t.moves.Model(moveFloor), Labels: &learn.Classifier{Names: names, Weights: t.labels.Model(labelFloor)}}, err
}

type trainer struct {
	names         []string
	moves, labels *learn.Perceptron
	features      learn.Features
	labelScores   []float32
}

func (t *trainer) learn(step learn.Step, gold *nlp.Tree) {
	scores := make([]float32, moves)
	for st := newState(slices.Clone(gold.Sentence)); !st.finished(); {
		st.describeMove(&t.features)
		step.Drop(&t.features)
		t.moves.Scores(t.features, scores)
		st.forbid(scores)
		move := learn.Best(scores)

		costs, best := st.costs(gold), move
		for other, score := range scores {
			if score != forbidden && (costs[other] < costs[best] || costs[other] == costs[best] && score > scores[best]) {
				best = other
			}
		}
		for other := range scores {
			if other != best && costs[other] == costs[best] {
				scores[other] = forbidden // It is as good, so it is no rival.
			}
		}
		t.moves.Learn(t.features, scores, best)

		if step.Epoch == 0 || step.Random.Float64() > exploration {
			move = best
		}
		if child, parent := st.apply(move); child != none {
			st.describeArc(child, parent, &t.features)
			t.labels.Scores(t.features, t.labelScores)
			if w := gold.At(child); w.Parent == parent {
				label, _ := slices.BinarySearch(t.names, w.Dependency.Name)
				t.labels.Learn(t.features, t.labelScores, label)
			}
			st.attach(child, parent, t.names[learn.Best(t.labelScores)])
		}
	}
}

// costs counts the right arcs that each move would put out of reach. This is
// the dynamic oracle of Goldberg and Nivre.
func (st *state) costs(gold *nlp.Tree) (costs [moves]int) {
	// The root hangs from a word beyond the end.
	parentOf := func(i int) int {
		if parent := gold.At(i).Parent; parent != none {
			return parent
		}
		return len(st.Sentence)
	}
	top, below := st.top(0), st.top(1)
	if top != none {
		for _, child := range gold.Children[top] {
			if child >= st.next {
				costs[left]++
				costs[right]++
			}
		}
		if parent := parentOf(top); parent == below || parent > st.next {
			costs[left]++
		}
		if parentOf(top) >= st.next {
			costs[right]++
		}
	}
	if !st.exhausted() {
		for _, i := range st.stack {
			if parentOf(i) == st.next || i != top && parentOf(st.next) == i {
				costs[shift]++
			}
		}
	}
	return costs
}
