package corefud

import (
	"sort"
	"strconv"
	"strings"

	"referent/internal/format/treebank"
)

// slot is the place after a word of a sentence, or before them all for word 0.
type slot struct{ sentence, word int }

func (w *writer) slotAt(offset int) slot {
	tokens := w.doc.Tokens
	next := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })
	if next == 0 || next < len(tokens) && tokens[next].Start == offset && w.sentenceOf(next) != w.sentenceOf(next-1) {
		return slot{w.sentenceOf(next), 0}
	}
	digits, _, _ := strings.Cut(w.nodes[next-1].Cells[treebank.ColumnID], ".")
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
	for i := range w.table.Sentences {
		var rows []treebank.Row
		word, empties := 0, 0
		fillSlot := func() {
			for _, p := range waiting[slot{i, word}] {
				empties++
				rows = append(rows, treebank.BlankRow(treebank.EmptyRow, strconv.Itoa(word)+"."+strconv.Itoa(empties)))
				added[p] = node
				node++
			}
			delete(waiting, slot{i, word})
		}
		for _, r := range w.table.Sentences[i].Rows {
			if r.Kind == treebank.EmptyRow {
				empties++
			} else if fillSlot(); r.Kind == treebank.WordRow {
				word, empties = word+1, 0
			}
			if rows = append(rows, r); r.Kind != treebank.MultiwordRow {
				moved = append(moved, node)
				node++
			}
		}
		fillSlot()
		w.table.Sentences[i].Rows = rows
	}
	for _, p := range w.mentions {
		for i, old := range p.parts {
			p.parts[i] = part{moved[old.first], moved[old.last]}
		}
		if node, isNew := added[p]; isNew {
			p.parts = []part{{node, node}}
		}
	}
	w.nodes = w.table.Nodes()
	w.doc, _ = w.table.Document() // The HEAD column, its only source of faults, is unchanged.
}
