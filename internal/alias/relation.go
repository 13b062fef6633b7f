package alias

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/names"
	"referent/internal/nlp/lexicon"
)

// Relation is how two names are alike. The lesser is the closer.
type Relation int

// The relations.
const (
	Identical Relation = iota
	// Respelt names differ in case, accents, spaces or punctuation.
	Respelt
	// SameWords names differ in titles, small words, legal forms or order.
	SameWords
	// Synonym is for those who know two names to be one thing's. Relate never says it.
	Synonym
	// FullerName has the same surname, and a forename that fits.
	FullerName
	Acronym
	// Abbreviation is "Fla." for "Florida", or 北大 for 北京大学.
	Abbreviation
	// Classified adds a word for the kind of thing, such as "University".
	Classified
	Spelling
	// Ending, Beginning and Inside say where one name stands in the other.
	Ending
	Beginning
	// Derived is such as a demonym or a plural.
	Derived
	Inside
	// OtherForename has the same surname, and a forename that does not fit.
	OtherForename
	SharedWord
	Unrelated
)

func (r Relation) String() string {
	return [...]string{
		"identical", "respelt", "same words", "synonym", "fuller name", "acronym", "abbreviation", "classified", "spelling",
		"ending", "beginning", "derived", "inside", "other forename", "shared word", "unrelated",
	}[r]
}

// IsPart reports whether the shorter name stands in the longer.
func (r Relation) IsPart() bool {
	return r == Classified || r == Ending || r == Beginning || r == Inside
}

// Match is two names, the shorter first, and their relation.
type Match struct {
	Short, Long *Name
	Relation    Relation
}

// Relate returns the closest relation of two names, whichever comes first.
func Relate(a, b *Name) Match {
	if len(a.Core) > len(b.Core) || len(a.Core) == len(b.Core) && a.Text > b.Text {
		a, b = b, a
	}
	return Match{a, b, relation(a, b)}
}

func relation(short, long *Name) Relation {
	switch {
	case short.Text == long.Text:
		return Identical
	case short.plain == long.plain:
		return Respelt
	case short.Core == long.Core:
		return SameWords
	case short.han && long.han:
		return hanRelation(short, long)
	}
	s, l, shared := short.Words, long.Words, 0
	for _, word := range s {
		if slices.Contains(l, word) {
			shared++
		}
	}
	contained := shared == len(s) && len(s) <= len(l)
	sameSurname := short.person && long.person && len(s) > 1 && len(l) > 1 && s[len(s)-1] == l[len(l)-1]
	switch {
	case contained && len(s) == len(l):
		return SameWords
	case sameSurname && (contained || forenamesFit(s[0], l[0])):
		return FullerName
	case short.capitals && (slices.Contains(long.initials, short.Core) || long.capitals && len(long.Core) == len(short.Core)+1 && strings.HasPrefix(long.Core, short.Core)),
		len(s) > 1 && spellsOut(s, l):
		return Acronym
	case len(s) == 1 && len(l) == 1 && (short.clipped || short.capitals) && len(short.Core) > 1 && abbreviates(short.Core, long.Core),
		short.capitals && len(l) > 2 && strings.HasPrefix(short.Core, initialsOf(l)): // The full name is cut short.
		return Abbreviation
	case contained && !long.person && !slices.ContainsFunc(l, func(word string) bool { return !slices.Contains(s, word) && !isClassifier(word) }):
		return Classified
	case contained && slices.Equal(s, l[len(l)-len(s):]):
		return Ending
	case contained && slices.Equal(s, l[:len(s)]):
		return Beginning
	case contained:
		return Inside
	case len(s) == len(l) && shared == len(s)-1 && derives(s[len(s)-1], l[len(l)-1]):
		return Derived
	case misspells(short.Core, long.Core):
		return Spelling
	case sameSurname:
		return OtherForename
	case shared > 0:
		return SharedWord
	}
	return Unrelated
}

