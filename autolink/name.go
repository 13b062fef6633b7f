package autolink

import (
	"slices"
	"strings"

	"referent/internal/alias"
	"referent/internal/knowledge"
)

// name is a name with what is known of it.
type name struct {
	*alias.Name
	term *knowledge.Term
	// senses counts those that WordNet has for it as a name.
	senses int
	// concepts are those senses or, without any, its commonest as a noun.
	concepts []int
	// ordinary is set when it ends in a common noun and has no other kind of
	// word, so that it may only describe, as "Supreme Court" does.
	ordinary bool
}

// generic holds for "President" and "Court", which say little of who is meant.
func (n *name) generic() bool {
	return n.IsTitle() || n.ordinary && n.IsShort() && n.senses == 0 && !n.IsAcronym()
}

// dictionary prepares each name and noun once.
type dictionary struct {
	sources knowledge.Sources
	names   map[entry]*name
	words   map[entry]*knowledge.Term
}

type entry struct {
	text, language string
	person         bool
	form           knowledge.Form
}

func newDictionary(sources knowledge.Sources) *dictionary {
	return &dictionary{sources, map[entry]*name{}, map[entry]*knowledge.Term{}}
}

func (d *dictionary) look(text, language string, form knowledge.Form) *knowledge.Term {
	key := entry{text: text, language: language, form: form}
	if d.words[key] == nil {
		d.words[key] = d.sources.For(language).Look(knowledge.Phrase{Text: text, Form: form})
	}
	return d.words[key]
}

func (d *dictionary) name(text, language string, person bool) *name {
	key := entry{text: text, language: language, person: person}
	if n := d.names[key]; n != nil {
		return n
	}
	n := &name{Name: alias.Parse(text, person), term: d.look(text, language, knowledge.Name)}
	n.concepts = n.term.Words.Concepts()
	if n.senses = len(n.concepts); n.senses == 0 && !n.IsTitle() {
		n.concepts = d.look(text, language, knowledge.Noun).Words.Concepts()
		n.concepts = n.concepts[:min(len(n.concepts), 1)]
	}
	is := func(word string, form knowledge.Form) bool { return d.look(word, language, form).Words.Known() }
	n.ordinary = is(n.Words[len(n.Words)-1], knowledge.Noun) &&
		!slices.ContainsFunc(n.Words, func(word string) bool { return !is(word, knowledge.Noun) && !is(word, knowledge.Adjective) })
	d.names[key] = n
	return n
}

// namesOf returns an entity's names: first those that identify it, the longest
// first, and then the generic ones and those that are part of another.
func (d *dictionary) namesOf(texts []string, prefix, language string, person bool) (names []*name, strong int) {
	const mostNames = 6
	for _, text := range texts[:min(len(texts), mostNames)] {
		names = append(names, d.name(strings.TrimSpace(prefix+" "+text), language, person))
	}
	if len(names) < 2 {
		return names, len(names)
	}
	slices.SortStableFunc(names, func(a, b *name) int { return len(b.Core) - len(a.Core) })
	var telling, lesser []*name
	for _, n := range names {
		if n.generic() || slices.ContainsFunc(telling, func(longer *name) bool {
			return alias.Relate(n.Name, longer.Name).Relation.IsPart() && strings.Contains(longer.Core, n.Core)
		}) {
			lesser = append(lesser, n)
		} else {
			telling = append(telling, n)
		}
	}
	return append(telling, lesser...), max(len(telling), 1)
}

// match is two names, the shorter first, and their relation.
type match struct {
	alias.Match
	short, long *name
	synonyms    bool
}

func relate(a, b *name) match {
	m := match{Match: alias.Relate(a.Name, b.Name), short: a, long: b}
	if m.Short != a.Name {
		m.short, m.long = b, a
	}
	// The sources know the famous people, and most Smiths are not Adam Smith.
	m.synonyms = m.Relation > alias.SameWords && areSynonyms(a, b)
	if m.synonyms && m.Relation > alias.Acronym && (!m.short.IsSurname() || !m.Relation.IsPart()) {
		m.Relation = alias.Synonym
	}
	return m
}

// areSynonyms asks WordNet, and Wikipedia's redirects and links.
func areSynonyms(a, b *name) bool {
	const mostlyAlike = 0.5
	x, y := a.term.Article(), b.term.Article()
	return slices.ContainsFunc(a.concepts, func(concept int) bool { return slices.Contains(b.concepts, concept) }) ||
		x.Redirect(y).Same || x.Alias(y).Score >= mostlyAlike
}

// closest returns the best match of a name from each list.
func closest(xs, ys []*name) match {
	best := match{Match: alias.Match{Relation: alias.Unrelated}}
	for _, a := range xs {
		for _, b := range ys {
			if m := relate(a, b); m.Relation < best.Relation || best.short == nil {
				best = m
			}
		}
	}
	return best
}
