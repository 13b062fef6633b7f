package segment

import (
	"slices"
	"unicode"

	"referent/annotation"
)

// blocksOf cuts text at blank lines and at the edges of paragraphs. No block
// starts or ends with white space.
func blocksOf(text annotation.Text, paragraphs []annotation.Range) []annotation.Range {
	var edges []int
	for _, paragraph := range paragraphs {
		edges = append(edges, paragraph.Start, paragraph.End)
	}
	slices.Sort(edges)

	var blocks []annotation.Range
	breaks := 2
	for i, r := range text {
		for len(edges) > 0 && edges[0] <= i {
			edges, breaks = edges[1:], 2
		}
		if unicode.IsSpace(r) {
			breaks += lineBreaks(text, i)
			continue
		}
		if breaks >= 2 {
			blocks = append(blocks, annotation.Range{Start: i})
		}
		blocks[len(blocks)-1].End, breaks = i+1, 0
	}
	return blocks
}

// lineBreaks says how many line breaks the character at i stands for.
func lineBreaks(text annotation.Text, i int) int {
	switch text[i] {
	case '\n', '\v', '\u0085', '\u2028':
		return 1
	case '\r':
		if i+1 < len(text) && (text[i+1] == '\n' || text[i+1] == '\r' && i+2 < len(text) && text[i+2] == '\n') {
			return 0
		}
		return 1
	case '\f', '\u2029':
		return 2
	}
	return 0
}

// deliberateBreaks marks the tokens of a block after which the writer, and not
// the margin, ended the line: headlines, datelines and the items of lists.
func deliberateBreaks(text annotation.Text, tokens []piece) []bool {
	// A line this long was not wrapped to fit a page.
	const widestWrapped = 160

	type line struct{ lastToken, width int }
	var lines []line
	widest, start := 0, tokens[0].Start
	for i, token := range tokens {
		widest = max(widest, token.End-start)
		if i+1 == len(tokens) {
			break
		}
		for offset := token.End; offset < tokens[i+1].Start; offset++ {
			if lineBreaks(text, offset) > 0 {
				lines = append(lines, line{i, token.End - start})
				start = tokens[i+1].Start
			}
		}
	}
	deliberate := make([]bool, len(tokens))
	for _, l := range lines {
		next := tokens[l.lastToken+1]
		nextWouldFit := 3*(l.width+next.Len()) < 2*widest || widest > widestWrapped
		carriesOn := unicode.IsLower(text[next.Start]) || text[tokens[l.lastToken].Start] == ','
		deliberate[l.lastToken] = nextWouldFit && !carriesOn
	}
	return deliberate
}
