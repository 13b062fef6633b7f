package phrase

import (
	"slices"
	"strings"

	"referent/internal/nlp"
)

// projector wraps each word in phrases, layer by layer, with its dependents.
type projector struct {
	*nlp.Tree
	// left and right are each word's dependents, the nearest first.
	left, right [][]int
}

func project(tree *nlp.Tree) (tops []*Node) {
	p := projector{Tree: tree}
	for _, root := range p.uncross() {
		tops = append(tops, p.nodes(root)...)
	}
	return tops
}

// uncross gives each word the dependents that form an unbroken stretch with it.
// The others pass to a word above it or, failing that, are returned as roots.
func (p *projector) uncross() (roots []int) {
	size := len(p.Sentence)
	p.left, p.right = make([][]int, size), make([][]int, size)
	order := make([]int, size)
	for i := range order {
		order[i] = i
	}
	// first and last bound each word's stretch. owner is kept right at the edges of a stretch.
	first, last, owner := slices.Clone(order), slices.Clone(order), slices.Clone(order)
	slices.SortStableFunc(order, func(a, b int) int { return p.Depth[b] - p.Depth[a] })
	for _, head := range order {
		belongs := func(edge int) bool {
			if edge < 0 || edge >= size {
				return false
			}
			parent := p.At(owner[edge]).Parent
			return first[head] <= parent && parent <= last[head]
		}
		for grown := true; grown; {
			switch before, after := first[head]-1, last[head]+1; {
			case belongs(before):
				p.left[head], first[head] = append(p.left[head], owner[before]), first[owner[before]]
			case belongs(after):
				p.right[head], last[head] = append(p.right[head], owner[after]), last[owner[after]]
			default:
				grown = false
			}
		}
		owner[first[head]], owner[last[head]] = head, head
	}
	for i := 0; i < size; i = last[owner[i]] + 1 {
		roots = append(roots, owner[i])
	}
	return roots
}

// relation is the dependency without its subtype.
func (p *projector) relation(word int) string {
	relation, _, _ := strings.Cut(p.At(word).Dependency.Name, ":")
	return relation
}

func (p *projector) has(word int, relations ...string) bool {
	return slices.ContainsFunc(p.Children[word], func(child int) bool { return slices.Contains(relations, p.relation(child)) })
}

// nodes returns what a word and its dependents add to the phrase above them.
// Punctuation and conjunctions at the edges belong to that phrase.
func (p *projector) nodes(head int) []*Node {
	w := p.wrappingOf(head)
	left, right := w.attach(p.left[head]), w.attach(p.right[head])
	nodes := []*Node{tagOf(p.Sentence, head)}
	for current := core; current <= outside; current++ {
		for {
			var before, after []*Node
			left, before = w.take(left, current)
			right, after = w.take(right, current)
			nodes = w.wrap(current, before, nodes, after)
			if len(left) == 0 || left[0].layer != current {
				break
			}
		}
	}
	return nodes
}

type attachment struct {
	word  int
	layer layer
}

// attach puts no dependent in a layer inside that of a nearer one.
func (w *wrapping) attach(dependents []int) []attachment {
	attached := make([]attachment, len(dependents))
	least := core
	for i, word := range dependents {
		if w.relation(word) != "punct" {
			least = max(least, w.layerOf(word))
		}
		attached[i] = attachment{word, least}
	}
	outer := outside
	if w.At(w.head).Parent == nlp.NoParent {
		outer = core
		if w.isClause {
			outer = clause
		}
	}
	for i, a := range slices.Backward(attached) {
		if w.relation(a.word) == "punct" {
			attached[i].layer = max(a.layer, outer)
		}
		outer = attached[i].layer
	}
	return attached
}

// take returns the nodes of the nearest dependents that are in a layer, in text
// order. It stops after an auxiliary, since each has a phrase of its own.
func (w *wrapping) take(attached []attachment, current layer) (rest []attachment, nodes []*Node) {
	var parts [][]*Node
	for len(attached) > 0 && attached[0].layer == current {
		word := attached[0].word
		parts, attached = append(parts, w.nodes(word)), attached[1:]
		if current == auxiliaries && word < w.head && w.isAuxiliary(word) {
			break
		}
	}
	slices.SortFunc(parts, func(a, b []*Node) int { return a[0].First - b[0].First })
	return attached, slices.Concat(parts...)
}
