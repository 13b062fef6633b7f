package wordwise

import (
	"slices"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
)

// cut returns the document with the tokens that the format will have: split at
// the edges of mentions, and without those that it cannot write.
func (c Capacity) cut(l *Layout) *annotation.Document {
	edges, zeros := c.edges(l)
	if len(edges)+len(zeros) == 0 && !slices.ContainsFunc(l.Doc.Tokens, func(t annotation.Token) bool {
		return t.Len() == 0 || format.TrimRange(l.Doc.Text, t.Range) != t.Range
	}) {
		return l.Doc
	}
	split := format.Retokenize(l.Doc, edges)
	doc := *split
	doc.Tokens, doc.Sentences = make([]annotation.Token, 0, len(split.Tokens)), nil
	moved := slices.Repeat([]int{-1}, len(split.Tokens))
	addZerosUpTo := func(offset int) {
		for ; len(zeros) > 0 && zeros[0] <= offset; zeros = zeros[1:] {
			if last := len(doc.Tokens) - 1; last < 0 || !doc.Tokens[last].Elided || doc.Tokens[last].Start != zeros[0] {
				doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: zeros[0], End: zeros[0]}, Elided: true})
				l.Lose("row added for an empty mention", "")
			}
		}
	}
	for n, s := range split.Sentences {
		from := len(doc.Tokens)
		worded := slices.ContainsFunc(split.Tokens[s.From:s.To], func(t annotation.Token) bool { return format.TrimRange(doc.Text, t.Range).Len() > 0 })
		for i := s.From; i < s.To; i++ {
			token := split.Tokens[i]
			switch word := format.TrimRange(doc.Text, token.Range); {
			case word.Len() > 0:
				addZerosUpTo(word.Start)
				token.Range = word
			case token.Elided && c.Zeros && worded:
				addZerosUpTo(token.Start - 1)
			default:
				if token.Len() == 0 {
					l.Lose("elided word left out", "")
				}
				continue
			}
			moved[i], doc.Tokens = len(doc.Tokens), append(doc.Tokens, token)
		}
		if !worded {
			continue
		}
		if n+1 < len(split.Sentences) {
			addZerosUpTo(max(split.Tokens[s.To].Start-1, doc.Tokens[len(doc.Tokens)-1].End))
		} else {
			addZerosUpTo(len(doc.Text))
		}
		s.From, s.To = from, len(doc.Tokens)
		doc.Sentences = append(doc.Sentences, s)
	}
	for old, now := range moved {
		if parent := moved[old+split.Tokens[old].Parent]; now >= 0 && parent >= 0 {
			doc.Tokens[now].Parent = parent - now
		} else if now >= 0 {
			doc.Tokens[now].Parent = 0
		}
	}
	if split != l.Doc {
		reportSplits(l, &doc)
	}
	return &doc
}

// edges returns the spans at whose edges tokens must be cut, and the sorted
// offsets of the empty mentions that get a row.
func (c Capacity) edges(l *Layout) (spans []annotation.Span, zeros []int) {
	text := l.Doc.Text
	for _, m := range l.Layer.Mentions() {
		if m.Entity == "" && !c.NonReferring {
			continue
		}
		span := format.TrimSpan(text, m.Span)
		at := span[0].Start
		if span = slices.DeleteFunc(span, func(r annotation.Range) bool { return r.Len() == 0 }); len(span) == 0 && c.Zeros {
			span, zeros = annotation.Span{{Start: at, End: at}}, append(zeros, at)
		}
		if slices.ContainsFunc(span, func(r annotation.Range) bool { return cutsToken(l.Doc, r) }) {
			spans = append(spans, span)
		}
	}
	for i := 0; i < len(l.Doc.Tokens) && !c.Spaces; i++ {
		for at := l.Doc.Tokens[i].Start; at < l.Doc.Tokens[i].End; at++ {
			if unicode.IsSpace(text[at]) {
				spans = append(spans, annotation.Span{{Start: at, End: at + 1}})
			}
		}
	}
	slices.Sort(zeros)
	return spans, slices.Compact(zeros)
}

func cutsToken(doc *annotation.Document, r annotation.Range) bool {
	from, to := doc.TokensIn(r)
	return from == to || doc.Tokens[from].Start < r.Start || doc.Tokens[to-1].End > r.End
}

func reportSplits(l *Layout, cut *annotation.Document) {
	for i := range l.Doc.Tokens {
		if r := l.Doc.Tokens[i].Range; r.Len() > 1 {
			if from, to := cut.TokensIn(r); to-from > 1 {
				l.Lose("token split at a space or at the edge of a mention", "")
			}
		}
	}
}
