package feature

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// This file judges links with no training, for a language that has no chains to learn from.

// The log odds that the rules give. They are set by judgement, and fitted to nothing.
const (
	certain  = 5
	likely   = 3
	possible = 1.5
	// These two only order the editor's candidates. Even summed over a long
	// chain, they stay below a new entity.
	unlikely = -6
	ruledOut = -10
)

// RuleScore returns the log odds of a link against a new entity.
func RuleScore(p Pair) float64 {
	a, b := p.Anaphor, p.Antecedent
	nearness := -0.02 * float64(min(p.Distance, 50))
	score := float64(unlikely)
	switch fit := p.Entity.fitFor(a); {
	case a.chinese && apposedInChinese(a, b), a.IsName() && b.IsName() && slices.Equal(a.name, b.name) && len(a.name) > 0:
		score = certain
	case a.party() == 1 || a.party() == 2 || a.party() == 4:
		score = speakerScore(p)
	case fit.encloses || fit.number&differs != 0 || !a.IsName() && fit.gender&differs != 0 || !typesSuit(a, b):
		score = ruledOut
	case a.IsPronoun():
		score = pronounScore(p)
	case a.IsName():
		if b.IsName() && !fit.clashes && (abbreviates(a, b) || abbreviates(b, a) || likenessOf(a, b) == sameName && a.person) {
			score = likely
		}
	default:
		score = nominalScore(p)
	}
	return score + nearness
}

// typesSuit goes by a pronoun's own sense, since its type is a guess.
func typesSuit(a, b *Profile) bool {
	switch {
	case b.party() == 1 || b.party() == 2 || b.party() == 4:
		return false
	case !a.IsPronoun():
		return a.Type == b.Type || a.IsName() && b.IsName() && a.person == b.person
	case a.pronoun == pronouns["here"]:
		return slices.Contains([]string{"GPE", "LOC", "FAC"}, annotation.ACEType(b.Type))
	case a.pronoun.gender == lexicon.Unknown && a.number == eitherNumber:
		return true
	}
	return b.person == (a.pronoun.gender != lexicon.Neuter)
}

// speakerScore links "I" to who speaks, and "I", "we" or "you" to the same word from the same mouth.
func speakerScore(p Pair) float64 {
	a, b := p.Anaphor, p.Antecedent
	sameMouth := a.Speaker == b.Speaker && (a.Quotation > 0) == (b.Quotation > 0) && (a.Quotation == 0 || a.Turn == b.Turn)
	if a.party() == 1 && b.isAt(a.Voices[thisTurn]) || a.pronoun == b.pronoun && sameMouth {
		return likely
	}
	return unlikely
}

// pronounScore prefers near subjects, names and pronouns.
func pronounScore(p Pair) float64 {
	a, b := p.Anaphor, p.Antecedent
	reflexive := a.traits().values[reflexivePronoun] == 1
	sameVerb := a.Tree == b.Tree && a.anchor().Parent == b.anchor().Parent && a.governor().UPOS.Name == "VERB"
	if sameVerb && !reflexive && b.isSubject() && !a.isSubject() || reflexive && a.Tree != b.Tree {
		return unlikely
	}
	score := possible - 0.8*float64(p.sentencesApart()) - 0.15*float64(p.Entity.Rivals)
	if b.isSubject() {
		score += 1.5
	}
	if b.IsName() || b.IsPronoun() || a.number == plural && b.number == plural {
		score++
	}
	if a.gender == lexicon.Feminine && b.gender == lexicon.Feminine {
		score += 2 // Most names show no gender, so one that does says much.
	}
	if b.anchor().Parent > b.Anchor && b.governor().UPOS.Name != "VERB" && !b.isSubject() {
		score-- // It only qualifies another noun.
	}
	return max(score, unlikely)
}

// nominalScore links a predicate to its subject, "this company" to a near company,
// and the same words to one another.
func nominalScore(p Pair) float64 {
	a, b := p.Anaphor, p.Antecedent
	apart := float64(p.sentencesApart())
	pointsBack := a.form == demonstrative || a.form == definite
	// 公司 ends the name of a company, and 校 stands for 大学.
	namesIt := a.First == a.Last && b.IsName() && !b.person && strings.HasSuffix(b.traits().head, a.traits().head)
	switch {
	case a.Tree == b.Tree && b.isSubject() && b.anchor().Parent == a.Anchor && a.Tree.Child(a.Anchor, "cop") != nlp.NoParent:
		return likely
	case a.form == indefinite || a.form == quantified || b.IsPronoun():
		return unlikely
	case pointsBack && (a.stem == b.stem || namesIt):
		return max(likely-0.4*apart, unlikely)
	case pointsBack && b.IsName():
		return max(possible+1-0.8*apart-0.15*float64(p.Entity.Rivals), unlikely)
	case a.stripped == b.stripped || namesIt || a.First == a.Last && a.stem == b.stem && a.anchor().Len() > 1:
		return max(possible-0.2*apart, unlikely)
	}
	return unlikely
}
