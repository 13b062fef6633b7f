package lexicon

import (
	"slices"
	"strings"
	"unicode"

	"referent/internal/learn"
)

// Name is a name to learn from, with the kind of thing that bears it.
type Name struct{ Text, Kind string }

// KindOf returns the likeliest kind of bearer of a name, and how sure that is,
// from 0 to 3.
func (m *Model) KindOf(name string) (kind string, sureness int) {
	scores := m.Names.Scores(m.nameFeatures(name))
	kind = m.Names.Names[learn.Best(scores)]
	if slices.Sort(scores); len(scores) > 1 {
		sureness = min(int((scores[len(scores)-1]-scores[len(scores)-2])*1.5/nameMargin), 3)
	}
	return kind, sureness
}

func (m *Model) nameFeatures(name string) learn.Features {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return nil
	}
	size, lower := learn.Value(min(len(words), 4)), strings.ToLower(strings.Join(words, " "))
	shortestAffix := 2
	if m.IsChinese() {
		shortestAffix = 1
	}
	var f learn.Features
	f.Add("name", learn.Hash(lower))
	f.Add("size", size, learn.Flag(name == strings.ToUpper(name)))
	f.Add("given name", learn.Hash(string(m.GenderOf(Word{words[0], true}))), size)
	for i, word := range strings.Fields(lower) {
		place := learn.Flag(i == 0) | learn.Flag(i == len(words)-1)<<1
		f.Add("word", learn.Hash(word))
		f.Add("placed word", learn.Hash(word), place)
		f.Add("cue", learn.Hash(cues[word]), place)
		letters := []rune(word)
		for n := shortestAffix; n <= min(len(letters), 4); n++ {
			f.Add("suffix", learn.Hash(string(letters[len(letters)-n:])), place)
			f.Add("prefix", learn.Hash(string(letters[:n])))
		}
	}
	return f
}

// Cue returns the group of nouns that a word in lower case is in, or "". What
// is learned of "bay" then holds for "gulf" too.
func Cue(word string) string { return cues[strings.TrimSuffix(word, ".")] }

var cues = byWord(map[string]string{
	"body": `inc corp co ltd plc llc gmbh ag company corporation group holdings bank airlines airways motors industries
			systems technologies partners firm agency association authority board bureau club coalition commission committee
			congress council court department federation foundation government institute league ministry navy army police
			office organization organisation parliament party senate society team trust union university college press`,
	"land": `bay beach cape coast creek desert forest gulf harbor harbour hill hills island islands isle lake mount mountain
			mountains ocean peninsula port river sea strait valley city county district kingdom province region town village
			airport avenue bridge castle park road square station street`,
	"title": `mr mrs ms miss dr prof professor sir dame lord lady king queen prince princess pope bishop father rev reverend
			rabbi imam sheikh president chancellor premier minister secretary senator sen representative rep congressman
			congresswoman governor gov mayor councillor ambassador commissioner judge justice attorney chairman chairwoman
			director chief executive officer spokesman spokeswoman coach general gen colonel col captain capt lieutenant lt
			sergeant sgt admiral commander inspector detective`,
})

// IsTitle reports whether a word in lower case is one that stands before a
// person's name without being part of it.
func IsTitle(word string) bool { return Cue(word) == "title" }
