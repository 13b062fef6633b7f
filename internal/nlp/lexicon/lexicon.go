// Package lexicon guesses from spelling alone what a word or a name stands for.
// It learns from word lists, and so knows far more names than a coreference
// corpus has.
package lexicon

import (
	"cmp"
	"errors"

	"referent/internal/language"
	"referent/internal/learn"
)

// Model is a trained lexicon.
type Model struct {
	// Language is empty for English. Chinese has word lists in place of Genders.
	Language string            `json:"language,omitempty"`
	Genders  *learn.Classifier `json:"genders"`
	Names    *learn.Classifier `json:"names"`
	// Vectors may be missing.
	Vectors *Vectors `json:"vectors,omitempty"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil {
		return errors.New("its lexicon is missing")
	}
	if m.IsChinese() {
		return m.Names.Check()
	}
	return cmp.Or(m.Genders.Check(), m.Names.Check())
}

const epochs, nameMargin, floor = 12, 12, 0.7

// Train learns the genders of words, and the kinds of names.
func Train(session learn.Session, words []GenderedWord, names []Name) (m *Model, err error) {
	const genderMargin = 4
	m = &Model{}
	var instances []learn.Labelled
	for _, word := range words {
		instances = append(instances, learn.Labelled{Features: word.features(), Class: string(word.Gender)})
	}
	if m.Genders, err = learn.Fit(learn.Schedule{Session: session, Epochs: epochs}, instances, genderMargin, floor); err != nil {
		return nil, err
	}
	return m, m.learnNames(session, names)
}

// TrainChinese learns the kinds of Chinese names.
func TrainChinese(session learn.Session, names []Name) (*Model, error) {
	m := &Model{Language: language.Chinese}
	return m, m.learnNames(session, names)
}

func (m *Model) learnNames(session learn.Session, names []Name) (err error) {
	var instances []learn.Labelled
	for _, name := range names {
		instances = append(instances, learn.Labelled{Features: m.nameFeatures(name.Text), Class: name.Kind})
	}
	m.Names, err = learn.Fit(learn.Schedule{Session: session, Epochs: epochs, Dropout: 0.2}, instances, nameMargin, floor)
	return err
}
