package segment

import (
	"unicode"

	"github.com/rivo/uniseg"

	"referent/annotation"
	"referent/internal/learn"
)

// kind is the class of a grapheme cluster.
type kind uint8

const (
	letter kind = iota
	digit
	mark // punctuation and signs
	// alone is always a token by itself: a Han character, an emoji, or
	// punctuation of a script that is written without spaces.
	alone
)

// piece is a token, or an atom: a run of letters, a run of digits or one other
// grapheme cluster. Tokens are made of whole atoms.
type piece struct {
	annotation.Range
	kind kind
	// word ignores letter case and the style of quotes.
	word learn.Value
	// shape reduces runs of capitals, small letters and digits to one each.
	shape learn.Value
}

func newPiece(text annotation.Text, r annotation.Range, k kind) piece {
	p := piece{Range: r, kind: k}
	previous := rune(0)
	for i := r.Start; i < r.End; i += max(referenceLength(text[i:r.End]), 1) {
		c := plain(text[i])
		p.word = p.word.With(learn.Value(unicode.ToLower(c)))
		switch {
		case unicode.IsLower(c):
			c = 'x'
		case unicode.IsLetter(c):
			c = 'X' // A script without case can start a sentence with any letter.
		case unicode.IsDigit(c):
			c = '9'
		case unicode.IsMark(c):
			continue
		}
		if c != previous {
			p.shape, previous = p.shape.With(learn.Value(c)), c
		}
	}
	return p
}

func plain(r rune) rune {
	switch r {
	case '’', '‘', 'ʼ':
		return '\''
	case '“', '”', '„', '«', '»':
		return '"'
	case '‐', '‑':
		return '-'
	}
	return r
}

// referenceLength returns the length of the SGML character reference, such as
// &amp; or &#233;, that text starts with, or 0. ACE's offsets count them as
// they are written, so they reach the segmenter undecoded.
func referenceLength(text []rune) int {
	const longest = 10
	if text[0] != '&' {
		return 0
	}
	for i := 1; i < min(len(text), longest); i++ {
		switch r := text[i]; {
		case r == ';' && i > 2:
			return i + 1
		case r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r != '#' || i > 1):
			return 0
		}
	}
	return 0
}

// clusterEdges says, for each offset in chunk and its end, whether a grapheme
// cluster starts there. It reuses the memory of edges.
func clusterEdges(chunk []rune, edges []bool) []bool {
	edges = edges[:0]
	simple := true
	for _, r := range chunk {
		simple = simple && r < '\u0300' // No character below the combining marks joins another.
		edges = append(edges, true)
	}
	edges = append(edges, true)
	if simple {
		return edges
	}
	at, state := 0, -1
	for rest := string(chunk); rest != ""; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		for i := range cluster {
			edges[at] = i == 0
			at++
		}
	}
	return edges
}

func kindOf(r rune) kind {
	const firstCJK = '\u2e80'
	switch {
	case r >= firstCJK && (unicode.Is(unicode.Han, r) || unicode.IsPunct(r)):
		return alone
	case plain(r) != r:
		return mark
	case unicode.IsLetter(r) || unicode.IsMark(r) || r == '\u00ad' || r == '\u2060': // The soft hyphen and word joiner.
		return letter
	case unicode.IsDigit(r):
		return digit
	case r > unicode.MaxLatin1 && (unicode.Is(unicode.So, r) || unicode.Is(unicode.Sentence_Terminal, r)):
		return alone
	}
	return mark
}

// unspacedScript tells apart the scripts that follow one another without a
// space in Japanese and Thai text. All others give 0.
func unspacedScript(r rune) int {
	switch {
	case r < '\u0e00':
		return 0
	case unicode.Is(unicode.Hiragana, r):
		return 1
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return 2
	case unicode.Is(unicode.Thai, r):
		return 3
	}
	return 0
}
