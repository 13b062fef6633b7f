// Package parse gives a tagged sentence its dependency tree, in linear time.
//
// The parser is greedy and arc-hybrid. One classifier chooses each move, and
// another names each arc as it is made.
package parse

import (
	"errors"
	"math"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// Model is a trained parser.
type Model struct {
	Moves  *learn.Linear     `json:"moves"`
	Labels *learn.Classifier `json:"labels"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil || m.Moves == nil || m.Moves.Classes() != moves {
		return errors.New("its parser is incomplete")
	}
	return m.Labels.Check()
}

// Parse sets Parent and Dependency of every word. The tree is projective and
// has one root.
func (m *Model) Parse(s nlp.Sentence) {
	var features learn.Features
	moveScores, labelScores := make([]float32, moves), make([]float32, len(m.Labels.Names))
	for st := newState(s); !st.finished(); {
		st.describeMove(&features)
		m.Moves.Scores(features, moveScores)
		st.forbid(moveScores)
		if child, parent := st.apply(learn.Best(moveScores)); child != none {
			st.describeArc(child, parent, &features)
			m.Labels.Weights.Scores(features, labelScores)
			st.attach(child, parent, m.Labels.Names[learn.Best(labelScores)])
		}
	}
}

// The moves.
const (
	shift = iota
	// left makes the top of the stack depend on the next word.
	left
	// right makes the top of the stack depend on the word below it.
	right
	moves
)

const none = nlp.NoParent

var forbidden = float32(math.Inf(-1))

type state struct {
	nlp.Sentence
	stack []int
	// next is the first word that is not shifted yet.
	next  int
	nodes []node
}

// node is what a word has gathered so far.
type node struct {
	left, right side
	// first is the leftmost word below it.
	first int
	// marker is its preposition or conjunction, which says more about where a
	// phrase belongs than its head does.
	marker learn.Value
}

type side struct {
	outermost, second int
	count             learn.Value
	// labels has a bit for each kind of dependency.
	labels learn.Value
}

var childless = node{left: side{outermost: none, second: none}, right: side{outermost: none, second: none}, first: none}

func newState(s nlp.Sentence) *state {
	st := &state{Sentence: s, nodes: make([]node, len(s))}
	for i := range s {
		s[i].Parent, s[i].Dependency = none, nlp.Label{}
		st.nodes[i] = childless
		st.nodes[i].first = i
	}
	return st
}

func (st *state) exhausted() bool { return st.next == len(st.Sentence) }

// finished also names the root, once it alone is left.
func (st *state) finished() bool {
	if !st.exhausted() || len(st.stack) > 1 {
		return false
	}
	if len(st.stack) == 1 {
		st.Sentence[st.stack[0]].Dependency = nlp.NewLabel("root")
	}
	return true
}

// top returns the word at this depth of the stack, or none.
func (st *state) top(depth int) int {
	if depth >= len(st.stack) {
		return none
	}
	return st.stack[len(st.stack)-1-depth]
}

func (st *state) node(i int) *node {
	if i < 0 || i >= len(st.nodes) {
		return &childless
	}
	return &st.nodes[i]
}

func (st *state) forbid(scores []float32) {
	if st.exhausted() {
		scores[shift], scores[left] = forbidden, forbidden
	}
	if len(st.stack) < 1 {
		scores[left] = forbidden
	}
	if len(st.stack) < 2 {
		scores[right] = forbidden
	}
}

// apply makes a move, and returns the arc that it calls for, if any.
func (st *state) apply(move int) (child, parent int) {
	if move == shift {
		st.stack = append(st.stack, st.next)
		st.next++
		return none, none
	}
	child, st.stack = st.top(0), st.stack[:len(st.stack)-1]
	if move == left {
		return child, st.next
	}
	return child, st.top(0)
}

func (st *state) attach(child, parent int, label string) {
	w, n := &st.Sentence[child], &st.nodes[parent]
	w.Parent, w.Dependency = parent, nlp.NewLabel(label)
	s := &n.right
	if child < parent {
		s, n.first = &n.left, st.nodes[child].first
	}
	s.outermost, s.second = child, s.outermost
	s.count = min(s.count+1, 4)
	s.labels |= 1 << (w.Dependency.With(0) % 64)
	if label == "case" || label == "mark" || label == "cc" {
		n.marker = w.Lower.Value
	}
}
