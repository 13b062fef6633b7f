package relation

import (
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// longestPath bounds the climb from each end. Words that are further apart count as unconnected.
const longestPath = 8

// step is one edge of a path through a dependency tree.
type step struct {
	// edge has the dependency, its preposition, and whether the step goes up.
	edge learn.Value
	// to is the word that it arrives at.
	to int
}

// pathBetween returns nil for words that are unconnected. It passes over
// coordination and apposition, so "works for A and B" says of B what it says of A.
func pathBetween(tree *nlp.Tree, from, to int) (path []step, passed learn.Value) {
	var down []step
	for climbed := 0; from != to; climbed++ {
		up := tree.Depth[from] >= tree.Depth[to]
		lower := to
		if up {
			lower = from
		}
		w := tree.At(lower)
		if w.Parent == nlp.NoParent || climbed == 2*longestPath {
			return nil, passed
		}
		edge := w.Dependency.Value.With(tree.At(tree.Child(lower, "case")).Lower.Value).With(learn.Flag(up))
		switch sibling := isSibling(w); {
		case sibling && len(path)+len(down) > 0 || sibling && w.Parent != from && w.Parent != to:
			passed = w.Dependency.With(learn.Flag(up))
		case up:
			path = append(path, step{edge, w.Parent})
		default:
			down = append(down, step{edge, lower})
		}
		if up {
			from = w.Parent
		} else {
			to = w.Parent
		}
	}
	slices.Reverse(down)
	return append(path, down...), passed
}

func isSibling(w *nlp.Word) bool {
	return w.Dependency.Name == "appos" || w.Dependency.Name == "flat" || w.Dependency.Name == "conj" && w.UPOS.Name != "VERB"
}
