package autolink

import (
	"slices"
	"strings"

	"referent/internal/alias"
	"referent/internal/evidence"
	"referent/internal/firstorder"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wordnet"
)

var (
	vocabulary = evidence.Vocabulary()

	closestNames = func() (facts [alias.Unrelated + 1]firstorder.Fact) {
		for relation := range facts {
			facts[relation] = vocabulary.Leading("names: " + alias.Relation(relation).String())
		}
		return facts
	}()
	sameName        = vocabulary.Leading("a name in common")
	partialName     = vocabulary.Leading("one name is part of the other")
	oneNameless     = vocabulary.Leading("one has no name")
	bothNameless    = vocabulary.Leading("neither has a name")
	sameFullName    = vocabulary.Fact("the longest names agree")
	otherFullName   = vocabulary.Fact("the longest names differ")
	lesserName      = vocabulary.Fact("only a short form is in common")
	genericName     = vocabulary.Fact("only a generic name is in common")
	shortName       = vocabulary.Leading("the shorter name is one word")
	acronymName     = vocabulary.Fact("the shorter name is an acronym")
	surname         = vocabulary.Fact("the shorter name is one word of a person's")
	onlyGeneric     = vocabulary.Fact("the shorter name is generic")
	ordinaryName    = vocabulary.Fact("the shorter name is of ordinary words")
	nameSenses      = vocabulary.Scale("senses of the shorter name", 1, 2)
	titleName       = vocabulary.Fact("the shorter name is a title")
	synonymNames    = vocabulary.Fact("a source has them as one name")
	distinctNames   = vocabulary.Fact("WordNet has them as two names")
	qualified       = vocabulary.Scale("always qualified", 1, 2)
	sameAfter       = vocabulary.Fact("the same name follows both")
	otherAfter      = vocabulary.Fact("other names follow them")
	commonWordName  = vocabulary.Scale("documents with the shorter name in lower case", 1, 3)
	couldBeShortFor = vocabulary.Scale("other names that the shorter could be short for", 1, 2, 4, 10)
	nameSpread      = vocabulary.Scale("documents with the shorter name", 2, 4, 10)
	nameLetters     = vocabulary.Scale("letters in the shorter name", 3, 5, 8, 14)
	addedWords      = vocabulary.Scale("words that the longer name adds", 1, 2, 3)
	qualifiedName   = vocabulary.Fact("a name is qualified")
	renumberedName  = vocabulary.Fact("names differ in a number")
	namedInOther    = vocabulary.Fact("a document has the other's name for another entity")
	nameInWording   = vocabulary.Fact("a word of a name is in the other's wording")

	sameKind = map[string]firstorder.Fact{
		"PER": vocabulary.Leading("both people"), "ORG": vocabulary.Leading("both organisations"), "GPE": vocabulary.Leading("both places"),
	}
	sameOtherKind = vocabulary.Leading("both of another type")
	otherKinds    = vocabulary.Leading("types differ")
	onePerson     = vocabulary.Fact("only one is a person")
	unknownKind   = vocabulary.Leading("a type is unknown")
	otherSubtype  = vocabulary.Fact("subtypes differ")

	sameHead       = vocabulary.Leading("a head word in common")
	otherHeads     = vocabulary.Fact("head words differ")
	headInWording  = vocabulary.Fact("a head word is in the other's wording")
	synonymHeads   = vocabulary.Fact("head words are synonyms")
	kindredHeads   = vocabulary.Fact("one head word is a kind of the other")
	sameClass      = vocabulary.Fact("head words are of one class")
	otherClasses   = vocabulary.Fact("head words are of two classes")
	sharedWording  = vocabulary.Scale("share of wording in common", 0.01, 0.3, 0.6, 0.99)
	unsharedWords  = vocabulary.Scale("words of wording not in common", 1, 2, 5)
	onlyPronouns   = vocabulary.Fact("one has only pronouns")
	samePronouns   = vocabulary.Fact("pronouns agree")
	otherPronouns  = vocabulary.Fact("pronouns differ")
	fewerMentions  = vocabulary.Scale("mentions of the lesser", 2, 4)
	moreMentions   = vocabulary.Scale("mentions of the greater", 2, 4, 10)
	sentencesApart = vocabulary.Scale("sentences apart", 1, 2, 4)
	knownInstance  = vocabulary.Fact("patterns name one as what the other is called")
	sameRelation   = vocabulary.Fact("a relation in common")
)

