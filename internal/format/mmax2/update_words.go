package mmax2

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// writeWords makes sure that every span of the layer has words to stand on.
func (u *update) writeWords() {
	old := u.doc
	doc, origins := fitTokens(old, u.spans())
	for i, origin := range origins {
		if origin < 0 {
			u.lose("empty word added for a span that has no word", "")
		} else if doc.Tokens[i].Start > old.Tokens[origin].Start {
			u.lose("word cut at the edge of a span", "")
		}
	}
	u.doc, u.casing = doc, nil
	switch {
	case u.isNew:
		u.newWords()
		u.addStructure()
	case doc == old:
		return
	default:
		u.spliceWords(old, origins)
	}
	u.stateSpacing()
}

func (u *update) spans() []annotation.Span {
	spans := make([]annotation.Span, 0, 2*len(u.mentions))
	for _, m := range u.mentions {
		spans = append(spans, m.Span, m.Head)
		for _, reading := range m.Readings {
			spans = append(spans, reading.Segments...)
		}
	}
	return spans
}

// fitTokens cuts tokens at the edges of spans, and adds an empty one for each
// range that touches none. For each token, origins holds the position of the
// one that it came from, or -1. When nothing changes, the result is doc itself.
func fitTokens(doc *annotation.Document, spans []annotation.Span) (fitted *annotation.Document, origins []int) {
	cut := format.Retokenize(doc, spans)
	var bare []int
	for _, span := range spans {
		for _, r := range span {
			if stretchesOf(cut, annotation.Span{r}) == nil {
				bare = append(bare, r.Start)
			}
		}
	}
	if cut == doc && len(bare) == 0 {
		return doc, nil
	}
	slices.Sort(bare)
	bare = slices.Compact(bare)

	var tokens []annotation.Token
	addBare := func(upTo int) {
		for ; len(bare) > 0 && bare[0] <= upTo; bare = bare[1:] {
			tokens = append(tokens, annotation.Token{Range: annotation.Range{Start: bare[0], End: bare[0]}, Elided: true})
			origins = append(origins, -1)
		}
	}
	moved, origin := make([]int, len(cut.Tokens)+1), 0
	for i, token := range cut.Tokens {
		addBare(token.Start)
		moved[i] = len(tokens)
		if tokens, origins = append(tokens, token), append(origins, origin); token.End == doc.Tokens[origin].End {
			origin++
		}
	}
	addBare(len(doc.Text))
	for i, token := range cut.Tokens {
		tokens[moved[i]].Parent = moved[i+token.Parent] - moved[i]
	}
	moved[0], moved[len(cut.Tokens)] = 0, len(tokens)
	result := *cut
	result.Tokens, result.Sentences = tokens, slices.Clone(cut.Sentences)
	for i, s := range cut.Sentences {
		result.Sentences[i].From, result.Sentences[i].To = moved[s.From], moved[s.To]
	}
	return &result, origins
}

func (u *update) newWords() {
	root := xmltree.New("words")
	if u.doc.Language != "" {
		root.Set("language", u.doc.Language)
	}
	root.Children = make([]xmltree.Node, 0, len(u.doc.Tokens))
	// Words are most of a project, so they share their allocations.
	var values strings.Builder
	number := func(prefix string, n int) string {
		const chunk, longest = 4096, 32
		if values.Cap()-values.Len() < longest {
			values.Reset()
			values.Grow(chunk)
		}
		start := values.Len()
		var digits [longest]byte
		values.Write(strconv.AppendInt(append(digits[:0], prefix...), int64(n), 10))
		return values.String()[start:]
	}
	id := func(i int) string { return number("word_", i+1) }
	elements, attributes := make([]xmltree.Element, len(u.doc.Tokens)), make([][3]xmltree.Attr, len(u.doc.Tokens))
	for i, token := range u.doc.Tokens {
		attributes[i] = [3]xmltree.Attr{{Name: "id", Value: id(i)}, {Name: "start", Value: number("", token.Start)}, {Name: "end", Value: number("", token.End)}}
		word := &elements[i]
		word.Name, word.Attrs = "word", attributes[i][:]
		for _, t := range tagsOf(&token) {
			if *t.value != "" {
				word.Set(t.name, *t.value)
			}
		}
		if token.Parent != 0 {
			word.Set("governor", id(i+token.Parent))
		}
		root.Append(u.spell(word, token))
	}
	u.words = newWords(root)
	if text := string(u.doc.Text); xmltree.Clean(text) != text {
		u.lose("text with control characters, which XML cannot hold, changed", "")
	}
}

