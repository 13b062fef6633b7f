// Package feature holds the resolver's feature extractors, and the profile of
// a mention from which they work. Its word lists are English and Chinese.
package feature

import (
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/phrase"
)

// Setting is where in a document a mention stands.
type Setting struct {
	Sentence, Paragraph int
	// Speaker is the one that the input names, if any.
	Speaker string
	// Quotation numbers the quotation that the mention is in, and is 0 outside.
	Quotation int
	// Repeats says whether the anchor's stem stood earlier 0, 1, 2, or 3 or more times.
	Repeats int
	// Turn numbers the turns of quoted speech or, outside it, of the input's speakers.
	Turn   int
	Voices Voices
	// SinceHead counts the tokens since the head's stem last came up, and is 0 if it has not.
	SinceHead int
	// Phrases gives the phrase tree of the sentence, which few recipes need.
	Phrases func() *phrase.Tree
	// Knowledge has the sources for the language of the document.
	Knowledge knowledge.Sources
}

// Profile is all that extractors know of one mention. It never changes.
type Profile struct {
	Tree *nlp.Tree
	mention.Phrase
	mention.Description
	Setting
	facts

	// chinese says that the model is for Chinese.
	chinese bool

	form   form
	number number
	gender lexicon.Gender
	// pronoun is the zero value for other mentions.
	pronoun     pronoun
	coordinated bool
	person      bool
	entityType  learn.Value

	// text is the whole mention in lower case, and stripped lacks its determiners.
	text, stripped learn.Value
	// core runs from after the determiners to the end of the head.
	core learn.Value
	stem learn.Value
	// content are the stems of the words that carry meaning; modifiers are those
	// among them that directly qualify the head.
	content, modifiers []learn.Value
	// name are the words of a name, and initials their capitals.
	name     []string
	initials string
	// capitals is the head in lower case if it is all capitals, and acronym has
	// the first letters of the words up to the head.
	capitals, acronym string
	// title, count and possessor are those of "Mr Baker", "two men" and "her son", or 0.
	title, count, possessor learn.Value
	vocative                bool

	// vector is the head's, and gist the direction of all the content.
	vector, gist, governorVector []float32
}

// form is the kind of expression.
type form learn.Value

const (
	bare form = iota
	indefinite
	definite
	demonstrative
	possessed
	quantified
	proper
	pronominal
	clause
)

// longest bounds the words of a mention that are compared.
const longest = 30

// NewProfile works out the profile of a phrase.
func NewProfile(tree *nlp.Tree, phrase mention.Phrase, description mention.Description, setting Setting, words *lexicon.Model) *Profile {
	p := &Profile{Tree: tree, Phrase: phrase, Description: description, Setting: setting, chinese: words.IsChinese()}
	p.coordinated, p.entityType = phrase.Coordinated(tree), learn.Hash(p.Type)
	p.person = annotation.ACEType(p.Type) == "PER"
	p.stem = learn.Hash(nlp.Stem(p.anchor().Text))
	if anchor := p.anchor(); anchor.UPOS.Name != "PROPN" && anchor.UPOS.Name != "NOUN" && !p.coordinated {
		p.pronoun = pronouns[anchor.Lower.Name]
	}
	p.form, p.facts = p.findForm(), factsOf(p, words)
	p.readWords()
	p.number, p.gender = p.findNumber(), p.findGender(words)
	if p.chinese {
		p.readChinese(words)
	}
	p.readDependents()
	p.readVectors(words.Vectors)
	p.vocative = p.isVocative()
	return p
}

func (p *Profile) anchor() *nlp.Word   { return p.Tree.At(p.Anchor) }
func (p *Profile) governor() *nlp.Word { return p.Tree.At(p.anchor().Parent) }
func (p *Profile) first() *nlp.Word    { return p.Tree.At(p.First) }

func (p *Profile) findForm() form {
	determiner := p.first().Lower.Name
	if i := p.Tree.Child(p.Anchor, "det"); p.Has(i) {
		determiner = p.Tree.At(i).Lower.Name
	}
	switch {
	case p.pronoun.person > 0:
		return pronominal
	case p.Level == annotation.Name:
		return proper
	case p.anchor().UPOS.Name == "VERB" || p.Has(p.Tree.Child(p.Anchor, "cop")):
		return clause
	case p.Has(p.Tree.Child(p.Anchor, "nmod:poss")):
		return possessed
	case p.Level == annotation.Pronoun:
		return quantified
	}
	return determiners[determiner]
}

