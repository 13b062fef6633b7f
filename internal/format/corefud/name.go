package corefud

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
)

// wholeName returns the nodes of a mention that make up the name around head.
func wholeName(doc *annotation.Document, nodes []int, head int) []int {
	dependents := map[int][]int{}
	for _, node := range nodes {
		if parent := node + doc.Tokens[node].Parent; node != head && parent != node {
			dependents[parent] = append(dependents[parent], node)
		}
	}
	from, _ := slices.BinarySearch(nodes, head)
	to := from
	for queue := []int{head}; len(queue) > 0; queue = queue[1:] {
		for _, node := range dependents[queue[0]] {
			if continuesName(doc, node, dependents) {
				at, _ := slices.BinarySearch(nodes, node)
				from, to, queue = min(from, at), max(to, at), append(queue, node)
			}
		}
	}
	// Take in the neighbours of which the tree says nothing, and the rest of a
	// hyphenated word.
	joins := func(at, step int) bool {
		if at < 0 || at >= len(nodes) {
			return false
		}
		token := &doc.Tokens[nodes[at]]
		_, governed := slices.BinarySearch(nodes, nodes[at]+token.Parent)
		if token.UPOS == "PROPN" && (token.Parent == 0 || !governed) {
			return true
		}
		return isInnerHyphen(doc, nodes, at) || isInnerHyphen(doc, nodes, at-step)
	}
	for joins(from-1, -1) {
		from--
	}
	for joins(to+1, 1) {
		to++
	}
	return nodes[from : to+1]
}

// isGroup reports whether a mention joins something else to a name, as in "Ida
// and her sister". That group does not go by the name.
func isGroup(doc *annotation.Document, nodes []int, head int, name []int) bool {
	return slices.ContainsFunc(nodes, func(node int) bool {
		token := &doc.Tokens[node]
		return node > name[len(name)-1] && token.Dependency == "conj" && node+token.Parent == head
	})
}

func isInnerHyphen(doc *annotation.Document, nodes []int, at int) bool {
	if at == 0 || at == len(nodes)-1 {
		return false
	}
	before, token, after := &doc.Tokens[nodes[at-1]], &doc.Tokens[nodes[at]], &doc.Tokens[nodes[at+1]]
	return token.Len() == 1 && doc.Text[token.Start] == '-' && before.End == token.Start && token.End == after.Start
}

// nameLinks are the prepositions that stand inside names, as opposed to those
// that say where or whence, as in "Smith from Ohio".
var nameLinks = []string{"of", "for", "on", "upon", "de", "di", "da", "van", "von"}

// continuesName reports whether a word is part of the name that it depends on.
func continuesName(doc *annotation.Document, node int, dependents map[int][]int) bool {
	token := &doc.Tokens[node]
	initial, _ := utf8.DecodeRuneInString(doc.Word(node))
	proper := token.UPOS == "PROPN" || unicode.IsUpper(initial)
	relation, subtype, _ := strings.Cut(token.Dependency, ":")
	switch relation {
	case "flat", "fixed", "goeswith":
		return true
	case "compound", "conj":
		return proper
	case "amod":
		// The lemma tells "New York" from "Beautiful York" at the start of a sentence.
		initial, _ = utf8.DecodeRuneInString(token.Lemma)
		return proper && !unicode.IsLower(initial)
	case "nummod", "dep":
		return token.Parent < 0 && token.UPOS == "NUM"
	case "nmod":
		if subtype == "poss" { // "St Mary's Church", but not "Malle's The Lovers".
			return token.UPOS == "PROPN" && !slices.ContainsFunc(dependents[node+token.Parent], func(sibling int) bool {
				return doc.Tokens[sibling].Dependency == "det"
			})
		}
		return proper && subtype == "" && slices.ContainsFunc(dependents[node], func(dependent int) bool {
			return doc.Tokens[dependent].Dependency == "case" && slices.Contains(nameLinks, strings.ToLower(doc.Word(dependent)))
		})
	default:
		return false
	}
}
