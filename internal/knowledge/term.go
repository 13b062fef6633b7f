package knowledge

import (
	"cmp"
	"strings"
	"sync"

	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wordnet"
)

// Form says how a phrase is looked up.
type Form byte

// The forms.
const (
	Noun Form = iota
	Name
	// PersonName is a Name that WordNet is asked about only if it has several words: most Smiths are not Adam Smith.
	PersonName
	Adjective
)

// Phrase is what is asked about a mention (report, 4.1.3).
type Phrase struct {
	// Text is a whole name, or the lemma of a head.
	Text string
	Form Form
	// The says that a name has the article, as in "the United States".
	The bool
	// Head, if set, is the common noun that WordNet is asked about when it lacks a name: "bank" for "Bank of Norway".
	Head      string
	Modifiers []Modifier
}

// IsName reports whether the phrase is a proper name.
func (p Phrase) IsName() bool { return p.Form == Name || p.Form == PersonName }

func (p Phrase) shown() string {
	if p.The {
		return "the " + p.Text
	}
	return p.Text
}

// Modifier is an attribute, as in "fast car", or with a preposition a relation, as in "software from India".
type Modifier struct {
	Preposition string
	Phrase
}

// Term is a phrase with what the sources know of it. It is safe for concurrent use.
type Term struct {
	Phrase
	// Words are WordNet's senses.
	Words wordnet.Word
	// looked is the phrase that those are of.
	looked    Phrase
	modifiers func() []*Term
	page      func() *wikipedia.Term
	counts    patterns.Counts
}

// Look is worth doing once for each phrase, since comparing terms is cheap. An empty phrase is unknown.
func (s Sources) Look(p Phrase) *Term {
	t := &Term{Phrase: p, looked: p}
	if p.Text != "" && s.suits("en") {
		t.lookInWordNet(wordnet.Builtin())
		t.counts = s.Patterns
	}
	if p.Text != "" && s.Wikipedia != nil && s.suits(s.Wikipedia.Language()) {
		t.page = sync.OnceValue(func() *wikipedia.Term { return s.Wikipedia.Look(p.Text) })
	}
	t.modifiers = sync.OnceValue(func() (terms []*Term) {
		for _, m := range p.Modifiers {
			terms = append(terms, s.Look(m.Phrase))
		}
		return terms
	})
	return t
}

func (t *Term) lookInWordNet(table *wordnet.Table) {
	switch {
	case t.Form == Noun:
		t.Words = table.Noun(t.Text)
	case t.Form == Adjective:
		t.Words = table.Adjective(t.Text)
	case t.Form == Name || strings.Contains(t.Text, " "):
		t.Words = table.Name(t.Text)
	}
	if !t.Words.Known() && t.Head != "" {
		t.Words, t.looked = table.Noun(t.Head), Phrase{Text: t.Head}
	}
}

var noArticle wikipedia.Term

// Article is what Wikipedia has, which is nothing if that is absent. It is read when it is first asked for.
func (t *Term) Article() *wikipedia.Term {
	if t.page == nil {
		return &noArticle
	}
	return t.page()
}

// InstanceOf asks the pattern counts whether a name is one of what a noun names.
func (t *Term) InstanceOf(noun *Term) patterns.Evidence {
	if !t.IsName() || noun.Form != Noun {
		return patterns.Evidence{}
	}
	return t.counts.Instance(t.Text, noun.Text)
}

// HasHeadOf reports whether two terms have the same head word, or are the same name.
func (t *Term) HasHeadOf(other *Term) bool {
	return t.Text != "" && strings.EqualFold(cmp.Or(t.Head, t.Text), cmp.Or(other.Head, other.Text))
}