func (p *Profile) readWords() {
	for i := p.First; i <= min(p.Last, p.First+longest); i++ {
		w := p.Tree.At(i)
		word := learn.Hash(strings.ToLower(w.Text))
		p.text = p.text.With(word)
		if f := determiners[w.Lower.Name]; p.stripped == 0 && i < p.Last && f >= indefinite && f <= demonstrative {
			continue
		}
		p.stripped = p.stripped.With(word)
		if i <= p.Head.Last {
			p.core = p.stripped
		}
		switch w.UPOS.Name {
		case "NOUN", "PROPN", "ADJ", "NUM", "VERB":
			stem := learn.Hash(nlp.Stem(w.Text))
			p.content = append(p.content, stem)
			if w.Parent == p.Anchor && (i < p.Anchor || w.Dependency.Name == "nmod") {
				p.modifiers = append(p.modifiers, stem)
			}
		}
	}
	if p.form != proper {
		return
	}
	for i := p.Head.First; i <= min(p.Head.Last, p.Head.First+longest); i++ {
		word := p.Tree.At(i).Text
		p.name = append(p.name, strings.ToLower(strings.ReplaceAll(word, ".", "")))
		for _, initial := range word {
			if unicode.IsUpper(initial) {
				p.initials += string(unicode.ToLower(initial))
			}
			break
		}
	}
}

func (p *Profile) readDependents() {
	if text := strings.TrimSuffix(p.anchor().Text, "s"); text == strings.ToUpper(text) {
		p.capitals = strings.ToLower(strings.ReplaceAll(text, ".", ""))
	}
	for i := max(p.First, p.Head.Last-longest); i <= p.Head.Last; i++ {
		w := p.Tree.At(i)
		if mention.IsContent(w) {
			p.acronym += w.Lower.Name[:min(len(w.Lower.Name), 1)]
		}
		switch {
		case p.form == proper && lexicon.IsTitle(w.Lower.Name):
			p.title = learn.Hash(strings.TrimSuffix(w.Lower.Name, "."))
		case w.Parent == p.Anchor && w.Dependency.Name == "nummod":
			p.count = learn.Hash(strings.ToLower(w.Text))
		case w.Parent == p.Anchor && w.Dependency.Name == "nmod:poss":
			p.possessor = w.Lower.Value
		}
	}
}

func (p *Profile) findNumber() number {
	switch tag := p.anchor().XPOS.Name; {
	case p.form == pronominal:
		return p.pronoun.number
	case p.coordinated || tag == "NNS" || tag == "NNPS":
		return plural
	case p.anchor().UPOS.Name == "NOUN" || p.form == proper || p.form == clause:
		return singular
	}
	return eitherNumber
}

func (p *Profile) findGender(words *lexicon.Model) lexicon.Gender {
	switch {
	case p.form == pronominal:
		return p.pronoun.gender
	case p.number == plural:
		return lexicon.Unknown
	case !p.person:
		return lexicon.Neuter
	}
	if g := titles[strings.TrimSuffix(p.Tree.At(p.Head.First-1).Lower.Name, ".")]; g != lexicon.Unknown && p.form == proper {
		return g
	}
	if g := words.GenderOf(lexicon.Word{Text: p.Tree.At(p.Head.First).Text, IsName: p.form == proper}); g != lexicon.Either {
		return g
	}
	return lexicon.Unknown
}

// kind is the form, and for a pronoun which one it is.
func (p *Profile) kind() learn.Value {
	if p.form == pronominal {
		return p.pronoun.family
	}
	return learn.Value(p.form)
}

// level is the coarsest kind: name, nominal or pronoun.
func (p *Profile) level() learn.Value {
	if p.form == proper || p.form == pronominal {
		return learn.Value(p.form)
	}
	return 0
}

func (p *Profile) contains(other *Profile) bool {
	return p.Tree == other.Tree && p.Has(other.First) && p.Has(other.Last)
}

func shared[T comparable](a, b []T) (count int) {
	for _, x := range a {
		if slices.Contains(b, x) {
			count++
		}
	}
	return count
}
