package feature

import (
	"referent/internal/learn"
	"referent/internal/nlp/gender"
)

// Entity sums up how the candidates that share an entity suit one anaphor. It
// lets "she" see the name behind "the minister".
type Entity struct {
	// Recency is 0 for the entity that was mentioned last.
	Recency int

	nearest  *Profile
	size     int
	likeness likeness
	// Each of these has a bit for agrees and one for differs.
	gender, number, speaker learn.Value
	levels                  learn.Value
	encloses                bool
	types                   []float64
}

// Add takes in a mention of the entity. The nearest must come first.
func (e *Entity) Add(anaphor, member *Profile) {
	if e.size == 0 {
		e.nearest = member
	}
	e.size++
	e.likeness = max(e.likeness, likenessOf(anaphor, member))
	if member.gender != gender.Neuter || anaphor.gender != gender.Neuter {
		e.gender |= compare(anaphor.gender, member.gender)
	}
	e.number |= compare(anaphor.number, member.number)
	e.levels |= 1 << member.level()
	e.encloses = e.encloses || member.contains(anaphor)
	if member.form != pronominal && e.types == nil {
		e.types = member.Types
	}
	if x, y := anaphor.pronoun, member.pronoun; x.person > 0 && y.person > 0 {
		// Between two speakers, "I" and "you" change places.
		swapped := compare(anaphor.Speaker, member.Speaker) == differs && x.person < 3 && x.number != plural
		if !swapped && x == y || swapped && x.person+y.person == 3 && y.number != plural {
			e.speaker |= agrees
		} else {
			e.speaker |= differs
		}
	}
}

func entitySoFar(p Pair, row *learn.Row) {
	e := p.Entity
	nearest, size := learn.Flag(e.nearest == p.Antecedent), learn.Bucket(e.size)
	typeOverlap := learn.Value(99)
	if e.types != nil {
		typeOverlap = overlap(p.Anaphor.Types, e.types)
	}
	row.Category("entity size", size, nearest)
	row.Category("entity recency", learn.Bucket(e.Recency), min(size, 3))
	row.Category("entity likeness", learn.Value(e.likeness), nearest)
	row.Category("entity agreement", e.gender, e.number)
	row.Category("entity pronouns", e.speaker)
	row.Category("entity levels", e.levels, learn.Flag(e.encloses))
	row.Category("entity type", typeOverlap)
}
