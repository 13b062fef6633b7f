package corefud

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
)

// spanOf returns the text that parts cover. Empty nodes add nothing to a part
// that has words.
func spanOf(doc *annotation.Document, parts []part) annotation.Span {
	span := make(annotation.Span, len(parts))
	for i, p := range parts {
		for p.first < p.last && doc.Tokens[p.first].Elided {
			p.first++
		}
		for p.first < p.last && doc.Tokens[p.last].Elided {
			p.last--
		}
		span[i] = annotation.Range{Start: doc.Tokens[p.first].Start, End: doc.Tokens[p.last].End}
	}
	return span
}

// runsOf groups ascending nodes into parts.
func runsOf(nodes []int) []part {
	var parts []part
	for _, node := range nodes {
		if n := len(parts); n > 0 && parts[n-1].last+1 == node {
			parts[n-1].last = node
		} else {
			parts = append(parts, part{node, node})
		}
	}
	return parts
}

// headAndLevel works out what a mention's fields and the tree say of its head.
func headAndLevel(doc *annotation.Document, b *bracketed) (annotation.Span, annotation.Level) {
	nodes := b.nodes()
	marked := pick(nodes, b.fields.get(fieldMinspan))
	candidates := pick(nodes, b.fields.get(fieldHead))
	if candidates == nil {
		candidates = marked
	}
	stated := candidates != nil
	if !stated {
		candidates = nodes
	}
	head, parsed := highest(doc, candidates)
	if !stated && !parsed {
		return nil, ""
	}
	if marked == nil {
		marked = []int{head}
	}
	level := levelOf(&doc.Tokens[head])
	if level == annotation.Name {
		marked = wholeName(doc, nodes, head)
	}
	return spanOf(doc, runsOf(marked)), level
}

// pick returns the nodes at positions such as "1,2", or nil when one is not there.
func pick(nodes []int, positions string) []int {
	if positions == "" {
		return nil
	}
	var picked []int
	for position := range strings.SplitSeq(unescape(positions), ",") {
		number, err := strconv.Atoi(position)
		if err != nil || number < 1 || number > len(nodes) {
			return nil
		}
		picked = append(picked, nodes[number-1])
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}

// highest returns the first of nodes that depends on none of them. Without a
// tree it is the last.
func highest(doc *annotation.Document, nodes []int) (node int, parsed bool) {
	for _, node := range nodes {
		token := &doc.Tokens[node]
		_, inside := slices.BinarySearch(nodes, node+token.Parent)
		if token.Dependency != "" && token.Dependency != "punct" && (token.Parent == 0 || !inside) {
			return node, true
		}
	}
	return nodes[len(nodes)-1], false
}

func levelOf(head *annotation.Token) annotation.Level {
	switch head.UPOS {
	case "PROPN":
		return annotation.Name
	case "PRON", "DET":
		return annotation.Pronoun
	case "", "VERB", "AUX": // A clause has none of the three forms.
		return ""
	default:
		return annotation.Nominal
	}
}

// wholeName returns the nodes of a mention that make up the name around head.
func wholeName(doc *annotation.Document, nodes []int, head int) []int {
	from, _ := slices.BinarySearch(nodes, head)
	to := from
	if doc.Tokens[head].Dependency == "" {
		for from > 0 && doc.Tokens[nodes[from-1]].UPOS == "PROPN" {
			from--
		}
		for to+1 < len(nodes) && doc.Tokens[nodes[to+1]].UPOS == "PROPN" {
			to++
		}
		return nodes[from : to+1]
	}
	dependents := map[int][]int{}
	for _, node := range nodes {
		if parent := node + doc.Tokens[node].Parent; node != head && parent != node {
			dependents[parent] = append(dependents[parent], node)
		}
	}
	for queue := []int{head}; len(queue) > 0; queue = queue[1:] {
		for _, node := range dependents[queue[0]] {
			if continuesName(doc, node, dependents[node]) {
				at, _ := slices.BinarySearch(nodes, node)
				from, to, queue = min(from, at), max(to, at), append(queue, node)
			}
		}
	}
	return nodes[from : to+1]
}

// nameLinks are the prepositions that stand inside names, as opposed to those
// that say where or whence, as in "Smith from Ohio".
var nameLinks = []string{"of", "for", "on", "upon", "de", "di", "da", "van", "von"}

// continuesName reports whether a word is part of the name that it depends on.
func continuesName(doc *annotation.Document, node int, dependents []int) bool {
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
		return proper && subtype == "" && slices.ContainsFunc(dependents, func(dependent int) bool {
			return doc.Tokens[dependent].Dependency == "case" && slices.Contains(nameLinks, strings.ToLower(doc.Word(dependent)))
		})
	default:
		return false
	}
}
