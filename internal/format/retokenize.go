package format

import (
	"slices"

	"referent/annotation"
)

// Retokenize returns doc with its tokens cut wherever an edge of a span falls
// inside one, for formats that can only mark whole tokens. The first piece of
// a token keeps its tags and its place in the tree, and the others depend on
// it. When nothing needs cutting, the result is doc itself.
func Retokenize(doc *annotation.Document, spans []annotation.Span) *annotation.Document {
	var edges []int
	for _, span := range spans {
		for _, r := range span {
			edges = append(edges, r.Start, r.End)
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	if !cutsAny(doc.Tokens, edges) {
		return doc
	}

	tokens := make([]annotation.Token, 0, len(doc.Tokens))
	moved := make([]int, len(doc.Tokens)+1)
	for i, token := range doc.Tokens {
		moved[i] = len(tokens)
		tokens = append(tokens, token)
		for len(edges) > 0 && edges[0] < token.End {
			if edge := edges[0]; edge > token.Start {
				last := &tokens[len(tokens)-1]
				last.End, last.Form = edge, ""
				piece := annotation.Token{Range: annotation.Range{Start: edge, End: token.End}}
				if token.Dependency != "" {
					piece.UPOS, piece.Dependency, piece.Parent = "X", "goeswith", moved[i]-len(tokens)
				}
				tokens = append(tokens, piece)
			}
			edges = edges[1:]
		}
	}
	moved[len(doc.Tokens)] = len(tokens)
	for i, token := range doc.Tokens {
		tokens[moved[i]].Parent = moved[i+token.Parent] - moved[i]
	}
	cut := *doc
	cut.Tokens = tokens
	cut.Sentences = slices.Clone(doc.Sentences)
	for i, s := range cut.Sentences {
		cut.Sentences[i].From, cut.Sentences[i].To = moved[s.From], moved[s.To]
	}
	return &cut
}

// cutsAny reports whether one of edges, which are in order, falls inside a token.
func cutsAny(tokens []annotation.Token, edges []int) bool {
	for i := range tokens {
		for ; len(edges) > 0 && edges[0] < tokens[i].End; edges = edges[1:] {
			if edges[0] > tokens[i].Start {
				return true
			}
		}
	}
	return false
}
