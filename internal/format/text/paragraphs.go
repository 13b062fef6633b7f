package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"referent/annotation"
)

// Hard-wrapped text has its right margin between these columns.
const (
	narrowestMargin = 30
	widestMargin    = 132
)

// line is a line that is not blank, without the space around it.
type line struct {
	annotation.Range
	indent     int
	afterBlank bool
}

// Paragraphs parts a text at its blank lines or, when it has none, at each
// line end that is not a hard wrap.
func Paragraphs(text annotation.Text) []annotation.Range {
	lines := linesOf(text)
	hasBlanks := slices.ContainsFunc(lines, func(l line) bool { return l.afterBlank })
	margin := 0
	for _, l := range lines {
		margin = max(margin, l.indent+columns(text[l.Start:l.End]))
	}
	wrapped := !hasBlanks && isWrapped(text, lines, margin)
	var found []annotation.Range
	for i, l := range lines {
		if i == 0 || l.afterBlank || !hasBlanks && (!wrapped || !continues(text, lines[i-1], l, margin)) {
			found = append(found, l.Range)
		}
		found[len(found)-1].End = l.End
	}
	return found
}

func linesOf(text annotation.Text) []line {
	var lines []line
	start, afterBlank := 0, false
	for end := 0; end <= len(text); end++ {
		if end < len(text) && text[end] != '\n' && text[end] != '\u2029' {
			continue
		}
		l := line{Range: annotation.Range{Start: start, End: end}, afterBlank: afterBlank}
		for ; l.Len() > 0 && unicode.IsSpace(text[l.Start]); l.Start++ {
			l.indent++
		}
		for l.Len() > 0 && unicode.IsSpace(text[l.End-1]) {
			l.End--
		}
		if l.Len() > 0 {
			lines = append(lines, l)
		}
		start, afterBlank = end+1, l.Len() == 0 && len(lines) > 0
	}
	return lines
}

// isWrapped reports whether most lines that reach the margin stop in the middle
// of a sentence, which tells wrapped text from one sentence on each line.
func isWrapped(text annotation.Text, lines []line, margin int) bool {
	full, broken := 0, 0
	for i, l := range lines[:max(len(lines)-1, 0)] {
		if isFull(text, l, lines[i+1], margin) {
			full++
			if !endsSentence(text[l.Start:l.End]) {
				broken++
			}
		}
	}
	return margin >= narrowestMargin && margin <= widestMargin && broken > 0 && 2*broken >= full
}

// continues reports whether, in wrapped text, next goes on from the line before.
func continues(text annotation.Text, before, next line, margin int) bool {
	if unicode.IsLower(text[next.Start]) {
		return true
	}
	return isFull(text, before, next, margin) && next.indent <= before.indent && !opensTurn(text[next.Start:next.End])
}

// isFull reports whether the first word of next had no room on l. People who
// wrap by hand stop a little short of the margin.
func isFull(text annotation.Text, l, next line, margin int) bool {
	word := text[next.Start:next.End]
	if end := slices.IndexFunc(word, func(r rune) bool { return unicode.IsSpace(r) || isWide(r) }); end >= 0 {
		word = word[:max(end, 1)]
	}
	return l.indent+columns(text[l.Start:l.End])+1+columns(word) > margin*9/10
}

func endsSentence(line []rune) bool {
	trimmed := []rune(strings.TrimRight(string(line[max(len(line)-4, 0):]), `"'”’»)」』`))
	return len(trimmed) > 0 && strings.ContainsRune(".!?…。！？", trimmed[len(trimmed)-1])
}

// opensTurn reports whether a line starts with a speaker's label, as in "Ann: Yes".
func opensTurn(line []rune) bool {
	label, _, found := strings.Cut(string(line[:min(len(line), 24)]), ": ")
	return found && !slices.ContainsFunc(strings.Fields(label), func(word string) bool {
		return unicode.IsLower([]rune(word)[0])
	})
}

func isWide(r rune) bool {
	if r < 0x1100 {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

func columns(line []rune) int {
	count := len(line)
	for _, r := range line {
		if isWide(r) {
			count++
		}
	}
	return count
}
