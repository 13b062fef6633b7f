package feature

import (
	"strings"
	"sync"

	"referent/internal/knowledge"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// facts are what only some extractors know of a mention. Each group is
// worked out when it is first needed.
type facts struct {
	structure func() *structure
	naming    func() *naming
	traits    func() *traits
	term      func() *knowledge.Term
}

func factsOf(p *Profile, words *lexicon.Model) facts {
	return facts{
		structure: sync.OnceValue(p.findStructure),
		naming:    sync.OnceValue(p.findNaming),
		traits:    sync.OnceValue(func() *traits { return p.findTraits(words) }),
		term:      sync.OnceValue(p.findTerm),
	}
}

// spell joins the words from first to last, as far as the limit allows.
func (p *Profile) spell(first, last int) string {
	var texts []string
	for i := first; i <= min(last, first+longest); i++ {
		texts = append(texts, p.Tree.At(i).Text)
	}
	return strings.Join(texts, p.wordGap())
}

func (p *Profile) wordGap() string {
	if p.chinese {
		return ""
	}
	return " "
}

// IsName reports whether the mention is a proper name.
func (p *Profile) IsName() bool { return p.form == proper }

// IsPronoun reports whether the mention is a personal or demonstrative pronoun.
func (p *Profile) IsPronoun() bool { return p.form == pronominal }

// IsThirdPerson reports whether the mention is a form of he, she, it or they.
func (p *Profile) IsThirdPerson() bool {
	family := p.pronoun.family
	return family == pronouns["he"].family || family == pronouns["she"].family || family == pronouns["it"].family || family == pronouns["they"].family
}

// IsIndefinite reports whether the mention has the article "a" or "an".
func (p *Profile) IsIndefinite() bool { return p.form == indefinite }

// Standing is greatest for an entity's canonical mention: its longest name,
// else its longest nominal, else its longest pronoun.
func (p *Profile) Standing() int {
	const aboveAnyLength = 1 << 28
	length := p.Range(p.Tree.Sentence).Len()
	switch p.form {
	case pronominal:
		return length
	case proper:
		return 2*aboveAnyLength + length
	}
	return aboveAnyLength + length
}

// IsFreeNominal reports whether the mention is headed by a common noun, and no apposition or predicate, which syntax alone would link.
func (p *Profile) IsFreeNominal() bool {
	w := p.anchor()
	return p.form != proper && w.UPOS.Name == "NOUN" && w.Dependency.Name != "appos" && p.Tree.Child(p.Anchor, "cop") == nlp.NoParent
}

// HeadStem is the same for the singular and the plural of a head.
func (p *Profile) HeadStem() learn.Value { return p.stem }
