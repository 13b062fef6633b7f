package webanno

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format/marks"
)

// tokenBefore returns the last token that starts before offset, or else the first.
func (w *writer) tokenBefore(offset int) int {
	tokens := w.words.Tokens
	return max(sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })-1, 0)
}

// tokensOf returns the tokens that a placed range lies in. INCEpTION puts an
// empty one between two tokens that touch in the first.
func (w *writer) tokensOf(r annotation.Range) (from, to int) {
	if r.Len() > 0 {
		return w.words.TokensIn(r)
	}
	at := w.tokenBefore(r.Start)
	if tokens := w.words.Tokens; tokens[at].End < r.Start {
		at++
	}
	return at, at + 1
}

// cut gives the table a sub-token for each part of a token that a span covers.
// It returns the rows of each span.
func (w *writer) cut(spans []span) [][]*row {
	type part struct {
		token int
		annotation.Range
	}
	rowAt, added := map[part]*row{}, map[int][]*row{}
	// whole has the row of each token, and lastPart the highest number of its sub-tokens.
	var whole, lastPart []int
	for i := range w.rows {
		if r := &w.rows[i]; r.isSubToken() {
			token := len(whole) - 1
			number, _ := parseNumber(r.address[strings.IndexByte(r.address, '.')+1:])
			rowAt[part{token, r.Range}], lastPart[token] = r, max(lastPart[token], number)
		} else {
			whole, lastPart = append(whole, i), append(lastPart, 0)
		}
	}
	rows := make([][]*row, len(spans))
	for i, s := range spans {
		from, to := w.tokensOf(s.Range)
		for token := from; token < to; token++ {
			r := &w.rows[whole[token]]
			if p := (part{token, annotation.Range{Start: max(s.Start, r.Start), End: min(s.End, r.End)}}); p.Range != r.Range {
				if rowAt[p] == nil {
					lastPart[token]++
					rowAt[p] = &row{
						address: r.address + "." + strconv.Itoa(lastPart[token]), Range: p.Range,
						token: valueEscaper.Replace(w.text.Slice(p.Range)), cells: slices.Repeat([]string{absent}, len(r.cells)),
					}
					added[token] = append(added[token], rowAt[p])
				}
				r = rowAt[p]
			}
			rows[i] = append(rows[i], r)
		}
	}
	w.insert(added, whole)
	return rows
}

// insert puts new rows after those of their tokens. The rows that it copies still share their cells.
func (w *writer) insert(added map[int][]*row, whole []int) {
	if len(added) == 0 {
		return
	}
	rows, sentence := make([]row, 0, len(w.rows)+len(added)), 0
	for token, start := range whole {
		if sentence < len(w.sentences) && w.sentences[sentence].first == start {
			w.sentences[sentence].first, sentence = len(rows), sentence+1
		}
		end := len(w.rows)
		if token+1 < len(whole) {
			end = whole[token+1]
		}
		rows = append(rows, w.rows[start:end]...)
		for _, r := range added[token] {
			rows = append(rows, *r)
		}
	}
	w.rows = rows
}

// stacks gathers the parts of cells, so that a deep stack is not copied for each part.
type stacks map[*string][]byte

func (s stacks) push(cell *string, part string) {
	if *cell == absent {
		*cell = part
		return
	}
	if s[cell] == nil {
		s[cell] = []byte(*cell)
	}
	s[cell] = append(append(s[cell], '|'), part...)
}

func (s stacks) close() {
	for cell, parts := range s {
		*cell = string(parts)
	}
}

var cellNumber = regexp.MustCompile(`\[([0-9]{1,9})\]`)

// highestNumber is that of the layers that are carried, as numbers are unique in a file.
func (w *writer) highestNumber() (highest int) {
	for _, r := range w.rows {
		for _, cell := range r.cells {
			if !strings.HasSuffix(cell, "]") {
				continue
			}
			for _, match := range cellNumber.FindAllStringSubmatch(cell, -1) {
				number, _ := parseNumber(match[1])
				highest = max(highest, number)
			}
		}
	}
	return highest
}

// orderChains numbers the chains and their links, and leaves g with the links
// that a reader would find. A chain follows its antecedents if they make one
// line, and else the text.
func (w *writer) orderChains(g *marks.Graph, spans []span) {
	next, isAnaphor := map[int]int{}, map[int]bool{}
	for _, link := range g.Links {
		if link.Meaning == marks.Identity {
			next[link.To], isAnaphor[link.From] = link.From, true
		}
	}
	g.Links = nil
	chains := g.Groups()
	numbers := marks.Numbers(chainPrefix, len(chains), w.highestNumber(), func(i int) string { return string(g.Marks[chains[i][0]].Chain) })
	for i, members := range chains {
		var line []int
		for at, more := members[slices.IndexFunc(members, func(m int) bool { return !isAnaphor[m] })], true; more; at, more = next[at] {
			line = append(line, at)
		}
		if len(line) < len(members) {
			line = members
		}
		for place, m := range line {
			if spans[m].chain, spans[m].place = numbers[i], place+1; place > 0 {
				g.Links = append(g.Links, marks.Link{From: m, To: line[place-1], Meaning: marks.Identity})
			}
		}
	}
}

func (w *writer) writeChains(spans []span) {
	slices.SortFunc(spans, inChainOrder)
	typeAt, relationAt := slices.Index(w.mentions.features, chainType), slices.Index(w.mentions.features, chainRelation)
	cells := stacks{}
	for i, rows := range w.cut(spans) {
		s := spans[i]
		kind := written(s.values[typeAt]) + "[" + strconv.Itoa(s.chain) + "]"
		link := written(s.values[relationAt]) + "->" + strconv.Itoa(s.chain) + "-" + strconv.Itoa(s.place)
		for _, r := range rows {
			cells.push(&r.cells[w.mentions.first+typeAt], kind)
			cells.push(&r.cells[w.mentions.first+relationAt], link)
		}
	}
	cells.close()
}

// writeSpans numbers only the spans that need it: those on several rows, or on a row with others.
func (w *writer) writeSpans(spans []span, arcs []arc) {
	last, rows, crowd := w.highestNumber(), w.cut(spans), map[*row]int{}
	for _, own := range rows {
		for _, r := range own {
			crowd[r]++
		}
	}
	numbers, cells := make([]int, len(spans)), stacks{}
	for i, s := range spans {
		if len(rows[i]) > 1 || crowd[rows[i][0]] > 1 {
			last++
			numbers[i] = last
		}
		for feature, value := range s.values {
			part := withNumber(written(value), numbers[i])
			for _, r := range rows[i] {
				cells.push(&r.cells[w.mentions.first+feature], part)
			}
		}
	}
	for _, a := range arcs {
		source, target := rows[a.from][0].address, rows[a.to][0].cells[w.relations.first:]
		if numbers[a.from]+numbers[a.to] > 0 {
			source += "[" + strconv.Itoa(numbers[a.from]) + "_" + strconv.Itoa(numbers[a.to]) + "]"
		}
		base := len(w.relations.features) - 1
		for i, feature := range w.relations.features[:base] {
			cells.push(&target[i], written(a.values[feature]))
		}
		cells.push(&target[base], source)
	}
	cells.close()
}
