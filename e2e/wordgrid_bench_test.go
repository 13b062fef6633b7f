package e2e

import (
	"slices"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

// wordGrid works out the keys that move over a document's words.
type wordGrid struct {
	words []annotation.Range
	// sentences holds the position in words of each one's first.
	sentences []int
}

func gridOf(doc *annotation.Document) (g wordGrid) {
	for _, sentence := range doc.Sentences {
		g.sentences = append(g.sentences, len(g.words))
		for _, token := range doc.Tokens[sentence.From:sentence.To] {
			if token.Len() > 0 {
				g.words = append(g.words, token.Range)
			}
		}
	}
	return g
}

func (g wordGrid) first(r annotation.Range) int {
	return slices.IndexFunc(g.words, func(word annotation.Range) bool { return word.End > r.Start })
}

func (g wordGrid) last(r annotation.Range) int {
	return slices.IndexFunc(g.words, func(word annotation.Range) bool { return word.End >= r.End })
}

// repeated gives one key for each step forwards, or the other for each step back.
func repeated(steps int, forwards, back string) string {
	return strings.Repeat(forwards, max(steps, 0)) + strings.Repeat(back, max(-steps, 0))
}

// edgeKeys turn a range into one that it overlaps.
func (g wordGrid) edgeKeys(from, to annotation.Range) string {
	return repeated(g.first(to)-g.first(from), "{", "[") + repeated(g.last(to)-g.last(from), "]", "}")
}

// cursorKeys go word by word or, when that is shorter, first to the start of the word's sentence or of the next.
func (g wordGrid) cursorKeys(from, to int) string {
	sentenceOf := func(word int) int {
		after, _ := slices.BinarySearch(g.sentences, word+1)
		return after - 1
	}
	best := repeated(to-from, kb.ArrowRight, kb.ArrowLeft)
	for sentence := sentenceOf(to); sentence < min(sentenceOf(to)+2, len(g.sentences)); sentence++ {
		jumps := sentence - sentenceOf(from)
		if jumps <= 0 && from != g.sentences[sentenceOf(from)] {
			jumps-- // The first jump up ends at the start of the cursor's own sentence.
		}
		keys := repeated(jumps, kb.ArrowDown, kb.ArrowUp) + repeated(to-g.sentences[sentence], kb.ArrowRight, kb.ArrowLeft)
		if len(keys) < len(best) {
			best = keys
		}
	}
	return best
}

// selectionKeys take the cursor to the nearer end of a range, and then, with Shift, to the other.
func (g wordGrid) selectionKeys(from int, r annotation.Range) (move, extend string) {
	near, far := g.first(r), g.last(r)
	if len(g.cursorKeys(from, far)) < len(g.cursorKeys(from, near)) {
		near, far = far, near
	}
	return g.cursorKeys(from, near), g.cursorKeys(near, far)
}
