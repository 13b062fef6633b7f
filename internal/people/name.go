package people

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/nlp/lexicon"
)

// Name is the name that pages share. Letter case and accents do not count.
type Name struct {
	typed string
	keys  []string
}

// ParseName takes "John Smith" or "Smith, John".
func ParseName(text string) (Name, error) {
	const mostWords = 12
	n := Name{typed: strings.Join(strings.Fields(text), " ")}
	words := split(n.typed)
	if len(words) == 0 {
		return Name{}, errors.New("a name needs a letter or a digit")
	} else if len(words) > mostWords {
		return Name{}, fmt.Errorf("a name can have up to %d words", mostWords)
	}
	if len(words) > 2 && slices.Contains(suffixes, words[len(words)-1].key) {
		words = words[:len(words)-1]
	}
	if comma := slices.IndexFunc(words, func(w word) bool { return strings.Contains(w.before, ",") }); comma > 0 {
		words = slices.Concat(words[comma:], words[:comma])
	}
	for _, w := range words {
		n.keys = append(n.keys, w.key)
	}
	return n, nil
}

var suffixes = []string{"jr", "sr", "ii", "iii"}

func (n Name) String() string { return n.typed }

// Find returns where a text says the whole name: also with a middle name or
// initials, or with the last word first and a comma.
func (n Name) Find(text string) []annotation.Range {
	if !strings.Contains(fold(text), n.keys[len(n.keys)-1]) { // Most texts of a project end here.
		return nil
	}
	words := split(text)
	var ranges []annotation.Range
	for _, s := range n.sayings(words) {
		ranges = append(ranges, annotation.Range{Start: words[s.from].start, End: words[s.to-1].end()})
	}
	return ranges
}

// IsIn reports whether a page says the whole name.
func (n Name) IsIn(page Page) bool { return len(n.sayings(page.words())) > 0 }

// saying is words[from:to], which are the whole name.
type saying struct {
	from, to int
	// middle is the first letter of a middle name that the name itself lacks, or 0.
	middle rune
}

func (n Name) sayings(words []word) []saying {
	var found []saying
	for at := 0; at < len(words); at++ {
		if s, says := n.sayingAt(words, at); says {
			found, at = append(found, s), s.to-1
		}
	}
	return found
}

func (n Name) sayingAt(words []word, at int) (saying, bool) {
	given, surname := n.keys[:len(n.keys)-1], n.keys[len(n.keys)-1:]
	if len(given) == 0 {
		return saying{from: at, to: at + 1}, words[at].key == surname[0]
	}
	if words[at].key == surname[0] && spells(words, at+1, given) && strings.TrimSpace(words[at+1].before) == "," {
		s := saying{from: at, to: at + len(n.keys)}
		if s.to < len(words) && words[s.to].isInitial() && follows(words, s.to) {
			s.middle = unicode.ToLower(words[s.to].first())
		}
		// In "Ann Smith, John Smith" the comma parts two names.
		return s, !spells(words, s.to, surname) || !follows(words, s.to)
	}
	if !spells(words, at, given) {
		return saying{}, false
	}
	const mostMiddles = 2
	middle := at + len(given)
	for next := middle; next <= middle+mostMiddles && next < len(words) && follows(words, next); next++ {
		if words[next].key == surname[0] {
			s := saying{from: at, to: next + 1}
			if next > middle {
				s.middle = unicode.ToLower(words[middle].first())
			}
			// "John Doe Ann Smith" is two people of a list.
			return s, next-middle < mostMiddles || words[middle].isInitial() || words[next-1].isInitial()
		}
		if !words[next].isCapitalised() {
			break
		}
	}
	return saying{}, false
}

// spells reports whether the words from at on are these, as parts of one name.
func spells(words []word, at int, keys []string) bool {
	for i, key := range keys {
		if at+i >= len(words) || words[at+i].key != key || i > 0 && !follows(words, at+i) {
			return false
		}
	}
	return true
}

// follows reports whether words[at] can go on with a name that the word before it is in.
func follows(words []word, at int) bool {
	const longestAbbreviation = 3
	between := words[at].before
	if len(words[at-1].key) <= longestAbbreviation {
		between = strings.TrimPrefix(between, ".")
	}
	return strings.Count(between, "\n") < 2 &&
		!strings.ContainsFunc(between, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("-‐'’‘\"“”`()·", r) })
}

// isShortAt reports whether words[at] is the surname, and not plainly someone else's.
func (n Name) isShortAt(words []word, at int) bool {
	if words[at].key != n.keys[len(n.keys)-1] || words[at].isHan() {
		return false
	}
	if at == 0 || !follows(words, at) || !words[at-1].isCapitalised() {
		return true
	}
	return lexicon.IsTitle(words[at-1].key) || strings.HasPrefix(n.keys[0], words[at-1].key)
}
