package knowledge

import (
	"cmp"
	"slices"
	"strings"

	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wordnet"
	"referent/internal/words"
)

// Reason is a fact that speaks for or against two phrases being about one thing.
type Reason struct {
	Text    string `json:"text" doc:"Such as: FCC is an agency"`
	Source  Source `json:"source" doc:"WordNet, Wikipedia or pattern counts."`
	Against bool   `json:"against,omitempty" doc:"Set if it speaks against the link."`
}

// Reasons returns what the sources say of two terms, at most one reason from each and one from their modifiers. It says nothing that their spelling shows.
func Reasons(earlier, later *Term) (reasons []Reason) {
	add := func(text string, source Source, against bool) {
		if text != "" && !slices.ContainsFunc(reasons, func(r Reason) bool { return strings.TrimPrefix(r.Text, "the ") == text }) {
			reasons = append(reasons, Reason{text, source, against})
		}
	}
	if c := earlier.ModifiersBeside(later); c.Fit == Incompatible {
		add(c.a.shown()+" is not "+c.b.shown(), c.source, true)
	}
	if strings.EqualFold(earlier.Text, later.Text) {
		return reasons
	}
	r := earlier.Words.To(later.Words)
	add(inWords(r, earlier.looked, later.looked), WordNet, r.Clashes())
	add(byWikipedia(earlier.Article(), later.Article()), Wikipedia, false)
	add(cmp.Or(earlier.InstanceOf(later).Reason(), later.InstanceOf(earlier).Reason()), Patterns, false)
	return reasons
}

// leastAlias is the score from which two phrases mostly link to the same pages.
const leastAlias = 0.5

// byWikipedia gives the surest reason. That two things are merely related is none.
func byWikipedia(a, b *wikipedia.Term) string {
	reason := cmp.Or(a.Redirect(b).Reason(), a.Kind(b).Reason(), a.List(b).Reason())
	if alias := a.Alias(b); reason == "" && alias.Score >= leastAlias {
		return alias.Reason()
	}
	return reason
}

// rarest is the greatest rarity of a relation that a reader will recognise.
const rarest = 2

// inWords leaves out that two names are Distinct, which tells a reader nothing.
func inWords(r wordnet.Relation, a, b Phrase) string {
	if r.Way == wordnet.Broader {
		r.Way, a, b = wordnet.Narrower, b, a
	}
	switch {
	case r.Rarity > rarest || strings.EqualFold(a.Text, b.Text):
	case r.Way == wordnet.Opposite:
		return a.shown() + " is the opposite of " + b.shown()
	case r.Way == wordnet.Synonym && a.IsName():
		return b.shown() + " is another name for " + a.shown()
	case r.Way == wordnet.Synonym:
		return b.shown() + " is another word for " + a.shown()
	case r.Way == wordnet.Narrower && a.IsName():
		return a.shown() + " is " + words.A(b.Text)
	case r.Way == wordnet.Narrower:
		return a.shown() + " is a kind of " + b.Text
	}
	return ""
}
