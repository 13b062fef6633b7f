package feature

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
	"referent/internal/nlp/phrase"
)

// This file has the extractors of sections 3.3.2, 5.2.3 and 5.2.4 of the
// ELERFED report, which see phrase trees and word sequences.

// These limits bound the time for a kernel.
const (
	mostLevels           = 25
	mostSiblings         = 8
	mostNodes            = 60
	mostSentencesBetween = 4
)

type structure struct {
	position   string
	nounPhrase kernel.Tree
	// asAnaphor and asCandidate lead from the top of the sentence to the head.
	asAnaphor, asCandidate kernel.Tree
	context                []string
}

const anaphorMark, candidateMark = "-ANA", "-CANDI"

func (p *Profile) findStructure() *structure {
	tree, room := p.Phrases(), mostNodes
	return &structure{
		position: p.syntacticPosition(), nounPhrase: p.whole(p.topNounPhrase(), &room), context: p.context(),
		asAnaphor: p.pathBelow(tree.Root, anaphorMark).tree, asCandidate: p.pathBelow(tree.Root, candidateMark).tree,
	}
}

func (p *Profile) tag() *phrase.Node { return p.Phrases().Tags[p.Anchor] }

// syntacticPosition is "np.s" for a subject and "np.vp.s" for an object. A label
// may return after another, as in "np.pp.np".
func (p *Profile) syntacticPosition() string {
	var labels []string
	for n := p.tag().Parent; n.Parent != nil && len(labels) < 3; n = n.Parent {
		labels = slices.Compact(append(labels, strings.ToLower(n.Label)))
	}
	return strings.Join(labels, ".")
}

func syntacticPositions(p Pair, row *learn.Row) {
	row.Category("anaphor position", learn.Hash(p.Anaphor.structure().position))
	row.Category("antecedent position", learn.Hash(p.Antecedent.structure().position))
}

// topNounPhrase is the first NP above the head with no NP as its parent or to
// its right. For a head outside any NP, it is the least phrase over the mention.
func (p *Profile) topNounPhrase() *phrase.Node {
	isNP := func(n *phrase.Node) bool { return n.Label == "NP" || n.Label == "NML" }
	n := p.tag()
	if !isNP(n.Parent) {
		for n.Parent != nil && (n.First > p.First || n.Last < p.Last) {
			n = n.Parent
		}
		return n
	}
	for first := n.Parent; n.Parent != nil; n = n.Parent {
		siblings := n.Parent.Children
		if isNP(n) && !isNP(n.Parent) && !slices.ContainsFunc(siblings[slices.Index(siblings, n)+1:], isNP) {
			return n
		}
		if n.Parent.Parent == nil { // A first object has an NP to its right, and none above.
			return first
		}
	}
	return n
}

// whole copies a phrase with its words, until the room for nodes runs out.
func (p *Profile) whole(n *phrase.Node, room *int) kernel.Tree {
	tree := kernel.Tree{Label: n.Label}
	if len(n.Children) == 0 {
		tree.Children = []kernel.Tree{{Label: p.Tree.At(n.First).Lower.Name}}
	}
	for _, child := range n.Children {
		if *room--; *room < 0 {
			break
		}
		tree.Children = append(tree.Children, p.whole(child, room))
	}
	return tree
}

// branch is a node on a path, with what is kept of it.
type branch struct {
	node *phrase.Node
	tree kernel.Tree
}

// pathBelow leads from a child of top down to the marked head.
func (p *Profile) pathBelow(top *phrase.Node, mark string) branch {
	b := branch{p.tag(), p.stump(p.tag())}
	b.tree.Label += mark
	for level := 0; b.node.Parent != top; level++ {
		if level < mostLevels {
			b.tree = p.fork(b.node.Parent, b)
		}
		b.node = b.node.Parent
	}
	return b
}

// fork is n with its children, of which only the branches go further.
func (p *Profile) fork(n *phrase.Node, branches ...branch) kernel.Tree {
	kept := map[int]kernel.Tree{}
	for _, b := range branches {
		at := slices.Index(n.Children, b.node)
		for i := max(at-mostSiblings, 0); i < min(at+mostSiblings+1, len(n.Children)); i++ {
			if _, known := kept[i]; !known {
				kept[i] = p.stump(n.Children[i])
			}
		}
		kept[at] = b.tree
	}
	tree := kernel.Tree{Label: cmp.Or(n.Label, "TOP")}
	for _, i := range slices.Sorted(maps.Keys(kept)) {
		tree.Children = append(tree.Children, kept[i])
	}
	return tree
}

// stump is a node with nothing below it, unless that is a determiner's word.
func (p *Profile) stump(n *phrase.Node) kernel.Tree {
	tree := kernel.Tree{Label: n.Label}
	if len(n.Children) == 0 && (n.Label == "DT" || n.Label == "DET") {
		tree.Children = []kernel.Tree{{Label: p.Tree.At(n.First).Lower.Name}}
	}
	return tree
}

// pathTree is the report's Tree_Ana_Candi. Sentences hang from one top node.
func pathTree(p Pair) kernel.Tree {
	a, b := p.Anaphor, p.Antecedent
	if a.Tree != b.Tree {
		children := []kernel.Tree{b.structure().asCandidate}
		for range min(p.sentencesApart()-1, mostSentencesBetween) {
			children = append(children, kernel.Tree{Label: "S"})
		}
		return kernel.Tree{Label: "TOP", Children: append(children, a.structure().asAnaphor)}
	}
	top := b.tag().Parent
	if a.Anchor == b.Anchor {
		return a.fork(top, a.pathBelow(top, candidateMark+anaphorMark))
	}
	for a.Anchor < top.First || a.Anchor > top.Last {
		top = top.Parent
	}
	return a.fork(top, b.pathBelow(top, candidateMark), a.pathBelow(top, anaphorMark))
}

// context is the mention with two words on each side. A long one gives its head.
func (p *Profile) context() (words []string) {
	const around, short = 2, 4
	middle := p.Words
	if p.Last-p.First >= short {
		middle.First, middle.Last = max(p.Head.First, p.Head.Last-short+1), p.Head.Last
	}
	for i := max(middle.First-around, 0); i <= min(middle.Last+around, len(p.Tree.Sentence)-1); i++ {
		words = append(words, p.Tree.At(i).Lower.Name)
	}
	return words
}

func contexts(p Pair) [][]string {
	return [][]string{p.Antecedent.structure().context, p.Anaphor.structure().context}
}
