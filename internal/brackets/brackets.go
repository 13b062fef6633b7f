// Package brackets reads trees written as in the Penn Treebank.
package brackets

import (
	"errors"
	"fmt"
	"strings"
)

// MaxDepth is how deep brackets may nest.
const MaxDepth = 500

// Node is a bracket or, without children, a word.
type Node struct {
	Label    string
	Children []*Node
}

var spaceOut = strings.NewReplacer("(", " ( ", ")", " ) ")

// Parse reads one tree, such as "(NP (DT a) (NN cat))". A bracket may lack its
// label, as the outermost often does.
func Parse(text string) (*Node, error) {
	top := &Node{}
	open, previous := []*Node{top}, ""
	for piece := range strings.FieldsSeq(spaceOut.Replace(text)) {
		last := open[len(open)-1]
		switch {
		case piece == "(" && len(open) > MaxDepth:
			return nil, fmt.Errorf("its brackets nest deeper than the limit of %d", MaxDepth)
		case piece == "(":
			open = append(open, &Node{})
			last.Children = append(last.Children, open[len(open)-1])
		case last == top:
			return nil, fmt.Errorf("%q stands outside its brackets", piece)
		case piece == ")" && len(last.Children) == 0:
			return nil, fmt.Errorf("the bracket (%s) holds nothing", last.Label)
		case piece == ")":
			open = open[:len(open)-1]
		case previous == "(":
			last.Label = piece
		default:
			last.Children = append(last.Children, &Node{Label: piece})
		}
		previous = piece
	}
	switch {
	case len(open) > 1:
		return nil, errors.New("a bracket is never closed")
	case len(top.Children) != 1:
		return nil, fmt.Errorf("it holds %d trees, not one", len(top.Children))
	}
	return top.Children[0], nil
}

// Words counts the words below n. Empty elements, such as traces, are none.
func (n *Node) Words() (count int) {
	if len(n.Children) == 0 {
		return 1
	}
	if n.IsEmptyElement() {
		return 0
	}
	for _, child := range n.Children {
		count += child.Words()
	}
	return count
}

// IsEmptyElement reports whether n is the tag of something that is not in the text.
func (n *Node) IsEmptyElement() bool { return n.Label == "-NONE-" && len(n.Children) > 0 }
