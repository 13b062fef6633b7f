package feature

import (
	"slices"
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp"
)

// This file has the extractors that relate the two mentions of a pair.

// likeness grades how alike two mentions are in their words.
type likeness learn.Value

const (
	unlike likeness = iota
	// sharedWord means that one mention's head is among the other's words.
	sharedWord
	// clashingHead is the same head with modifiers or names that rule each other out.
	clashingHead
	sameHead
	// sameName also holds when one name is part of, or short for, the other.
	sameName
	sameCore
	sameWords
)

func likenessOf(a, b *Profile) likeness {
	if a.form == pronominal || b.form == pronominal {
		if a.pronoun == b.pronoun {
			return sameWords
		}
		return unlike
	}
	common := shared(a.name, b.name)
	switch {
	case a.stripped == b.stripped:
		return sameWords
	case a.core == b.core && a.coordinated == b.coordinated:
		return sameCore
	case a.coordinated == b.coordinated && (common > 0 && common >= min(len(a.name), len(b.name)) || abbreviates(a, b) || abbreviates(b, a)):
		return sameName
	case a.stem == b.stem:
		if a.coordinated != b.coordinated || common > 0 || len(a.modifiers) > 0 && len(b.modifiers) > 0 && shared(a.modifiers, b.modifiers) == 0 {
			return clashingHead
		}
		return sameHead
	case slices.Contains(b.content, a.stem) || slices.Contains(a.content, b.stem):
		return sharedWord
	}
	return unlike
}

// coverage says whether none, some or all of a are among b, or a is empty.
func coverage(a, b []learn.Value) learn.Value {
	switch common := shared(a, b); {
	case len(a) == 0:
		return 0
	case common == 0:
		return 1
	case common < len(a):
		return 2
	}
	return 3
}

func wordOverlap(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	like := learn.Value(likenessOf(a, b))
	heads := learn.Flag(a.stem == b.stem)
	row.Category("likeness", like, learn.Flag(a.text == b.text))
	row.Category("likeness, kind", like, b.kind())
	row.Category("likeness, distance", like, learn.Bucket(p.sentencesApart()))
	row.Category("likeness, types", like, a.entityType, learn.Flag(a.entityType == b.entityType))
	row.Category("likeness, numbers", like, learn.Value(a.number), learn.Value(b.number))
	row.Category("likeness, lengths", like, min(a.length(), 4), min(b.length(), 4))
	row.Category("likeness, modifying", like, learn.Flag(a.anchor().Dependency.Name == "compound"), learn.Flag(b.anchor().Dependency.Name == "compound"))
	row.Category("content", heads, coverage(a.content, b.content), coverage(b.content, a.content))
	row.Category("shared content", heads, learn.Value(min(shared(a.content, b.content), 4)))
	row.Category("modifiers", heads, coverage(a.modifiers, b.content), coverage(b.modifiers, a.content))
	row.Category("head spelling", learn.Flag(a.anchor().Text == b.anchor().Text), heads, learn.Flag(a.anchor().Prefix(4) == b.anchor().Prefix(4)), a.anchor().UPOS.Value)
	row.Category("same head", heads*a.stem)
}

// bond is a construction that ties two mentions of one sentence.
func bond(a, b *Profile) learn.Value {
	if a.Tree != b.Tree {
		return 0
	}
	x, y := a.anchor(), b.anchor()
	copular := learn.Flag(a.Tree.Child(a.Anchor, "cop") != nlp.NoParent)
	switch {
	case a.Anchor == b.Anchor:
		return 1
	case x.Parent == b.Anchor:
		return learn.Value(2).With(x.Dependency.Value).With(learn.Flag(b.contains(a)))
	case y.Parent == a.Anchor:
		return learn.Value(3).With(y.Dependency.Value).With(copular)
	case x.Parent == y.Parent:
		return learn.Value(4).With(x.Dependency.Value).With(y.Dependency.Value)
	case b.contains(a):
		return 5
	}
	// The antecedent commands the anaphor when its governor is above the anaphor.
	for i, steps := x.Parent, 0; i != nlp.NoParent && steps < 6; i, steps = a.Tree.At(i).Parent, steps+1 {
		if w := a.Tree.At(i); w.Parent == y.Parent {
			return learn.Value(6).With(y.Dependency.Value).With(w.Dependency.Value)
		}
	}
	return 7
}

// between describes the few words that separate two mentions of one sentence.
func between(a, b *Profile) (words learn.Value) {
	if a.Tree != b.Tree || a.First <= b.Last || a.First-b.Last > 4 {
		return 0
	}
	words = 1
	for i := b.Last + 1; i < a.First; i++ {
		words = words.With(a.Tree.At(i).Lower.Value)
	}
	return words
}

func syntax(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	tie, sameType := bond(a, b), learn.Flag(a.entityType == b.entityType)
	reflexive := learn.Flag(a.form == pronominal && strings.Contains(a.anchor().Lower.Name, "sel"))
	row.Category("bond", tie, reflexive)
	row.Category("bond, agreement", tie, sameType, compare(a.number, b.number))
	row.Category("nesting", learn.Flag(b.contains(a)), learn.Flag(a.anchor().Dependency.Name == "nmod:poss"))
	row.Category("between", between(a, b))
	row.Category("between, type", between(a, b), sameType)
	row.Category("same governor", learn.Flag(a.governor().Prefix(5) == b.governor().Prefix(5)), learn.Flag(a.role() == b.role()), learn.Flag(a.Tree == b.Tree))
	row.Category("same neighbours", learn.Flag(a.before() == b.before()), learn.Flag(a.after() == b.after()))
}

// voices says whether the same person utters both mentions, as far as the
// input's speakers and quotation marks tell.
func voices(a, b *Profile) learn.Value {
	quoted := learn.Flag(a.Quotation > 0) | learn.Flag(b.Quotation > 0)<<1 | learn.Flag(a.Quotation == b.Quotation)<<2
	return compare(a.Speaker, b.Speaker)<<3 | quoted
}

// reports says whether p is the subject of a verb that introduces speech.
func (p *Profile) reports() bool {
	parent := p.anchor().Parent
	return p.anchor().Dependency.Name == "nsubj" && (p.Tree.Child(parent, "ccomp") != nlp.NoParent || p.governor().Dependency.Name == "parataxis")
}

func speakers(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Category("voices", voices(a, b), b.pronoun.family)
	row.Category("reporting", learn.Flag(a.Quotation > 0), learn.Flag(b.reports()), learn.Flag(a.reports()), learn.Value(min(p.sentencesApart(), 2)))
}
