package kernel

import (
	"math"

	lru "github.com/hashicorp/golang-lru/v2"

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
	// key is the production or, for partial trees, the label. hash stands for the
	// whole subtree.
	key, hash learn.Value
	// place is the node's place among its kin.
	place    int
	weight   float64
	children []int32
	// trees lists the trees that have this subtree, as often as they have it.
	trees []int32
}

func newForest(spec Spec, trees ...*Tree) *forest {
	const usualNodes = 32
	f := &forest{spec, make([]node, 0, usualNodes), make(map[learn.Value]int32, usualNodes), map[learn.Value][]int32{}}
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
	n.hash = n.key.With(learn.Value(math.Float64bits(n.weight)))
	for i := range t.Children {
		n.children[i] = f.add(&t.Children[i], tree)
		n.hash = n.hash.With(0).With(f.nodes[n.children[i]].hash)
		if f.Trees != PartialTrees {
			n.key = n.key.With(0).With(learn.Hash(t.Children[i].Label))
		}
	}
	id, known := f.byHash[n.hash]
	if !known {
		id = int32(len(f.nodes))
		if f.rootsFragments(&n) {
			n.place, f.kin[n.key] = len(f.kin[n.key]), append(f.kin[n.key], id)
		}
		f.byHash[n.hash], f.nodes = id, append(f.nodes, n)
	}
	if n := &f.nodes[id]; f.rootsFragments(n) {
		n.trees = append(n.trees, tree)
	}
	return id
}

func (f *forest) rootsFragments(n *node) bool { return len(n.children) > 0 || f.Trees == PartialTrees }

// root is that of a forest of one tree.
func (f *forest) root() int32 { return int32(len(f.nodes) - 1) }

// match is the comparison of a forest of one tree with another forest.
type match struct {
	query, forest *forest
	// deltas has for each node of the query what it shares with each of its kin.
	deltas [][]float64
}

func newMatch(query, f *forest) *match { return &match{query, f, make([][]float64, len(query.nodes))} }

// addSubtree adds to each tree's sum the fragments that it shares with a subtree
// of the query: equation 5.4.
func (m *match) addSubtree(id int32, sums []float64) {
	for _, child := range m.query.nodes[id].children {
		m.addSubtree(child, sums)
	}
	m.addRooted(id, sums)
}

// addRooted adds the fragments whose root is one node. It needs the deltas of
// that node's children.
func (m *match) addRooted(id int32, sums []float64) {
	a := &m.query.nodes[id]
	if !m.forest.rootsFragments(a) {
		return
	}
	kin := m.forest.kin[a.key]
	deltas := make([]float64, len(kin))
	for place, other := range kin {
		b := &m.forest.nodes[other]
		deltas[place] = m.delta(a, b)
		for _, tree := range b.trees {
			sums[tree] += deltas[place]
		}
	}
	m.deltas[id] = deltas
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
	newMatch(f, f).addSubtree(f.root(), self[:])
	return scale(self[0])
}

// trees compares a tree with many.
type trees struct {
	forest *forest
	scales []float64
	// branches remembers the children of recent roots. The trees of a text's pairs
	// are mostly new joins of the same few branches.
	branches *lru.Cache[learn.Value, branch]
}

type branch struct{ deltas, sums []float64 }

func newTrees(spec Spec, all []*Tree) *trees {
	t := &trees{forest: newForest(spec, all...)}
	t.branches, _ = lru.New[learn.Value, branch](512) // It fails only for a size below 1.
	for _, tree := range all {
		t.scales = append(t.scales, newForest(spec, tree).scaleOfOnly())
	}
	return t
}

// addRow adds the normalised similarity of query to each tree. It overwrites sums.
func (t *trees) addRow(query *Tree, row []float32, sums []float64) {
	q := newForest(t.forest.Spec, query)
	m := newMatch(q, t.forest)
	clear(sums)
	for _, child := range q.nodes[q.root()].children {
		if !q.rootsFragments(&q.nodes[child]) {
			continue
		}
		b, known := t.branches.Get(q.nodes[child].hash)
		if !known {
			b.sums = make([]float64, len(sums))
			m.addSubtree(child, b.sums)
			b.deltas = m.deltas[child]
			t.branches.Add(q.nodes[child].hash, b)
		}
		m.deltas[child] = b.deltas
		for i, shared := range b.sums {
			sums[i] += shared
		}
	}
	m.addRooted(q.root(), sums)
	own := q.scaleOfOnly()
	for i, shared := range sums {
		row[i] += float32(shared * own * t.scales[i])
	}
}