func (t *task) compare(a, b int) firstorder.Facts {
	facts := t.contexts.Compare(a, b)
	x, y := &t.items[a], &t.items[b]
	switch {
	case len(x.names) > 0 && len(y.names) > 0:
		t.compareNames(&facts, x, y)
	case len(x.names)+len(y.names) > 0:
		facts.Set(oneNameless, true)
	default:
		facts.Set(bothNameless, true)
	}
	compareKinds(&facts, x, y)
	compareMentions(&facts, x, y)
	return facts
}

func (t *task) compareNames(facts *firstorder.Facts, x, y *item) {
	best := closest(x.telling, y.telling)
	if len(x.names)+len(y.names) > 2 {
		lesser, full := closest(x.names, y.names), relate(x.names[0], y.names[0]).Relation
		facts.Set(lesserName, lesser.Relation <= alias.Synonym && best.Relation > alias.Synonym && !lesser.short.generic())
		facts.Set(genericName, lesser.Relation <= alias.Synonym && best.Relation > alias.Synonym && lesser.short.generic())
		facts.Set(sameFullName, full <= alias.Acronym)
		facts.Set(otherFullName, full >= alias.OtherForename)
	}
	facts.Set(closestNames[best.Relation], true)
	if best.Relation == alias.Unrelated {
		return
	}
	// Colleagues share a relation too, so it counts only where the names could be one.
	_, related := sharedRelation(x, y)
	facts.Set(sameRelation, related && best.Relation < alias.OtherForename && x.Document != y.Document)
	facts.Set(sameName, best.Relation <= alias.SameWords)
	facts.Set(partialName, best.Relation.IsPart())
	short := best.short
	facts.Set(shortName, short.IsShort())
	facts.Set(acronymName, short.IsAcronym())
	facts.Set(surname, short.IsSurname() && !short.ordinary)
	facts.Set(onlyGeneric, short.generic())
	facts.Set(ordinaryName, short.ordinary)
	facts.Grade(nameSenses, float64(short.senses))
	facts.Set(synonymNames, best.synonyms)
	facts.Set(titleName, short.IsTitle())
	facts.Set(distinctNames, best.Relation > alias.SameWords && !best.synonyms && short.senses > 0 && best.long.senses > 0)
	if short.IsShort() && !short.IsAcronym() {
		facts.Grade(commonWordName, float64(t.corpus.lowerCase[evidence.TermOf(short.Core)]))
	}
	rivals := t.longer[short.Core]
	if best.Relation == alias.Acronym || best.Relation.IsPart() {
		rivals-- // The longer name itself.
	}
	facts.Grade(couldBeShortFor, float64(rivals))
	facts.Grade(nameSpread, float64(t.contexts.Spread(nameTerm(short.Text))))
	facts.Grade(nameLetters, float64(len(short.Core)))
	facts.Grade(addedWords, float64(len(best.Long.Words)-len(short.Words)))
	facts.Set(qualifiedName, best.Qualified())
	facts.Set(renumberedName, best.Renumbered())
	facts.Set(namedInOther, x.Document != y.Document && (t.hasAnother(x, y) || t.hasAnother(y, x)))
	if _, shared := x.qualifiers.Overlap(y.qualifiers); shared == 0 && x.kind != "PER" {
		facts.Grade(qualified, float64(min(len(x.qualifiers), 1)+min(len(y.qualifiers), 1)))
	}
	if x.after != 0 && y.after != 0 {
		facts.Set(sameAfter, x.after == y.after)
		facts.Set(otherAfter, x.after != y.after)
	}
}

