package feature

import (
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
)

// This file has what the word vectors and the parts of names tell.

// gistSize is how much of their vectors a mention's words give to their sum.
const gistSize = 96

func (p *Profile) readVectors(vectors *lexicon.Vectors) {
	p.vector, p.gist = vectors.Of(p.anchor().Lower.Name), make([]float32, gistSize)
	p.governorVector = vectors.Of(p.governor().Lower.Name)[:gistSize]
	for i := p.First; i <= min(p.Last, p.First+longest); i++ {
		if w := p.Tree.At(i); mention.IsContent(w) {
			learn.AddScaled(p.gist, 1, vectors.Of(w.Lower.Name))
		}
	}
	lexicon.Normalise(p.gist)
}

// DenseSize is the length of what Dense returns.
const DenseSize = 64

// Dense returns the meaning of the head, as an input for a network.
func (p *Profile) Dense() []float32 {
	return mention.AppendVector(nil, p.vector[:DenseSize], 0.3)
}

// closeness grades the angle between two vectors from 0 to 10.
func closeness(a, b []float32) learn.Value { return learn.Value(max(learn.Dot(a, b)*10+0.5, 0)) }

// headCloseness is 0 for a pronoun, whose vector says nothing of its referent.
func headCloseness(a, b *Profile) learn.Value {
	if a.form == pronominal || b.form == pronominal {
		return 0
	}
	return 1 + closeness(a.vector, b.vector)
}

func meaning(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	heads, sameHead := headCloseness(a, b), learn.Flag(a.stem == b.stem)
	row.Category("head meaning", heads)
	row.Category("head meaning, type", heads, learn.Flag(a.entityType == b.entityType), compare(a.number, b.number))
	row.Category("gist", closeness(a.gist, b.gist), sameHead)
	row.Category("head, gist", closeness(b.gist, a.vector), sameHead)
	row.Category("governor meaning", closeness(a.governorVector, b.governorVector)/2, learn.Flag(a.role() == b.role()), learn.Flag(a.Tree == b.Tree))
	row.Category("governor, gist", closeness(a.governorVector, b.gist))
	row.Category("entity meaning", p.Entity.historyFor(a).closest)
}

// namePlace says which words of two names are the same.
func namePlace(a, b *Profile) learn.Value {
	if len(a.name) == 0 || len(b.name) == 0 {
		return 0
	}
	x, y := a.name, b.name
	return 1 | learn.Flag(x[0] == y[0])<<1 | learn.Flag(x[len(x)-1] == y[len(y)-1])<<2 | learn.Flag(len(x) > 1)<<3 | learn.Flag(len(y) > 1)<<4
}

// spellsOut reports whether a word in capitals has the first letters of a phrase, name or not.
func spellsOut(short, long *Profile) bool {
	return len(short.capitals) > 1 && (short.capitals == long.acronym || short.capitals == long.initials)
}

func nameParts(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	person := learn.Flag(a.person) + learn.Flag(b.person)
	row.Category("name parts", namePlace(a, b), person)
	row.Category("titles", namePlace(a, b)&7, compare(a.title, b.title), learn.Flag(a.title == 0), learn.Flag(b.title == 0))
	row.Category("acronym", learn.Flag(spellsOut(a, b)), learn.Flag(spellsOut(b, a)))
	row.Category("head among words", learn.Flag(slices.Contains(b.content, a.stem)), learn.Flag(slices.Contains(a.content, b.stem)), learn.Flag(a.stem == b.stem))
	row.Category("counts", compare(a.count, b.count), learn.Flag(a.stem == b.stem), learn.Flag(a.count == 0))
	row.Category("possessors", compare(a.possessor, b.possessor), learn.Flag(a.stem == b.stem), learn.Flag(a.possessor == 0), learn.Flag(b.possessor == 0))
	row.Flag("entity has relative", p.Entity.HasRelativeOf(a))
	if a.chinese { // No Chinese ranker ships to start from, so a small corpus gets the rules as evidence.
		row.Category("rules", learn.Value(max(RuleScore(p)-ruledOut, 0)/2))
		row.Flag("rules link", RuleScore(p) > 0)
	}
}
