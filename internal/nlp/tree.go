package nlp

import "slices"

// Tree is a parsed sentence, with what follows from the parents of its words.
type Tree struct {
	Sentence
	// Children are in text order.
	Children [][]int
	// First and Last are the outermost words below each word, itself included.
	First, Last []int
	// Depth is 0 for a root.
	Depth []int
}

// Trees gives the tree of each sentence of a document.
type Trees func(sentence int) *Tree

// NewTree indexes a sentence whose parents form no cycle.
func NewTree(s Sentence) *Tree {
	parents := make([]int, len(s))
	t := &Tree{Sentence: s, First: make([]int, len(s)), Last: make([]int, len(s)), Depth: make([]int, len(s))}
	for i := range s {
		parents[i], t.First[i], t.Last[i] = s[i].Parent, i, i
	}
	t.Children = childrenOf(parents)
	order := topDown(parents)
	for _, i := range order {
		if parents[i] != NoParent {
			t.Depth[i] = t.Depth[parents[i]] + 1
		}
	}
	for _, i := range slices.Backward(order) {
		if parent := parents[i]; parent != NoParent {
			t.First[parent], t.Last[parent] = min(t.First[parent], t.First[i]), max(t.Last[parent], t.Last[i])
		}
	}
	return t
}

// Child returns the first word that depends on word i in this way, or NoParent.
func (t *Tree) Child(i int, dependency string) int {
	if i != NoParent {
		for _, child := range t.Children[i] {
			if t.Sentence[child].Dependency.Name == dependency {
				return child
			}
		}
	}
	return NoParent
}

func childrenOf(parents []int) [][]int {
	children := make([][]int, len(parents))
	for i, parent := range parents {
		if parent != NoParent {
			children[parent] = append(children[parent], i)
		}
	}
	return children
}

// topDown lists the words that a root reaches, each after its parent.
func topDown(parents []int) []int {
	children := childrenOf(parents)
	order := make([]int, 0, len(parents))
	for i, parent := range parents {
		if parent == NoParent {
			order = append(order, i)
		}
	}
	for k := 0; k < len(order); k++ {
		order = append(order, children[order[k]]...)
	}
	return order
}