// hasAnother reports whether the document of x gives the name of y to an entity other than x.
func (t *task) hasAnother(x, y *item) bool {
	name := longest(y.Names)
	return !slices.Contains(x.Names, name) && t.corpus.documents[x.Document].Names.Weight(nameTerm(name)) > 0
}

// family makes one kind of all places, which schemes divide in different ways.
func family(kind string) string {
	if kind == "LOC" || kind == "FAC" {
		return "GPE"
	}
	return kind
}

func compareKinds(facts *firstorder.Facts, x, y *item) {
	a, b := family(x.kind), family(y.kind)
	switch fact, common := sameKind[a]; {
	case a == "" || b == "":
		facts.Set(unknownKind, true)
	case a != b:
		facts.Set(otherKinds, true)
		facts.Set(onePerson, a == "PER" || b == "PER")
	case common:
		facts.Set(fact, true)
	default:
		facts.Set(sameOtherKind, true)
	}
	facts.Set(otherSubtype, a == b && (x.kind != y.kind || x.Subtype != "" && y.Subtype != "" && x.Subtype != y.Subtype))
}

func compareMentions(facts *firstorder.Facts, x, y *item) {
	shared := func(a, b evidence.Bag) int {
		_, count := a.Overlap(b)
		return count
	}
	if len(x.heads) > 0 && len(y.heads) > 0 {
		same := shared(x.heads, y.heads) > 0
		facts.Set(sameHead, same)
		facts.Set(otherHeads, !same)
		facts.Set(headInWording, !same && shared(x.heads, y.wording)+shared(y.heads, x.wording) > 0)
		if a, b := x.noun.Words, y.noun.Words; !same && a.Known() && b.Known() {
			kinship := a.Kinship(b)
			facts.Set(synonymHeads, kinship.Way == wordnet.Synonym)
			facts.Set(kindredHeads, kinship.Agrees())
			facts.Set(sameClass, a.Class() == b.Class())
			facts.Set(otherClasses, a.Class() != b.Class())
		}
	}
	common, all := shared(x.wording, y.wording), len(x.wording)+len(y.wording)
	facts.Grade(sharedWording, 2*float64(common)/float64(max(all, 1)))
	facts.Grade(unsharedWords, float64(all-2*common))
	facts.Set(knownInstance, !facts.Has(sameName) && (x.instanceOf(y).Holds || y.instanceOf(x).Holds))
	facts.Set(nameInWording, x.describes(y) || y.describes(x))
	facts.Set(onlyPronouns, len(x.names)+len(x.heads) == 0 || len(y.names)+len(y.heads) == 0)
	facts.Set(samePronouns, x.pronouns&y.pronouns != 0)
	facts.Set(otherPronouns, x.pronouns != 0 && y.pronouns != 0 && x.pronouns&y.pronouns == 0)
	facts.Grade(fewerMentions, float64(min(x.mentions, y.mentions)))
	facts.Grade(moreMentions, float64(max(x.mentions, y.mentions)))
	if x.Document == y.Document {
		facts.Grade(sentencesApart, float64(max(x.sentences[0]-y.sentences[1], y.sentences[0]-x.sentences[1])))
	}
}

// instanceOf asks whether the name of it is one of what the other's head word names.
func (it *item) instanceOf(other *item) patterns.Evidence {
	if len(it.names) == 0 || other.head == "" {
		return patterns.Evidence{}
	}
	return it.names[0].term.InstanceOf(other.noun)
}

// describes reports whether the wording of it has a word of the other's name.
func (it *item) describes(other *item) bool {
	return len(it.wording) > 0 && len(other.names) > 0 &&
		slices.ContainsFunc(other.names[0].Words, func(word string) bool { return it.wording.Weight(evidence.TermOf(word)) > 0 })
}

func sharedRelation(x, y *item) (relation, bool) {
	for _, r := range x.relations {
		if slices.ContainsFunc(y.relations, func(s relation) bool {
			return r.kind == s.kind && r.outgoing == s.outgoing && strings.EqualFold(r.other, s.other)
		}) {
			return r, true
		}
	}
	return relation{}, false
}