func (u *update) spell(word *xmltree.Element, token annotation.Token) *xmltree.Element {
	text := u.doc.Text.Slice(token.Range)
	form := cmp.Or(strings.TrimSpace(cmp.Or(token.Form, text)), emptyWord)
	if setText(word, form); form != text {
		word.Set(sourceText, text)
	} else {
		word.Unset(sourceText)
	}
	if token.Elided {
		word.Set("elided", "yes")
	}
	return word
}

// spliceWords puts new words among those of a project, whose ids stay.
func (u *update) spliceWords(old *annotation.Document, origins []int) {
	before := u.words
	list := make([]*xmltree.Element, len(origins))
	// first and end are the new positions that each old word covers.
	first, end := make([]int, len(before.list)), make([]int, len(before.list))
	for i, origin := range origins {
		token := u.doc.Tokens[i]
		if origin < 0 {
			list[i] = u.spell(xmltree.New("word", "id", ""), token)
			continue
		}
		list[i], end[origin] = before.list[origin], i+1
		if whole := old.Tokens[origin]; token.Range != whole.Range {
			list[i] = u.piece(before.list[origin], whole, token)
		}
		if token.Start == old.Tokens[origin].Start {
			first[origin] = i
		}
	}
	numberWords(list, before)
	root := *before.root
	root.Children = nil
	for _, word := range list {
		root.Append(word)
	}
	u.words = newWords(&root)
	respan := func(m *markable, attribute string, stretches []stretch) {
		grown := false
		for i, s := range stretches {
			grown = grown || end[s.to-1] > first[s.to-1]+1
			stretches[i] = stretch{first[s.from], end[s.to-1]}
		}
		// A new word may fall between fragments that a comma joins.
		if parsed, _, _ := u.words.parseSpan(m.get(attribute)); grown || !slices.Equal(parsed, stretches) {
			m.set(attribute, u.words.formatSpan(stretches))
		}
	}
	for _, l := range u.levels {
		for _, m := range l.markables {
			if m.fault == nil {
				respan(m, "span", m.words)
			}
			if head, _, err := before.parseSpan(m.link(minIDs)); err == nil {
				respan(m, minIDs, head)
			}
		}
	}
}

// piece returns a part of a word, with the word's attributes. Only the first has an id.
func (u *update) piece(word *xmltree.Element, whole, part annotation.Token) *xmltree.Element {
	piece := &xmltree.Element{Name: word.Name, Attrs: slices.Clone(word.Attrs)}
	if part.Start > whole.Start {
		piece.Set("id", "")
		piece.Unset(spaceBefore)
	}
	if start := offset(word, "start"); start >= 0 {
		piece.Set("start", strconv.Itoa(start+part.Start-whole.Start))
		piece.Set("end", strconv.Itoa(max(offset(word, "end")-(whole.End-part.End), 0)))
	}
	return u.spell(piece, part)
}

// numberWords gives the words without an id fractional ones between their neighbours'.
func numberWords(list []*xmltree.Element, existing *words) {
	taken := func(id string) bool { _, exists := existing.position(id); return exists }
	low := 0.0
	for from := 0; from < len(list); from++ {
		to := from
		for to < len(list) && list[to].Attr("id") == "" {
			to++
		}
		high, numbered := low+1, false
		if to < len(list) {
			high, numbered = wordNumber(list[to].Attr("id"))
		}
		if !numbered {
			high = low + 1
		} else if high <= low {
			low = high - 1
		}
		step := 0.5
		for step*float64(to-from) >= high-low && step > 1e-9 {
			step /= 2 // Halves are exact in binary, and so print short.
		}
		for i := from; i < to; i++ {
			id := "word_" + strconv.FormatFloat(low+step*float64(i-from+1), 'f', -1, 64)
			for taken(id) {
				id += "1"
			}
			existing.irregular[id] = -1
			list[i].Set("id", id)
		}
		low, from = high, to
	}
}

// stateSpacing notes on each word what stands before it, where a reader would
// put something else.
func (u *update) stateSpacing() {
	_, paragraphs := u.segment(u.roles)
	end := 0
	for i, gap := range u.words.gaps(paragraphs) {
		token := u.doc.Tokens[i]
		if actual := u.doc.Text.Slice(annotation.Range{Start: end, End: token.Start}); actual != gap {
			u.words.list[i].Set(spaceBefore, actual)
		}
		end = token.End
	}
	if end < len(u.doc.Text) {
		u.words.root.Set(spaceAfter, string(u.doc.Text[end:]))
	}
}
