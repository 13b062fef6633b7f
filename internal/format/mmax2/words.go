package mmax2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// words is a document's base data.
type words struct {
	root *xmltree.Element
	list []*xmltree.Element
	// irregular has the position of each word whose id does not give it, as word_1 gives the first.
	irregular map[string]int
}

// stretch is the words from one position up to another, which it leaves out.
type stretch struct{ from, to int }

func (b *bundle) parseWords() (*words, error) {
	root, err := b.tree(wordsPart, "words")
	if err != nil {
		return nil, err
	}
	w := newWords(root)
	for i, word := range w.list {
		if id := word.Attr("id"); id == "" {
			return nil, b.in.Problem(b.parts[wordsPart].path, word.Line, "the word %q has no id", textOf(word))
		} else if first, _ := w.position(id); first != i {
			return nil, b.in.Problem(b.parts[wordsPart].path, w.list[max(first, i)].Line, "line %d has the id %q already", w.list[min(first, i)].Line, id)
		}
	}
	return w, nil
}

func newWords(root *xmltree.Element) *words {
	w := &words{root: root, irregular: map[string]int{}}
	w.list = slices.AppendSeq(make([]*xmltree.Element, 0, len(root.Children)), root.Elements("word"))
	for i, word := range slices.Backward(w.list) {
		if id := word.Attr("id"); statedPosition(id) != i {
			w.irregular[id] = i
		}
	}
	return w
}

// statedPosition is -1 unless id is of the form word_12.
func statedPosition(id string) int {
	if digits, usual := strings.CutPrefix(id, "word_"); usual && digits >= "1" {
		if n, err := strconv.Atoi(digits); err == nil {
			return n - 1
		}
	}
	return -1
}

func (w *words) position(id string) (int, bool) {
	if at := statedPosition(id); 0 <= at && at < len(w.list) && (len(w.irregular) == 0 || w.id(at) == id) {
		return at, true
	}
	at, exists := w.irregular[id]
	return at, exists
}

func (w *words) id(position int) string { return w.list[position].Attr("id") }

// wordNumber returns the 12.5 of "word_12.5".
func wordNumber(id string) (float64, bool) {
	number, err := strconv.ParseFloat(id[strings.LastIndexByte(id, '_')+1:], 64)
	return number, err == nil
}

// parseSpan returns the stretches of a span, in order and with gaps between
// them. It is not exact when a range starts or ends at a missing word.
func (w *words) parseSpan(span string) (stretches []stretch, exact bool, err error) {
	exact = true
	for fragment := range strings.SplitSeq(span, ",") {
		if fragment = strings.TrimSpace(fragment); fragment == "" {
			continue
		}
		first, last, isRange := strings.Cut(fragment, "..")
		if !isRange {
			last = first
		}
		from, hasFirst := w.find(strings.TrimSpace(first))
		to, hasLast := w.find(strings.TrimSpace(last))
		if hasLast {
			to++
		}
		if hasFirst && hasLast && from >= to {
			return nil, false, fmt.Errorf("the range %q runs backwards", fragment)
		} else if from < 0 || from >= to {
			return nil, false, fmt.Errorf("%q is not in the words file", fragment)
		}
		stretches, exact = append(stretches, stretch{from, to}), exact && hasFirst && hasLast
	}
	if len(stretches) == 0 {
		return nil, false, errors.New("it has no span")
	}
	return merged(stretches), exact, nil
}

// find returns the position of a word or, for a missing one, that of the first
// word with a higher number, and -1 for an id without a number.
func (w *words) find(id string) (position int, exists bool) {
	if position, exists = w.position(id); exists {
		return position, true
	}
	wanted, ok := wordNumber(id)
	if !ok {
		return -1, false
	}
	return sort.Search(len(w.list), func(i int) bool {
		number, _ := wordNumber(w.id(i))
		return number > wanted
	}), false
}

func merged(stretches []stretch) []stretch {
	slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	joined := stretches[:0]
	for _, s := range stretches {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func (w *words) formatSpan(stretches []stretch) string {
	fragments := make([]string, len(stretches))
	for i, s := range stretches {
		if fragments[i] = w.id(s.from); s.to > s.from+1 {
			fragments[i] += ".." + w.id(s.to-1)
		}
	}
	return strings.Join(fragments, ",")
}

// spanOf returns the text that stretches cover, given one token for each word.
func spanOf(doc *annotation.Document, stretches []stretch) annotation.Span {
	var span annotation.Span
	for _, s := range stretches {
		span = append(span, annotation.Range{Start: doc.Tokens[s.from].Start, End: doc.Tokens[s.to-1].End})
	}
	return span
}

// stretchesOf returns the words that span touches. A range that touches none
// takes the empty word at its start, if there is one.
func stretchesOf(doc *annotation.Document, span annotation.Span) []stretch {
	var stretches []stretch
	for _, r := range span {
		from, to := doc.TokensIn(r)
		if from == to {
			from, to = doc.TokensIn(annotation.Range{Start: r.Start, End: r.Start})
		}
		if from < to {
			stretches = append(stretches, stretch{from, to})
		}
	}
	return merged(stretches)
}
