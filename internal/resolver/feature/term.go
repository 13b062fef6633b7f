package feature

import (
	"cmp"
	"slices"
	"strings"

	"referent/internal/knowledge"
	"referent/internal/nlp"
)

// This file turns a mention into a question for the sources of knowledge.

// Term returns what the sources know of the mention: nothing of a pronoun, a clause or a coordination.
func (p *Profile) Term() *knowledge.Term { return p.term() }

func (p *Profile) findTerm() *knowledge.Term {
	var phrase knowledge.Phrase
	switch tag := p.anchor().UPOS.Name; {
	case p.coordinated || p.form == pronominal || p.form == clause:
	case p.form == proper:
		phrase = p.nameBetween(p.Head.First, p.Head.Last)
		if p.person {
			phrase.Form = knowledge.PersonName
			break
		}
		if phrase.Modifiers = p.findModifiers(); p.Head.Last > p.Head.First {
			phrase.Head = p.anchor().Lower.Name
		}
	case tag == "NOUN" || tag == "PROPN":
		phrase = knowledge.Phrase{Text: lemmaOf(p.anchor()), Modifiers: p.findModifiers()}
	}
	return p.Knowledge.Look(phrase)
}

func lemmaOf(w *nlp.Word) string { return strings.ToLower(cmp.Or(w.Lemma, w.Text)) }

func (p *Profile) nameBetween(first, last int) knowledge.Phrase {
	var text strings.Builder
	for i := first; i <= min(last, first+longest); i++ {
		if i > first && p.Tree.At(i).Start > p.Tree.At(i-1).End {
			text.WriteByte(' ')
		}
		text.WriteString(p.Tree.At(i).Text)
	}
	before := p.Tree.At(first - 1)
	return knowledge.Phrase{Text: text.String(), Form: knowledge.Name, The: before.Lower.Name == "the" && before.Parent <= last}
}

var modifyingRoles = []string{"amod", "compound", "nmod", "obl"}

// findModifiers also takes a phrase that the parser attached outside the mention, since the span knows better.
func (p *Profile) findModifiers() (modifiers []knowledge.Modifier) {
	for i := max(p.First, p.Anchor-longest); i <= min(p.Last, p.Anchor+longest); i++ {
		w := p.Tree.At(i)
		if i == p.Anchor || w.Parent != p.Anchor && p.Has(w.Parent) || !slices.Contains(modifyingRoles, w.Dependency.Name) {
			continue
		}
		m := knowledge.Modifier{Preposition: p.Tree.At(p.Tree.Child(i, "case")).Lower.Name}
		switch w.UPOS.Name {
		case "ADJ":
			m.Phrase = knowledge.Phrase{Text: cmp.Or(w.Lemma, w.Text), Form: knowledge.Adjective}
		case "NOUN":
			m.Phrase = knowledge.Phrase{Text: lemmaOf(w)}
		case "PROPN":
			m.Phrase = p.nameAround(i)
		default:
			continue
		}
		modifiers = append(modifiers, m)
	}
	return modifiers
}

// nameAround takes the capitalised words next to word i that depend on it.
func (p *Profile) nameAround(i int) knowledge.Phrase {
	belongs := func(j int) bool {
		w := p.Tree.At(j)
		return j >= p.Tree.First[i] && j <= p.Tree.Last[i] && w.UPOS.Name != "DET" && w.UPOS.Name != "ADP" && w.Text != strings.ToLower(w.Text)
	}
	first, last := i, i
	for belongs(first - 1) {
		first--
	}
	for belongs(last + 1) {
		last++
	}
	return p.nameBetween(first, last)
}
