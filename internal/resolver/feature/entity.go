package feature

import (
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

// Entity is those candidates of one anaphor that share an entity. It lets "she"
// see the name behind "the minister".
type Entity struct {
	// Recency is 0 for the entity that was mentioned last.
	Recency int
	// Members has the nearest first.
	Members []*Profile

	// Rivals counts the nearer entities that Suits holds for.
	Rivals int

	fit     *fit
	history *history
	part    *part
	kin     *learn.Value
}

// fit sums up how the members of an entity suit an anaphor.
type fit struct {
	likeness likeness
	// Each of these has a bit for agrees and one for differs.
	gender, number, speaker learn.Value
	levels                  learn.Value
	// clashes is set by a name such as "Bill Clinton" for "Hillary Clinton".
	clashes  bool
	encloses bool
	types    []float64
}

func (e *Entity) fitFor(anaphor *Profile) *fit {
	if e.fit == nil {
		e.fit = &fit{}
		for _, member := range e.Members {
			e.fit.add(anaphor, member)
		}
	}
	return e.fit
}

func (e *fit) add(anaphor, member *Profile) {
	e.likeness = max(e.likeness, likenessOf(anaphor, member))
	if member.gender != lexicon.Neuter || anaphor.gender != lexicon.Neuter {
		e.gender |= compare(anaphor.gender, member.gender)
	}
	e.number |= compare(anaphor.number, member.number)
	e.levels |= 1 << member.level()
	e.encloses = e.encloses || member.contains(anaphor)
	e.clashes = e.clashes || namesClash(anaphor, member)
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
	const onlyPronouns = 99
	e, members := p.Entity.fitFor(p.Anaphor), p.Entity.Members
	nearest, size := learn.Flag(members[0] == p.Antecedent), learn.Bucket(len(members))
	typeOverlap := learn.Value(onlyPronouns)
	if e.types != nil {
		typeOverlap = overlap(p.Anaphor.Types, e.types)
	}
	row.Category("entity size", size, nearest)
	row.Category("entity recency", learn.Bucket(p.Entity.Recency), min(size, 3))
	row.Category("entity likeness", learn.Value(e.likeness), nearest)
	row.Category("entity agreement", e.gender, e.number)
	row.Category("entity pronouns", e.speaker)
	row.Category("entity levels", e.levels, learn.Flag(e.encloses))
	row.Flag("entity name clash", e.clashes)
	row.Category("entity name clash, likeness", learn.Flag(e.clashes), learn.Value(e.likeness), learn.Flag(p.Anaphor.gender == lexicon.Neuter))
	row.Category("entity type", typeOverlap)
}

// HasRelativeOf reports whether the entity is a person with the anaphor's last
// name and another given name.
func (e *Entity) HasRelativeOf(anaphor *Profile) bool {
	isFullName := func(p *Profile) bool { return len(p.name) > 1 && p.name[0] != "" && p.gender != lexicon.Neuter }
	return isFullName(anaphor) && slices.ContainsFunc(e.Members, func(member *Profile) bool {
		a, b := anaphor.name, member.name
		return isFullName(member) && a[len(a)-1] == b[len(b)-1] && a[0][0] != b[0][0] && !slices.Contains(a, b[0]) && !slices.Contains(b, a[0])
	})
}

// namesClash reports whether each of two names has a word that the other lacks.
func namesClash(a, b *Profile) bool {
	return shared(a.name, b.name) < min(len(a.name), len(b.name)) && !abbreviates(a, b) && !abbreviates(b, a)
}
