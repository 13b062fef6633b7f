package corefud

import (
	"cmp"
	"slices"
	"sort"

	"referent/annotation"
)

// place finds the nodes of each mention, as near to its span as the format
// allows, and sorts the mentions as their brackets will open.
func (w *writer) place() {
	var wordless []*placed
	for _, p := range w.mentions {
		if p.unmoved = p.was != nil && slices.Equal(p.was.Span, w.layer.Mention(p.mention.ID).Span); p.unmoved {
			p.parts = slices.Clone(p.origin.parts)
		} else if p.parts = w.partsOf(p.mention.Span); p.parts == nil {
			wordless = append(wordless, p)
		} else if !slices.Equal(spanOf(w.doc, p.parts), p.mention.Span) {
			w.lose("mention bracketed on whole words (only Referent reads its exact span)", p.mention.ID)
		}
	}
	if len(wordless) > 0 {
		w.addEmptyNodes(wordless)
	}
	for _, p := range w.mentions {
		nodes := p.nodes()
		if p.head = w.doc.HeadToken(&p.mention); !slices.Contains(nodes, p.head) {
			p.head, _ = highest(w.doc, nodes)
		}
		if s := w.doc.Sentences[w.sentenceOf(p.head)]; !p.unmoved && (p.first() < s.From || p.last() >= s.To) {
			p.parts = runsOf(slices.DeleteFunc(nodes, func(node int) bool { return node < s.From || node >= s.To }))
			w.lose("mention across sentences bracketed in its head's sentence (only Referent reads its exact span)", p.mention.ID)
		}
	}
	w.sortMentions()
	w.untangle()
	w.sortMentions()
}

func (w *writer) partsOf(span annotation.Span) []part {
	var parts []part
	for _, r := range span {
		from, to := w.doc.TokensIn(r)
		if r.Len() == 0 {
			to = min(to, from+1)
		}
		if n := len(parts); from < to && n > 0 && from <= parts[n-1].last {
			parts[n-1].last = max(parts[n-1].last, to-1)
		} else if from < to {
			parts = append(parts, part{from, to - 1})
		}
	}
	return parts
}

func (w *writer) sentenceOf(node int) int {
	return sort.Search(len(w.doc.Sentences), func(i int) bool { return w.doc.Sentences[i].To > node })
}

func (w *writer) sortMentions() {
	slices.SortStableFunc(w.mentions, func(a, b *placed) int {
		return cmp.Or(a.parts[0].compare(b.parts[0]), cmp.Compare(a.rank, b.rank))
	})
}

// compare gives the order in which parts open.
func (p part) compare(other part) int {
	return cmp.Or(cmp.Compare(p.first, other.first), cmp.Compare(other.last, p.last))
}

// untangle shrinks a mention to its head where brackets could not tell it from
// another of its entity.
func (w *writer) untangle() {
	open := map[string][]*placed{}
	for _, p := range w.mentions {
		first := p.first()
		others := slices.DeleteFunc(open[p.entity], func(other *placed) bool { return other.last() < first })
		for _, other := range others {
			asInSource := p.unmoved && other.unmoved && p.origin.entity == other.origin.entity
			if !asInSource && tangled(&p.bracketed, &other.bracketed) {
				p.parts, p.unmoved = []part{{p.head, p.head}}, false
				w.lose("mention that crosses another of its entity bracketed on its head (only Referent reads its exact span)", p.mention.ID)
				break
			}
		}
		open[p.entity] = append(others, p)
	}
}

func tangled(a, b *bracketed) bool {
	if len(a.parts) > 1 && len(b.parts) > 1 {
		return true
	}
	for _, x := range a.parts {
		for _, y := range b.parts {
			if x.first < y.first && y.first <= x.last && x.last < y.last || y.first < x.first && x.first <= y.last && y.last < x.last {
				return true
			}
		}
	}
	return false
}
