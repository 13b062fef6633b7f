package conll2012

import (
	"cmp"
	"strings"

	"referent/annotation"
	"referent/internal/brackets"
	"referent/internal/format/treebank"
)

var (
	spellBrackets = strings.NewReplacer("(", "-LRB-", ")", "-RRB-", " ", "_")
	spaceBrackets = strings.NewReplacer("(", " (")
)

// phrases joins a sentence's parse fragments, in which * stands for the word.
func (r reader) phrases(doc *annotation.Document, from, to int) string {
	if !strings.HasPrefix(r.taskValue(from, columnPhrases), "(") {
		return ""
	}
	var tree strings.Builder
	for i := from; i < to; i++ {
		before, after, _ := strings.Cut(r.taskValue(i, columnPhrases), "*")
		tag := cmp.Or(r.taskValue(i, columnTag), noTag)
		tree.WriteString(spaceBrackets.Replace(before) + " (" + spellBrackets.Replace(tag) + " " + spellBrackets.Replace(doc.Word(i)) + ")" + after)
	}
	text := strings.TrimSpace(tree.String())
	if err := treebank.CheckPhrases(text, doc.Tokens[from:to]); err != nil {
		r.file.Warn(r.rows[from].line, "the phrase tree of this sentence is not imported: %v", err)
		return ""
	}
	return text
}

// leaf is a word's tag in a tree, and the brackets around it.
type leaf struct{ tag, fragment string }

// leavesOf returns nil unless text is a tree of so many words.
func leavesOf(text string, words int) (leaves []leaf) {
	tree, err := brackets.Parse(text)
	if err != nil || tree.Words() != words {
		return nil
	}
	opened := ""
	var walk func(*brackets.Node)
	walk = func(n *brackets.Node) {
		switch {
		case n.IsEmptyElement():
		case len(n.Children) == 0:
			leaves, opened = append(leaves, leaf{"", opened + "*"}), ""
		case n != tree && len(n.Children) == 1 && len(n.Children[0].Children) == 0:
			leaves, opened = append(leaves, leaf{n.Label, opened + "*"}), ""
		default:
			outer, count := opened, len(leaves)
			opened += "(" + strings.ReplaceAll(n.Label, "*", "")
			for _, child := range n.Children {
				walk(child)
			}
			if len(leaves) == count {
				opened = outer // It holds only traces.
			} else {
				leaves[len(leaves)-1].fragment += ")"
			}
		}
	}
	walk(tree)
	return leaves
}
