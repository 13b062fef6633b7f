// Package lexicon guesses from spelling alone what a word or a name stands for.
// It learns from word lists, and so knows far more names than a coreference
// corpus has.
package lexicon

import (
	"cmp"
	"errors"

	"referent/internal/learn"
)

// Model is a trained lexicon.
type Model struct {
	Genders *learn.Classifier `json:"genders"`
	Names   *learn.Classifier `json:"names"`
	// Vectors may be missing.
	Vectors *Vectors `json:"vectors,omitempty"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil {
		return errors.New("its lexicon is missing")
	}
	return cmp.Or(m.Genders.Check(), m.Names.Check())
}

const nameMargin = 12

// Train learns the genders of words, and the kinds of names.
func Train(session learn.Session, words []GenderedWord, names []Name) (m *Model, err error) {
	const epochs, genderMargin, floor = 12, 4, 0.7
	m = &Model{}
	var instances []learn.Labelled
	for _, word := range words {
		instances = append(instances, learn.Labelled{Features: word.features(), Class: string(word.Gender)})
	}
	if m.Genders, err = learn.Fit(learn.Schedule{Session: session, Epochs: epochs}, instances, genderMargin, floor); err != nil {
		return nil, err
	}
	instances = nil
	for _, name := range names {
		instances = append(instances, learn.Labelled{Features: m.nameFeatures(name.Text), Class: name.Kind})
	}
	m.Names, err = learn.Fit(learn.Schedule{Session: session, Epochs: epochs, Dropout: 0.2}, instances, nameMargin, floor)
	return m, err
}
