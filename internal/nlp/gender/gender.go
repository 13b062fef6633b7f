// Package gender guesses the gender that a given name or a noun for a person
// suggests, from its spelling. It serves agreement with pronouns.
package gender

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
	Neuter    Gender = "neuter"
)

// Word is a word as the classifier takes it.
type Word struct {
	Text   string
	IsName bool
}

// Example is a word with its gender, which is Unknown for "doctor".
type Example struct {
	Word
	Gender Gender
}

// Model is a trained classifier.
type Model struct{ *learn.Classifier }

// Of returns the gender that w suggests.
func (m Model) Of(w Word) Gender { return Gender(m.Classify(w.features())) }

// Train learns a classifier.
func Train(session learn.Session, examples []Example) (Model, error) {
	const epochs, margin, floor = 12, 4, 0.5
	instances := make([]learn.Labelled, len(examples))
	for i, example := range examples {
		instances[i] = learn.Labelled{Features: example.features(), Class: string(example.Gender)}
	}
	classifier, err := learn.Fit(learn.Schedule{Session: session, Epochs: epochs}, instances, margin, floor)
	return Model{classifier}, err
}

func (w Word) features() learn.Features {
	const longestAffix = 7
	letters, isName := []rune("^"+strings.ToLower(w.Text)+"$"), learn.Flag(w.IsName)
	var f learn.Features
	f.Add("kind", isName)
	f.Add("word", isName, learn.Hash(string(letters)))
	for n := 2; n <= min(len(letters), longestAffix); n++ {
		f.Add("suffix", isName, learn.Hash(string(letters[len(letters)-n:])))
		f.Add("prefix", isName, learn.Hash(string(letters[:n])))
	}
	return f
}
