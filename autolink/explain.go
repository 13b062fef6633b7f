package autolink

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"referent/internal/alias"
	"referent/internal/knowledge"
)

// Contexts are alike from the first of these cosines up, and unlike below the second.
const alike, unlike = 0.12, 0.04

// reasons says why an item may not belong with the others.
func (t *task) reasons(i int, others []int, doubt float64) []string {
	const worthReasons = 0.05
	x := &t.items[i]
	var reasons []string
	if t.items[others[0]].Document == x.Document {
		reasons = append(reasons, "Another member is in this document")
	}
	if doubt < worthReasons {
		return reasons
	}
	best, likeness := alias.Match{Relation: alias.Unrelated}, 0.0
	var otherKind, otherPronouns int
	var otherForename string
	for _, j := range others {
		y := &t.items[j]
		if m := closest(x.names, y.names); m.Relation < best.Relation {
			best = m.Match
		}
		if named(x.Entity) && named(y.Entity) && relate(x.names[0], y.names[0]).Relation == alias.OtherForename {
			otherForename = y.names[0].Text
		}
		if x.kind != "" && y.kind != "" && family(x.kind) != family(y.kind) {
			otherKind++
		}
		if x.pronouns != 0 && y.pronouns != 0 && x.pronouns&y.pronouns == 0 {
			otherPronouns++
		}
		likeness = max(likeness, t.contexts.Likeness(i, j))
	}
	add := func(holds bool, format string, values ...any) {
		if holds {
			reasons = append(reasons, fmt.Sprintf(format, values...))
		}
	}
	switch {
	case !named(x.Entity):
		add(true, "It has no name")
	case otherForename != "":
		add(true, "Another member is called %s", otherForename)
	case best.Relation > alias.SameWords:
		add(true, "Its name differs from the others")
	case best.Short.IsTitle():
		add(true, "%s is only a title", best.Short.Text)
	default:
		add(best.Short.IsShort() && t.longer[best.Short.Core] > 1, "%s is part of several names", best.Short.Text)
	}
	add(2*otherKind > len(others), "Its type differs from the others")
	add(2*otherPronouns > len(others), "Its pronouns differ from the others")
	add(likeness < unlike, "Its context shares few words with the others")
	return reasons
}

// evidence says why two items with names may be one thing, and then why not.
func (t *task) evidence(a, b int) []string {
	x, y := &t.items[a], &t.items[b]
	var evidence []string
	add := func(holds bool, format string, values ...any) {
		if holds {
			evidence = append(evidence, fmt.Sprintf(format, values...))
		}
	}
	match := closest(x.telling, y.telling)
	if match.Relation >= alias.SharedWord {
		match = closest(x.names, y.names)
	}
	add(match.Relation < alias.Unrelated && match.Relation != alias.Synonym, "%s", describe(match.Match, x.kind == "PER" && y.kind == "PER"))
	if match.synonyms {
		before := len(evidence)
		for _, reason := range knowledge.Reasons(match.long.term, match.short.term) {
			add(!reason.Against, "%s (%s)", reason.Text, reason.Source)
		}
		add(len(evidence) == before, "%s can stand for %s (%s)", match.Short.Text, match.Long.Text, knowledge.WordNet)
	}
	instance := cmp.Or(x.instanceOf(y).Reason(), y.instanceOf(x).Reason())
	add(instance != "" && match.Relation > alias.SameWords, "%s (%s)", instance, knowledge.Patterns)
	shared, related := sharedRelation(x, y)
	add(related, "Both have the relation %s with %s", shared.kind, shared.other)
	if x.Document == y.Document {
		add(true, "They are in one document")
	} else {
		companion := t.companion(x, y)
		add(companion != "" && companion != shared.other, "Both occur with %s", companion)
		add(t.contexts.Likeness(a, b) >= alike, "Their contexts share many words")
	}
	add(x.kind != "" && y.kind != "" && x.kind != y.kind, "Their types differ: %s and %s", x.Type, y.Type)
	return evidence
}

func describe(m alias.Match, people bool) string {
	short, long := m.Short.Text, m.Long.Text
	switch m.Relation {
	case alias.Identical:
		return "Both are called " + short
	case alias.Respelt, alias.Spelling:
		return short + " and " + long + " are spelt alike"
	case alias.SameWords:
		return short + " and " + long + " have the same main words"
	case alias.FullerName:
		return "Same surname, and the forenames fit"
	case alias.Acronym, alias.Abbreviation:
		return short + " abbreviates " + long
	case alias.Derived:
		return short + " and " + long + " have the same stem"
	case alias.OtherForename:
		return "Same surname, but another forename"
	case alias.SharedWord:
		return "Their names share a word"
	}
	if people && m.Relation == alias.Ending && len(m.Long.Words) > 1 {
		return "Same surname"
	}
	return short + " is part of " + long
}

// companion returns the rarest other name that the documents of both have, preferring one near both.
func (t *task) companion(x, y *item) (name string) {
	const commonest = 10
	entities := t.corpus.Entities
	least := max(len(t.corpus.documents)/commonest, commonest)
	for i := sort.Search(len(entities), func(i int) bool { return entities[i].Document >= x.Document }); i < len(entities) && entities[i].Document == x.Document; i++ {
		if !named(&entities[i]) || i == x.position {
			continue
		}
		text := longest(entities[i].Names)
		term := nameTerm(text)
		if t.corpus.documents[y.Document].Names.Weight(term) == 0 || slices.Contains(y.Names, text) {
			continue
		}
		spread := t.contexts.Spread(term)
		if x.nearby.Weight(term) > 0 && y.nearby.Weight(term) > 0 {
			spread /= commonest
		}
		if spread < least {
			name, least = text, spread
		}
	}
	return name
}
