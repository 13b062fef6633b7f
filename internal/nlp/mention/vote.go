package mention

import (
	"strings"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
)

// Described is a phrase with what Describe said of it.
type Described struct {
	Tree *nlp.Tree
	Phrase
	Description
}

// say is the weight of a mention's vote. Pronouns know least.
var say = map[annotation.Level]float64{annotation.Name: 1, annotation.Nominal: 1, annotation.Pronoun: 0.3}

// Vote describes an entity by its mentions. What the model has not learned is empty.
func (m *Model) Vote(mentions []Described) (entityType, subtype, class string) {
	if len(mentions) == 0 {
		return "", "", ""
	}
	// winner considers the names with a prefix, and returns one without it.
	winner := func(labeller *learn.Labeller, prefix string, ask func(Described) []float64) string {
		if labeller == nil {
			return ""
		}
		votes := make([]float64, len(labeller.Names))
		for _, d := range mentions {
			for i, probability := range ask(d) {
				votes[i] += say[d.Level] * probability
			}
		}
		best, most := "", -1.0
		for i, name := range labeller.Names {
			if rest, fits := strings.CutPrefix(name, prefix); fits && votes[i] > most {
				best, most = rest, votes[i]
			}
		}
		return best
	}
	entityType = winner(m.Types, "", func(d Described) []float64 { return d.Types })
	subtype = winner(m.Subtypes, subtypeName(entityType, ""), func(d Described) []float64 {
		return m.Subtypes.Probabilities(m.input(d.Tree, d.Phrase))
	})
	class = winner(m.Classes, "", func(d Described) []float64 { return m.Classes.Probabilities(m.input(d.Tree, d.Phrase)) })
	return entityType, subtype, class
}

// subtypeName keeps apart subtypes of the same name, such as ACE's two "Underspecified".
func subtypeName(entityType, subtype string) string { return entityType + "\t" + subtype }

// SubtypesOf lists the subtypes that the model has learned for a type.
func (m *Model) SubtypesOf(entityType string) (subtypes []string) {
	if m.Subtypes == nil {
		return nil
	}
	for _, name := range m.Subtypes.Names {
		if subtype, fits := strings.CutPrefix(name, subtypeName(entityType, "")); fits {
			subtypes = append(subtypes, subtype)
		}
	}
	return subtypes
}
