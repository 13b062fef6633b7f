package feature

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

// This file has the extractors of Soon, Ng and Lim, as section 3.3.1 of the
// ELERFED report describes them.

// The values of a test that may lack the facts.
const (
	unknown learn.Value = iota
	agrees
	differs
)

func compare[T comparable](a, b T) learn.Value {
	var missing T
	switch {
	case a == missing || b == missing:
		return unknown
	case a == b:
		return agrees
	}
	return differs
}

// mentionTypeByPrefix takes "they" and "their" as definite, as BART does. The
// report found that this scores better than the correct test.
func mentionTypeByPrefix(p Pair, row *learn.Row) {
	addMentionTypes(p, row, strings.HasPrefix(p.Anaphor.first().Lower.Name, "the"))
}

func mentionType(p Pair, row *learn.Row) {
	addMentionTypes(p, row, p.Anaphor.first().Lower.Name == "the")
}

func addMentionTypes(p Pair, row *learn.Row, isDefinite bool) {
	first := p.Anaphor.first().Lower.Name
	pointsInChinese := p.Anaphor.chinese && p.Anaphor.form == demonstrative
	row.Flag("anaphor is definite", isDefinite)
	row.Flag("anaphor is demonstrative", pointsInChinese || first == "this" || first == "that" || first == "these" || first == "those")
	row.Flag("anaphor is pronoun", p.Anaphor.form == pronominal)
	row.Flag("antecedent is pronoun", p.Antecedent.form == pronominal)
	row.Flag("both are names", p.Anaphor.form == proper && p.Antecedent.form == proper)
}

func genderAgreement(p Pair, row *learn.Row) {
	row.Category("gender", compare(p.Anaphor.gender, p.Antecedent.gender))
}

func numberAgreement(p Pair, row *learn.Row) {
	row.Flag("number", compare(p.Anaphor.number, p.Antecedent.number) != differs)
}

func alias(p Pair, row *learn.Row) { row.Flag("alias", areAliases(p.Anaphor, p.Antecedent)) }

// areAliases compares people by their last names, and other names by acronyms
// and by their words without a company's suffix.
func areAliases(a, b *Profile) bool {
	if len(a.name) == 0 || len(b.name) == 0 {
		return false
	}
	if a.gender != lexicon.Neuter && b.gender != lexicon.Neuter && !a.chinese {
		return a.name[len(a.name)-1] == b.name[len(b.name)-1]
	}
	return abbreviates(a, b) || abbreviates(b, a) || slices.Equal(withoutSuffix(a.name), withoutSuffix(b.name))
}

func abbreviates(short, long *Profile) bool {
	if short.chinese && shortensInChinese(short, long) {
		return true
	}
	if len(short.name) != 1 || len(long.initials) < 2 {
		return false
	}
	hasSuffix := len(withoutSuffix(long.name)) < len(long.name)
	return short.name[0] == long.initials || hasSuffix && short.name[0] == long.initials[:len(long.initials)-1]
}

func withoutSuffix(name []string) []string {
	if last := len(name) - 1; last > 0 && slices.Contains(companySuffixes, name[last]) {
		return name[:last]
	}
	return name
}

func appositive(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Flag("appositive", a.chinese && apposedInChinese(a, b) || a.Tree == b.Tree && b.Last+2 == a.First && a.Tree.At(b.Last+1).Text == ",")
}

func stringMatch(p Pair, row *learn.Row) {
	row.Flag("string match", p.Anaphor.stripped == p.Antecedent.stripped)
}

func semanticClass(p Pair, row *learn.Row) {
	verdict := compare(p.Anaphor.class(), p.Antecedent.class())
	if verdict == unknown && p.Anaphor.stem == p.Antecedent.stem {
		verdict = agrees
	}
	row.Category("semantic class", verdict)
}

// class is the detector's type, where Soon et al. take WordNet's. It is 0 when
// the detector is unsure, and for pronouns such as "it" that fit many types.
func (p *Profile) class() learn.Value {
	fitsMany := p.Level == annotation.Pronoun && p.pronoun.person == 3 && p.gender != lexicon.Masculine && p.gender != lexicon.Feminine
	if fitsMany || slices.Max(p.Types) < 0.5 {
		return 0
	}
	return p.entityType
}

func sentenceDistance(p Pair, row *learn.Row) { row.Count("sentence distance", p.sentencesApart()) }

func discreteDistance(p Pair, row *learn.Row) {
	row.Flag("same sentence", p.sentencesApart() == 0)
	row.Flag("previous sentence", p.sentencesApart() == 1)
}

func (p Pair) sentencesApart() int { return p.Anaphor.Sentence - p.Antecedent.Sentence }
