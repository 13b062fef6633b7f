package kernel

import (
	"math"

	"referent/internal/learn"
)

// Tree is a labelled, ordered tree. A leaf without a label is a number, and two
// of those are as alike as their product (section 5.3.2).
type Tree struct {
	Label    string  `json:"l,omitempty"`
	Number   float64 `json:"n,omitempty"`
	Children []Tree  `json:"c,omitempty"`
}

// Fragments are the parts of trees that a tree kernel counts.
type Fragments string

const (
	// Subtrees are a node with all that is below it.
	Subtrees Fragments = "subtree"
	// SubsetTrees may stop at any node, but keep all its children or none.
	SubsetTrees Fragments = "subset-tree"
	// PartialTrees may keep any of a node's children.
	PartialTrees Fragments = "partial-tree"
)

// forest holds trees with each distinct subtree once, children before parents.
type forest struct {
	Spec
	nodes  []node
	byHash map[learn.Value]int32
	// kin lists the nodes that have a key. Only kin share fragments.
	kin map[learn.Value][]int32
}

type node struct {
	// key is the production or, for partial trees, the label.
	key learn.Value
	// place is the node's place among its kin.
	place    int
	weight   float64
	children []int32
	// trees lists the trees that have this subtree, as often as they have it.
	trees []int32
}

func newForest(spec Spec, trees ...*Tree) *forest {
	f := &forest{Spec: spec, byHash: map[learn.Value]int32{}, kin: map[learn.Value][]int32{}}
	for i, t := range trees {
		f.add(t, int32(i))
	}
	return f
}

func (f *forest) add(t *Tree, tree int32) int32 {
	n := node{key: learn.Hash(t.Label), weight: 1, children: make([]int32, len(t.Children))}
	if t.Label == "" && len(t.Children) == 0 {
		n.weight = t.Number
	}
	hash := n.key.With(learn.Value(math.Float64bits(n.weight)))
	for i := range t.Children {
		n.children[i] = f.add(&t.Children[i], tree)
		hash = hash.With(learn.Value(n.children[i]) + 1)
		if f.Trees != PartialTrees {
			n.key = n.key.With(0).With(learn.Hash(t.Children[i].Label))
		}
	}
	id, known := f.byHash[hash]
	if !known {
		id, n.place = int32(len(f.nodes)), len(f.kin[n.key])
		f.byHash[hash], f.nodes = id, append(f.nodes, n)
		if len(n.children) > 0 || f.Trees == PartialTrees {
			f.kin[n.key] = append(f.kin[n.key], id)
		}
	}
	f.nodes[id].trees = append(f.nodes[id].trees, tree)
	return id
}

// match is the comparison of a forest of one tree with another forest.
type match struct {
	query, forest *forest
	// deltas has for each node of the query what it shares with each of its kin.
	deltas [][]float64
}

// addShared adds to each tree's sum the fragments that it shares with the one
// tree of query: equation 5.4.
func (f *forest) addShared(query *forest, sums []float64) {
	m := match{query, f, make([][]float64, len(query.nodes))}
	for id := range query.nodes {
		a := &query.nodes[id]
		kin := f.kin[a.key]
		m.deltas[id] = make([]float64, len(kin))
		for place, other := range kin {
			b := &f.nodes[other]
			m.deltas[id][place] = m.delta(a, b)
			shared := m.deltas[id][place] * float64(len(a.trees))
			for _, tree := range b.trees {
				sums[tree] += shared
			}
		}
	}
}

func (m *match) known(a, b int32) float64 {
	if other := &m.forest.nodes[b]; m.query.nodes[a].key == other.key && other.place < len(m.deltas[a]) {
		return m.deltas[a][other.place]
	}
	return 0
}

// delta counts the shared fragments that are rooted in two kin: equations 5.5 and 5.7.
func (m *match) delta(a, b *node) float64 {
	lambda := m.forest.Lambda
	if m.forest.Trees == PartialTrees {
		below := alignments(len(a.children), len(b.children), lambda, func(i, j int) float64 { return m.known(a.children[i], b.children[j]) })
		return a.weight * b.weight * m.forest.Mu * (lambda*lambda + below)
	}
	product, sigma := lambda, float64(learn.Flag(m.forest.Trees == SubsetTrees))
	for i := range a.children {
		x, y := &m.query.nodes[a.children[i]], &m.forest.nodes[b.children[i]]
		if len(x.children) == 0 && len(y.children) == 0 {
			product *= x.weight * y.weight
		} else {
			product *= sigma + m.known(a.children[i], b.children[i])
		}
	}
	return product
}

// scaleOfOnly normalises the one tree of f.
func (f *forest) scaleOfOnly() float64 {
	var self [1]float64
	f.addShared(f, self[:])
	return scale(self[0])
}

// trees compares a tree with many.
type trees struct {
	forest *forest
	scales []float64
}

func newTrees(spec Spec, all []*Tree) *trees {
	t := &trees{forest: newForest(spec, all...)}
	for _, tree := range all {
		t.scales = append(t.scales, newForest(spec, tree).scaleOfOnly())
	}
	return t
}

// addRow adds the normalised similarity of query to each tree. It overwrites scratch.
func (t *trees) addRow(query *Tree, row []float32, scratch []float64) {
	q := newForest(t.forest.Spec, query)
	clear(scratch)
	t.forest.addShared(q, scratch)
	own := q.scaleOfOnly()
	for i, shared := range scratch {
		row[i] += float32(shared * own * t.scales[i])
	}
}
