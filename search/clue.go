package search

import (
	"slices"
	"strings"
)

// clue is one way in which an entity is called.
type clue struct {
	words  []string
	weight float64
	// initials are those of a name of several words.
	initials []string
}

// A shared name says far more than a shared noun.
const (
	nameWeight   = 1
	phraseWeight = 0.15
)

// minorWords may be missing from an acronym, and are no sign of one thing.
var minorWords = strings.Fields("the a an of for and on in to at de la der")

// pointingWords start a phrase whatever it is about.
var pointingWords = strings.Fields("my your his her its our their this that these those some")

// initialsOf gives "doj" and "dj" for "the department of justice".
func initialsOf(words []string) []string {
	var all, major []rune
	for _, word := range words {
		initial, minor := []rune(word)[0], slices.Contains(minorWords, word)
		if isLoner(initial) {
			return nil
		}
		if !minor {
			major = append(major, initial)
		}
		if len(major) > 0 {
			all = append(all, initial)
		}
	}
	if len(major) < 2 {
		return nil
	}
	return slices.Compact([]string{string(all), string(major)})
}

func nameClue(words []string) clue { return clue{words, nameWeight, initialsOf(words)} }

func (c clue) named() bool { return c.weight == nameWeight }

// clueReader reads the clues of entities.
type clueReader struct {
	*lexicon
	names, pronouns []bool
}

func (l *lexicon) clueReader() clueReader {
	return clueReader{l, l.atLevel("name"), l.atLevel("pronoun")}
}

// clues are an entity's first few distinct names, heads and phrases.
func (r clueReader) clues(s *sheet, e *entity) (clues []clue) {
	const most = 8
	seen := []id{0}
	add := func(phrase id, named bool) {
		if len(clues) == most || slices.Contains(seen, phrase) {
			return
		}
		seen = append(seen, phrase)
		var words []string
		for _, word := range r.wordsIn(phrase) {
			if len(words) < maxTerms {
				words = append(words, r.words.values[word])
			}
		}
		if named {
			clues = append(clues, nameClue(words))
		} else {
			if len(words) > 1 && slices.Contains(pointingWords, words[0]) {
				words = words[1:]
			}
			clues = append(clues, clue{words: words, weight: phraseWeight})
		}
	}
	add(e.given, true)
	for _, m := range s.members(e) {
		if r.names[m.tags] {
			add(m.head, true)
		} else if !r.pronouns[m.tags] {
			add(m.head, false)
			add(m.phrase, false)
		}
	}
	return clues
}

// fit says from 0 to 1 how much of c another clue repeats, rare words counting most.
func (c clue) fit(other clue, rarity func(word string) float64) float64 {
	if acronym := max(c.abbreviates(other), other.abbreviates(c)); acronym > 0 {
		return acronym
	}
	var shared, whole float64
	repeated := 0
	for _, word := range c.words {
		if slices.Contains(minorWords, word) && len(c.words) > 1 {
			continue
		}
		weight := rarity(word)
		if whole += weight; slices.Contains(other.words, word) {
			shared, repeated = shared+weight, repeated+1
		}
	}
	if repeated == 0 {
		return 0
	}
	// Words that only the other has tell against it: Bill Clinton is no Hillary Clinton.
	return shared / whole * (1 + min(float64(repeated)/float64(len(other.words)), 1)) / 2
}

// abbreviates is less sure of two letters, which many names share.
func (c clue) abbreviates(other clue) float64 {
	switch {
	case len(c.words) != 1 || !c.named() || !slices.Contains(other.initials, c.words[0]):
		return 0
	case len(c.words[0]) > 2:
		return 0.8
	default:
		return 0.5
	}
}

// likeness is from 0 to 1.
func likeness(clues, others []clue, rarity func(word string) float64) float64 {
	var sum, weights float64
	for _, c := range clues {
		best := 0.0
		for _, other := range others {
			best = max(best, c.fit(other, rarity))
		}
		sum, weights = sum+best*c.weight, weights+c.weight
	}
	if sum == 0 {
		return 0
	}
	return sum / weights
}
