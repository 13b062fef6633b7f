package search

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/blevesearch/vellum/levenshtein"
)

// wording is a pattern made ready for one lexicon: for each of its places, which
// words may stand there.
type wording [][]bool

// spellers build automata for one slip and for two. A swap of letters is one slip.
var spellers = map[int]func() (*levenshtein.LevenshteinAutomatonBuilder, error){1: speller(1), 2: speller(2)}

func speller(slips uint8) func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
	return sync.OnceValues(func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
		return levenshtein.NewLevenshteinAutomatonBuilder(slips, true)
	})
}

func slipsIn(word string, allowed int) int {
	if allowed == byLength {
		return min(utf8.RuneCountInString(word)/3, 2)
	}
	return allowed
}

func (l *lexicon) wording(p pattern) (wording, error) {
	words := p.words()
	w := make(wording, len(words))
	for i, wanted := range words {
		fits := func(word string) bool { return word == wanted }
		if slips := slipsIn(wanted, p.slips); slips > 0 {
			builder, err := spellers[slips]()
			if err != nil {
				return nil, err
			}
			automaton, err := builder.BuildDfa(wanted, uint8(slips))
			if err != nil {
				return nil, err
			}
			fits = func(word string) bool {
				near, _ := automaton.MatchAndDistance(word)
				return near
			}
		} else if p.prefix && i == len(words)-1 {
			fits = func(word string) bool { return strings.HasPrefix(word, wanted) }
		}
		w[i] = decide(l.words.values, fits)
		w[i][0] = false // No match runs from one phrase into the next.
	}
	return w, nil
}

func decide[T any](values []T, holds func(T) bool) []bool {
	verdicts := make([]bool, len(values))
	for i, value := range values {
		verdicts[i] = holds(value)
	}
	return verdicts
}

// next returns the first place in words, from start on, where w stands, or -1.
func (w wording) next(words []id, start int) int {
	last := len(words) - len(w)
	if start > last {
		return -1
	} else if len(w) == 0 {
		return start
	}
	first := w[0]
places:
	for at, word := range words[start : last+1] {
		if !first[word] {
			continue
		}
		for i, fits := range w[1:] {
			if !fits[words[start+at+i+1]] {
				continue places
			}
		}
		return start + at
	}
	return -1
}

// phrasesWith says of each phrase whether w stands in it.
func (l *lexicon) phrasesWith(w wording) []bool {
	starts, phrase := l.phrases.values, 0
	found := make([]bool, len(starts))
	for at := w.next(l.phraseWords, 0); at >= 0; at = w.next(l.phraseWords, at+1) {
		for phrase+1 < len(starts) && int(starts[phrase+1]) <= at {
			phrase++
		}
		found[phrase] = true
	}
	return found
}
