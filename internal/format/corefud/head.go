package corefud

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// spanOf returns the text that parts cover.
func spanOf(doc *annotation.Document, parts []part) annotation.Span {
	span := make(annotation.Span, len(parts))
	for i, p := range parts {
		span[i] = format.RangeOf(doc, p.first, p.last)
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
	root, parsed := highest(doc, nodes)
	marked := pick(nodes, b.fields.get(fieldMinspan))
	head := root
	switch stated := pick(nodes, b.fields.get(fieldHead)); {
	case stated != nil:
		head = stated[0]
	case marked != nil:
		head, _ = highest(doc, marked)
		// GUM's minspan favours proper nouns, even in "New Zealand's flag".
		if parsed && head != root && doc.Tokens[head].UPOS == "PROPN" {
			head, marked = root, nil
		}
	case !parsed:
		return nil, ""
	}
	level := levelOf(&doc.Tokens[head])
	if level == annotation.Name {
		if marked = wholeName(doc, nodes, head); isGroup(doc, nodes, head, marked) {
			level = annotation.Nominal
		}
	} else if marked == nil {
		marked = []int{head}
	}
	return spanOf(doc, runsOf(marked)), level
}

// pick returns the nodes at positions such as "1,2", or nil when one is not there.
func pick(nodes []int, positions string) []int {
	if positions == "" {
		return nil
	}
	var picked []int
	for position := range strings.SplitSeq(format.Unescape(positions), ",") {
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
