package feature

import (
	"referent/internal/learn"
	"referent/internal/nlp"
)

// This file has the extractors that look mostly at one mention.

func (p *Profile) role() learn.Value   { return p.anchor().Dependency.Value }
func (p *Profile) before() learn.Value { return p.Tree.At(p.First - 1).Lower.Value }
func (p *Profile) after() learn.Value  { return p.Tree.At(p.Last + 1).Lower.Value }
func (p *Profile) length() learn.Value { return learn.Bucket(p.Last - p.First) }

// dependents has a bit for each kind of dependent that the anchor has within the mention.
func (p *Profile) dependents() (kinds learn.Value) {
	for i := max(p.First, p.Anchor-longest); i <= min(p.Last, p.Anchor+longest); i++ {
		if w := p.Tree.At(i); w.Parent == p.Anchor && w.UPOS.Name != "PUNCT" {
			kinds |= 1 << (w.Dependency.With(0) % 64)
		}
	}
	return kinds
}

func anaphoricity(a *Profile, row *learn.Row) {
	row.Category("new", 0)
	row.Category("new head", a.anchor().Lower.Value)
	row.Category("new tag", a.anchor().XPOS.Value)
	row.Category("new type", a.entityType)
	row.Category("new first word", a.first().Lower.Value)
	row.Category("new first tags", a.first().XPOS.Value, a.Tree.At(min(a.First+1, a.Last)).XPOS.Value)
	row.Category("new last word", a.Tree.At(a.Last).Lower.Value)
	row.Category("new word before head", a.Tree.At(max(a.Anchor-1, a.First)).Lower.Value)
	row.Category("new word before", a.before())
	row.Category("new word after", a.after())
	row.Category("new length", a.length())
	row.Category("new role", a.role())
	row.Category("new governor", a.role(), a.governor().Lower.Value)
	row.Category("new dependents", a.dependents())
	row.Category("new predicate", learn.Flag(a.Tree.Child(a.Anchor, "cop") != nlp.NoParent))
	row.Category("new quoted", learn.Flag(a.Quotation > 0), learn.Flag(a.Speaker != ""))
	row.Count("new sentence", a.Sentence)
}

func salience(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	sentences := learn.Value(min(p.sentencesApart(), 3))
	row.Count("mention distance", p.Distance)
	row.Category("paragraph distance", learn.Value(min(a.Paragraph-b.Paragraph, 3)), sentences)
	row.Category("antecedent kind", b.kind())
	row.Category("antecedent kind, distance", b.kind(), sentences)
	row.Category("antecedent role", b.role(), sentences)
	row.Category("antecedent depth", learn.Value(min(b.Tree.Depth[b.Anchor], 4)), sentences)
	row.Category("antecedent length", b.length(), learn.Flag(b.coordinated))
	row.Category("antecedent place", learn.Bucket(min(b.First, 10)), learn.Flag(b.Sentence == 0))
	row.Category("roles", a.role(), b.role())
}

func lexical(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Category("antecedent head", b.stem)
	row.Category("antecedent first word", b.first().Lower.Value)
	row.Category("antecedent word before", b.before())
	row.Category("antecedent word after", b.after())
	row.Category("heads", a.stem, b.stem)
	row.Category("head, antecedent type", a.stem, b.entityType, b.level())
	row.Category("governor, antecedent type", a.role(), a.governor().Prefix(5), b.entityType)
}

func agreement(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Category("genders", learn.Hash(string(a.gender)), learn.Hash(string(b.gender)))
	row.Category("numbers", learn.Value(a.number), learn.Value(b.number))
	row.Category("types", a.entityType, b.entityType)
	row.Category("antecedent type, number", b.entityType, learn.Value(b.number))
	row.Category("type overlap", overlap(a.Types, b.Types))
}

// overlap grades the chance that two distributions give the same type.
func overlap(a, b []float64) learn.Value {
	chance := 0.0
	for i := range a {
		chance += a[i] * b[i]
	}
	return learn.Bucket(int(chance * 30))
}
