// Package names parses proper names into parts and compares them, as in section
// 5.3 of the ELERFED report. Its word lists are for names written in English text.
package names

import (
	"slices"
	"strings"

	"referent/internal/nlp/lexicon"
)

// Part is a part of a name. These are the tags of Daumé's HAPNIS.
type Part int

// The parts, in the order in which they usually stand.
const (
	Role Part = iota
	Forename
	Middle
	// Link is a particle before a surname, as in "van der Waals".
	Link
	Surname
	Suffix
	parts
)

func (p Part) String() string {
	return [parts]string{"role", "forename", "middle", "link", "surname", "suffix"}[p]
}

// Name has the words of each Part, in lower case and without full stops.
type Name [parts]string

var (
	links    = strings.Fields("al bin ben d' da de del della den der di dos du el ibn la le of ten ter van von")
	suffixes = strings.Fields("jr sr ii iii iv esq md phd inc corp co ltd plc llc gmbh")
	tidy     = strings.NewReplacer(".", "", ",", " , ", " - ", "-", "’", "'")
)

// Parse goes by the places of the words. It takes any name, so the last word of
// an organization's is its surname. It also reads "Mendel, Gregor".
func Parse(text string) Name {
	words := strings.Fields(strings.TrimSuffix(tidy.Replace(strings.ToLower(strings.TrimSpace(text))), "'s"))
	if len(words) > 1 && words[0] == "the" {
		words = words[1:]
	}
	var n Name
	isComma := func(word string) bool { return word == "," }
	take := func(part Part, from, to int) {
		n[part] = strings.Join(slices.DeleteFunc(slices.Clone(words[from:to]), isComma), " ")
		words = slices.Delete(words, from, to)
	}
	end := len(words)
	for end > 1 && (isComma(words[end-1]) || slices.Contains(suffixes, words[end-1])) {
		end--
	}
	take(Suffix, end, len(words))
	if comma := slices.Index(words, ","); comma >= 0 {
		words = slices.DeleteFunc(slices.Concat(words[comma+1:], words[:comma]), isComma)
	}
	if len(words) == 0 {
		return n
	}
	take(Surname, len(words)-1, len(words))
	start := len(words)
	for start > 0 && slices.Contains(links, words[start-1]) {
		start--
	}
	if start == 0 && len(words) == 1 && (words[0] == "ben" || words[0] == "al") {
		start++ // Alone, these are more often given names.
	}
	take(Link, start, len(words))
	roles := 0
	for roles < len(words) && lexicon.IsTitle(words[roles]) {
		roles++
	}
	take(Role, 0, roles)
	take(Forename, 0, min(len(words), 1))
	take(Middle, 0, len(words))
	return n
}