// hanRelation goes by characters. A person's surname comes first, unless the name is foreign.
func hanRelation(short, long *Name) Relation {
	s, l := short.Core, long.Core
	first, size := utf8.DecodeRuneInString(s)
	switch {
	case strings.HasSuffix(l, s):
		return Ending
	case strings.HasPrefix(l, s) && !long.person && utf8.RuneCountInString(l[len(s):]) == 1 && size < len(s):
		return Classified // As 北京市 is to 北京.
	case strings.HasPrefix(l, s):
		return Beginning
	case strings.Contains(l, s):
		return Inside
	case !long.person && abbreviates(s, l):
		return Abbreviation
	case utf8.RuneCountInString(s) > 3 && names.EditDistance(s, l) == 1:
		return Spelling
	case short.person && long.person && strings.HasPrefix(l, string(first)):
		return OtherForename
	case slices.ContainsFunc(bigrams(s), func(two string) bool { return strings.Contains(l, two) }):
		return SharedWord
	}
	return Unrelated
}

func bigrams(text string) []string {
	letters := []rune(text)
	var pairs []string
	for i := 1; i < len(letters); i++ {
		pairs = append(pairs, string(letters[i-1:i+1]))
	}
	return pairs
}

// abbreviates reports whether short keeps the first character of long, and others in their order.
func abbreviates(short, long string) bool {
	for i, r := range short {
		at := strings.IndexRune(long, r)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		long = long[at+utf8.RuneLen(r):]
	}
	return true
}

// spellsOut reports whether the names differ only in that long spells out the first word of short: "US Navy".
func spellsOut(short, long []string) bool {
	words := len(long) - len(short) + 1
	return words > 1 && slices.Equal(short[1:], long[words:]) && short[0] == initialsOf(long[:words])
}

func isClassifier(word string) bool {
	cue := lexicon.Cue(word)
	return cue == "body" || cue == "land" || word == "state" || word == "republic"
}

var endings = strings.Fields("s es n ns an ans ian ians ese ish i is ic ism ist ists ity er ers")

// derives reports whether one word is the other's stem with an ending of a people or a plural.
func derives(a, b string) bool {
	stem := 0
	for stem < min(len(a), len(b)) && a[stem] == b[stem] {
		stem++
	}
	x, y := a[stem:], b[stem:]
	return stem >= 4 && (len(x) <= 2 && slices.Contains(endings, y) || len(y) <= 2 && slices.Contains(endings, x))
}

func misspells(short, long string) bool {
	allowed := min(len(short)/5, 2)
	return allowed > 0 && len(long)-len(short) <= allowed && (short[0] == long[0] || short[len(short)-1] == long[len(long)-1]) &&
		!strings.ContainsFunc(short, unicode.IsDigit) && names.EditDistance(short, long) <= allowed
}

func forenamesFit(a, b string) bool {
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || formalNames[a] == b || formalNames[b] == a
}

// formalNames has the English pet names that are not the start of the full one.
var formalNames = func() map[string]string {
	formal := map[string]string{}
	for entry := range strings.FieldsSeq(`william:bill,billy robert:bob,bobby richard:dick,rick james:jim,jimmy john:jack,johnny
		joseph:joe michael:mike thomas:tom,tommy edward:ted,eddie anthony:tony charles:charlie,chuck david:dave
		stephen:steve andrew:andy nicholas:nick lawrence:larry henry:harry,hank gerald:jerry daniel:danny elizabeth:liz,beth,betty
		margaret:maggie,peggy katherine:kate,kathy catherine:cathy susan:sue jennifer:jenny rebecca:becky`) {
		name, pets, _ := strings.Cut(entry, ":")
		for pet := range strings.SplitSeq(pets, ",") {
			formal[pet] = name
		}
	}
	return formal
}()

var qualifiers = strings.Fields("north south east west northern southern eastern western central new old upper lower greater downtown")

// IsQualifier reports whether a word in lower case is such as "north" or "new".
func IsQualifier(word string) bool { return slices.Contains(qualifiers, word) }

// Qualified reports whether only one of the names has a word such as "North" or
// "New", which mostly makes another thing of it.
func (m Match) Qualified() bool {
	return m.differsBy(IsQualifier)
}

// Renumbered reports whether the names differ in a number, or in "Jr" and the like.
func (m Match) Renumbered() bool {
	return m.Short.suffix != m.Long.suffix || m.differsBy(func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) })
}

func (m Match) differsBy(test func(word string) bool) bool {
	lacks := func(a, b *Name) bool {
		return slices.ContainsFunc(a.Words, func(word string) bool { return test(word) && !slices.Contains(b.Words, word) })
	}
	return m.Relation > Acronym && (lacks(m.Short, m.Long) || lacks(m.Long, m.Short))
}
