package lexicon

import (
	"strings"

	"referent/internal/learn"
)

// Gender is what agrees with "he", "she" or "it".
type Gender string

// The genders.
const (
	Unknown   Gender = ""
	Masculine Gender = "masculine"
	Feminine  Gender = "feminine"
	// Either is for a person, such as "doctor" or "Robin".
	Either Gender = "either"
	Neuter Gender = "neuter"
)

// Word is a common noun, or the first word of a name.
type Word struct {
	Text   string
	IsName bool
}

// GenderedWord is a word to learn from. Its gender is Unknown unless it is a
// given name or a noun for a person.
type GenderedWord struct {
	Word
	Gender Gender
}

// GenderOf returns the gender that w suggests.
func (m *Model) GenderOf(w Word) Gender {
	if m.IsChinese() {
		return chineseGender(w)
	}
	return Gender(m.Genders.Classify(w.features()))
}

func (w Word) features() learn.Features {
	const longestAffix = 7
	letters, isName := []rune("^"+strings.ToLower(w.Text)+"$"), learn.Flag(w.IsName)
	f := make(learn.Features, 0, 2*longestAffix)
	f.Add("kind", isName)
	f.Add("word", isName, learn.Hash(string(letters)))
	for n := 2; n <= min(len(letters), longestAffix); n++ {
		f.Add("suffix", isName, learn.Hash(string(letters[len(letters)-n:])))
		f.Add("prefix", isName, learn.Hash(string(letters[:n])))
	}
	return f
}
