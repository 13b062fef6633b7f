// Package alias says how two proper names are related, and gives the keys under
// which related names meet, so that they need not all be compared.
package alias

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"referent/internal/names"
	"referent/internal/nlp/lexicon"
)

// Name is a name, prepared for comparison.
type Name struct {
	Text string
	// Words are those that identify it, in lower case and without accents: no
	// title, article, preposition or "Inc". There is at least one.
	Words []string
	// Core is Words without spaces.
	Core string
	// plain has all its words in that form, without spaces.
	plain string
	// initials are the ways to write it as an acronym.
	initials []string
	// suffix is such as "jr".
	suffix                                 string
	person, office, capitals, clipped, han bool
}

// Only this many words and characters of a name count.
const mostWords, mostCharacters = 12, 120

var (
	joiners    = strings.Fields("the a an of and for in on at to de")
	ranks      = strings.Fields("prime vice deputy first foreign madam")
	legalForms = strings.Fields("inc incorporated corp corporation co company ltd limited plc llc gmbh ag sa")
	shortForms = map[string]string{"st": "saint", "mt": "mount", "ft": "fort", "univ": "university", "dept": "department"}
)

// Parse prepares a name. Titles and the order of forename and surname count only in a person's.
func Parse(text string, person bool) *Name {
	n := &Name{Text: text, person: person}
	if letters := []rune(text); len(letters) > mostCharacters {
		text = string(letters[:mostCharacters])
	}
	text = norm.NFKC.String(text)
	all := fold(text)
	if len(all) == 0 {
		all = []string{text}
	}
	n.plain, n.han = strings.Join(all, ""), strings.ContainsFunc(text, isHan)
	n.clipped = len(all) == 1 && strings.HasSuffix(text, ".")
	if of := slices.Index(all, "of"); person && of > 0 && lexicon.IsTitle(all[of-1]) {
		n.Words, n.office, n.person = slices.Clone(all), true, false
	} else if n.Words = slices.Clone(all); person && !n.han {
		n.Words, n.suffix = personal(text)
		n.office = !slices.ContainsFunc(n.Words, func(word string) bool { return !lexicon.IsTitle(word) && !slices.Contains(ranks, word) })
	} else if last := len(all) - 1; last > 0 && slices.Contains(legalForms, all[last]) {
		n.Words = n.Words[:last]
	}
	if n.Words = slices.DeleteFunc(n.Words, func(word string) bool { return slices.Contains(joiners, word) }); len(n.Words) == 0 {
		n.Words = all
	}
	n.Core = strings.Join(n.Words, "")
	capitals := 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	n.capitals = len(n.Words) == 1 && len(n.Core) <= 8 && capitals >= 2 && 2*capitals > len(n.Core)
	if all[0] == "the" {
		all = all[1:]
	}
	for _, words := range [][]string{n.Words, all, slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(joiners, word) })} {
		if short := initialsOf(words); len(words) > 1 && !n.han && !slices.Contains(n.initials, short) {
			n.initials = append(n.initials, short)
		}
	}
	return n
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// fold returns words in lower case, without accents, full stops and possessives.
// Han characters are one word however they are spaced, unless a dot parts them
// as it does a foreigner's names.
func fold(text string) []string {
	text = strings.NewReplacer("’", "'", "&", " and ").Replace(strings.ToLower(text))
	text = strings.TrimSuffix(text, "'s")
	unspaced := strings.ContainsFunc(text, isHan)
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		case unicode.IsMark(r) || r == '.' || r == '\'' || unspaced && unicode.IsSpace(r):
			return -1
		}
		return ' '
	}, norm.NFD.String(text)))
	for i, word := range words {
		if long, found := shortForms[word]; found && len(words) > 1 {
			words[i] = long
		}
	}
	return words[:min(len(words), mostWords)]
}

// personal drops all up to the last title, as in "former US President Clinton".
func personal(text string) (words []string, suffix string) {
	parts := names.Parse(text)
	words = fold(strings.Join(parts[names.Role:names.Suffix], " "))
	for i := len(words) - 2; i >= 0; i-- {
		if lexicon.IsTitle(words[i]) {
			return words[i+1:], parts[names.Suffix]
		}
	}
	return words, parts[names.Suffix]
}

func initialsOf(words []string) string {
	var initials []rune
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		initials = append(initials, first)
	}
	return string(initials)
}

// IsTitle reports whether the name is only a title, such as "Prime Minister" or "King of Spain".
func (n *Name) IsTitle() bool { return n.office }

// IsSurname reports whether the name is a person's, and one word.
func (n *Name) IsSurname() bool { return n.person && len(n.Words) == 1 }

// IsAcronym reports whether the name is written as one.
func (n *Name) IsAcronym() bool { return n.capitals }

// IsShort reports whether the name is one word, or two Han characters.
func (n *Name) IsShort() bool {
	return len(n.Words) == 1 && (!n.han || utf8.RuneCountInString(n.Core) <= 2)
}
