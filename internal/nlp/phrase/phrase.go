// Package phrase gives a sentence a phrase tree in the Penn Treebank's style:
// the input's, or one projected from its dependencies.
package phrase

import (
	"cmp"
	"strings"

	"referent/internal/brackets"
	"referent/internal/nlp"
)

// Node is a phrase or, without children, the tag of one word.
type Node struct {
	Label    string
	Parent   *Node
	Children []*Node
	// First and Last are its outermost words.
	First, Last int
}

// Tree is the phrases of one sentence. It never changes.
type Tree struct {
	// Root has no label. Its children are the sentence's topmost phrases.
	Root *Node
	// Tags has the node of each word.
	Tags []*Node
}

// Of returns the given tree if it fits the sentence, and else projects one.
func Of(sentence *nlp.Tree, given string) *Tree {
	if t := Given(sentence, given); t != nil {
		return t
	}
	return newTree(sentence, project(sentence))
}

// Given reads a tree in brackets. It returns nil unless that has as many words
// as the sentence.
func Given(sentence *nlp.Tree, text string) *Tree {
	top, err := brackets.Parse(text)
	if err != nil || top.Words() != len(sentence.Sentence) {
		return nil
	}
	return newTree(sentence, (&reader{words: sentence.Sentence}).read(top))
}

func newTree(sentence *nlp.Tree, tops []*Node) *Tree {
	t := &Tree{Root: &Node{Children: tops, Last: len(sentence.Sentence) - 1}}
	t.adopt(t.Root)
	return t
}

func (t *Tree) adopt(n *Node) {
	for _, child := range n.Children {
		child.Parent = n
		if len(child.Children) == 0 {
			t.Tags = append(t.Tags, child)
		}
		t.adopt(child)
	}
}

func over(label string, children ...*Node) *Node {
	return &Node{Label: label, Children: children, First: children[0].First, Last: children[len(children)-1].Last}
}

func tagOf(s nlp.Sentence, word int) *Node {
	return &Node{Label: cmp.Or(s[word].XPOS.Name, s[word].UPOS.Name), First: word, Last: word}
}

type reader struct {
	words nlp.Sentence
	next  int
}

// read drops empty elements, function tags and the wrapper around a sentence,
// so that trees from any source look alike.
func (r *reader) read(n *brackets.Node) []*Node {
	if len(n.Children) == 0 {
		r.next++
		return []*Node{tagOf(r.words, r.next-1)}
	}
	if n.IsEmptyElement() {
		return nil
	}
	var children []*Node
	for _, child := range n.Children {
		children = append(children, r.read(child)...)
	}
	label := n.Label
	switch {
	case len(children) == 0 || label == "" || label == "ROOT" || label == "TOP":
		return children
	case len(n.Children) == 1 && len(n.Children[0].Children) == 0:
		children[0].Label = label
		return children
	}
	if cut := strings.IndexAny(label, "-="); cut > 0 {
		label = label[:cut]
	}
	return []*Node{over(label, children...)}
}
