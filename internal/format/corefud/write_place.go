package corefud

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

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

// slot is the place after a word of a sentence, or before them all for word 0.
type slot struct{ sentence, word int }

func (w *writer) slotAt(offset int) slot {
	tokens := w.doc.Tokens
	next := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })
	if next == 0 || next < len(tokens) && tokens[next].Start == offset && w.sentenceOf(next) != w.sentenceOf(next-1) {
		return slot{w.sentenceOf(next), 0}
	}
	digits, _, _ := strings.Cut(w.nodes[next-1].cells[columnID], ".")
	word, _ := strconv.Atoi(digits)
	return slot{w.sentenceOf(next - 1), word}
}

// addEmptyNodes gives a node to each of the mentions that touch none. The new
// nodes follow those in their slots, so that no id changes.
func (w *writer) addEmptyNodes(wordless []*placed) {
	waiting := map[slot][]*placed{}
	for _, p := range wordless {
		at := w.slotAt(p.mention.Span[0].Start)
		waiting[at] = append(waiting[at], p)
	}
	moved := make([]int, 0, len(w.nodes))
	added := map[*placed]int{}
	node := 0
	for i := range w.table.sentences {
		var rows []row
		word, empties := 0, 0
		fillSlot := func() {
			for _, p := range waiting[slot{i, word}] {
				empties++
				rows = append(rows, blankRow(emptyRow, strconv.Itoa(word)+"."+strconv.Itoa(empties)))
				added[p] = node
				node++
			}
			delete(waiting, slot{i, word})
		}
		for _, r := range w.table.sentences[i].rows {
			if r.kind == emptyRow {
				empties++
			} else if fillSlot(); r.kind == wordRow {
				word, empties = word+1, 0
			}
			if rows = append(rows, r); r.kind != multiwordRow {
				moved = append(moved, node)
				node++
			}
		}
		fillSlot()
		w.table.sentences[i].rows = rows
	}
	for _, p := range w.mentions {
		for i, old := range p.parts {
			p.parts[i] = part{moved[old.first], moved[old.last]}
		}
		if node, isNew := added[p]; isNew {
			p.parts = []part{{node, node}}
		}
	}
	w.nodes = w.table.nodes()
	w.doc, _ = w.table.document() // The HEAD column, its only source of faults, is unchanged.
}

// writeBrackets fills the Entity attribute of every node.
func (w *writer) writeBrackets() {
	type bracket struct {
		part
		label, opener string
	}
	var brackets []bracket
	for _, p := range w.mentions {
		for i, at := range p.parts {
			label := partLabel(p.entity, i+1, len(p.parts))
			brackets = append(brackets, bracket{at, label, w.opener(p, label)})
		}
	}
	slices.SortStableFunc(brackets, func(a, b bracket) int { return a.compare(b.part) })
	closers := map[int]string{}
	for node, r := range w.nodes {
		var openers, singles string
		for ; len(brackets) > 0 && brackets[0].first == node; brackets = brackets[1:] {
			if b := brackets[0]; b.last == node {
				singles += "(" + b.opener + ")"
			} else {
				openers += "(" + b.opener
				closers[b.last] = b.label + ")" + closers[b.last]
			}
		}
		if openers == "" {
			r.setMisc(keyEntity, singles+closers[node])
		} else {
			r.setMisc(keyEntity, closers[node]+openers+singles)
		}
		delete(closers, node)
	}
}

// opener spells a mention's fields, as the source did when they are the same.
func (w *writer) opener(p *placed, label string) string {
	if o := p.origin; o != nil && o.entity == p.entity && len(o.parts) == len(p.parts) && len(o.fields) == len(p.fields) &&
		!slices.ContainsFunc(p.fields, func(f field) bool { return !slices.Contains(o.fields, f) }) {
		return strings.Replace(o.opener, partLabel(p.entity, 1, len(p.parts)), label, 1)
	}
	return w.declared.format(label, p.fields)
}
