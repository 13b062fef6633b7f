package feature

import (
	"math/bits"

	"referent/internal/knowledge/wordnet"
	"referent/internal/learn"
)

// This file has Referent's own extractors over WordNet.

// grade packs a relation into few enough values to learn from.
func grade(r wordnet.Relation) learn.Value {
	if r.Way == wordnet.Unrelated {
		return 0
	}
	return learn.Value(r.Way) | learn.Flag(r.Rarity > 0)<<3 | learn.Flag(r.Links > 2)<<4
}

// sharesHead is a grade of its own, since a word is always its own synonym.
const sharesHead learn.Value = 1 << 5

func relationOf(anaphor, antecedent *Profile, relate func(a, b wordnet.Word) wordnet.Relation) learn.Value {
	switch {
	case anaphor.form == pronominal || antecedent.form == pronominal:
		return 0
	case anaphor.stem == antecedent.stem:
		return sharesHead
	}
	return grade(relate(antecedent.term().Words, anaphor.term().Words))
}

// closestKin is the way of the nearest member that agrees with the anaphor by WordNet.
func (e *Entity) closestKin(anaphor *Profile) learn.Value {
	if e.kin == nil {
		e.kin = new(learn.Value)
		for _, member := range e.Members[:min(len(e.Members), mostMembers)] {
			if kin := relationOf(anaphor, member, wordnet.Word.Kinship); kin == sharesHead || *e.kin == 0 {
				*e.kin = kin
			}
		}
	}
	return *e.kin
}

func (p *Profile) wordClass() learn.Value {
	if p.form == pronominal {
		return 0
	}
	return learn.Value(p.term().Words.Class())
}

// breadth tells general nouns, which often refer back, from particular ones.
func (p *Profile) breadth() learn.Value {
	if p.form == pronominal {
		return 0
	}
	return learn.Value(bits.Len(uint(p.term().Words.Breadth()))+1) / 2
}

func wordNetRelations(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	relation := relationOf(a, b, wordnet.Word.To)
	row.Category("wordnet relation", relation)
	row.Category("wordnet way, number", relation&(sharesHead|7), compare(a.number, b.number), learn.Flag(a.entityType == b.entityType))
	row.Category("wordnet way, distance", relation&(sharesHead|7), learn.Value(min(p.sentencesApart(), 3)))
	row.Category("wordnet entity", p.Entity.closestKin(a))
}

func wordNetSketch(p Pair, f *learn.Features) {
	if p.Antecedent == nil {
		return
	}
	if relation := relationOf(p.Anaphor, p.Antecedent, wordnet.Word.Kinship); relation != 0 && relation != sharesHead {
		f.Add("kin", learn.Value(p.Anaphor.form), relation)
	}
}

func wordNetClasses(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Category("antecedent class", b.wordClass())
	row.Category("same class", compare(a.wordClass(), b.wordClass()), learn.Flag(a.stem == b.stem))
	row.Category("breadths", min(a.breadth(), 5), min(b.breadth(), 5), learn.Flag(a.stem == b.stem))
}

func ownClass(a *Profile, row *learn.Row) {
	row.Category("own class", a.wordClass())
	row.Category("own breadth", a.breadth())
}

func modifiersByWordNet(p Pair, row *learn.Row) {
	var fit learn.Value
	if p.Anaphor.stem == p.Antecedent.stem {
		fit = learn.Value(p.Antecedent.term().ModifiersByWordNet(p.Anaphor.term()).Fit)
	}
	row.Category("modifiers by wordnet", fit)
}
