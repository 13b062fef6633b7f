package agreement

import (
	"cmp"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/score"
)

// Alignment is the annotators' layers of one document, side by side. An item is
// a span that any of them has, and items are numbered in text order.
type Alignment struct {
	name    string
	options Options
	kinds   []Kind
	// sides are in the order of the annotators' names.
	sides []*side
}

// side is one annotator's layer, by item.
type side struct {
	Version
	marks  []mark
	itemOf map[annotation.MentionID]int
	// entities are in an order that ids play no part in.
	entities []entity
	numbers  map[annotation.EntityID]int
}

type entity struct {
	*annotation.Entity
	// items are those that a person put in the entity.
	items []int
}

// mark is what one annotator has at an item.
type mark struct {
	// mentions are several where a layer has a span twice. They are equally firm.
	mentions []*annotation.Mention
	firmness firmness
	head     annotation.Range
	// entity is a position in side.entities, or nowhere.
	entity int
}

const nowhere = -1

// firmness is how much of a mention is a person's work.
type firmness uint8

const (
	absent firmness = iota
	suggested
	// marked is a span and attributes without a decision on what they refer to.
	marked
	decided
)

func (o Options) firmnessOf(m *annotation.Mention) firmness {
	switch {
	case m.Status == annotation.Confirmed || o.TakeSuggestions:
		return decided
	case m.Status == annotation.Amended:
		return marked
	default:
		return suggested
	}
}

// Align lays versions of one document side by side. Their texts may differ in
// white space and tokens, and in nothing else.
func Align(versions []Version, options Options) (*Alignment, error) {
	options.Chains = cmp.Or(options.Chains, Inclusive)
	if !slices.Contains(Conditions(), options.Chains) {
		return nil, fmt.Errorf("there is no way to compare chains called %q", options.Chains)
	}
	if len(versions) < 2 {
		return nil, fmt.Errorf("agreement takes two annotators or more, not %d", len(versions))
	}
	versions = slices.SortedFunc(slices.Values(versions), func(a, b Version) int { return cmp.Compare(a.Annotator, b.Annotator) })
	a := &Alignment{name: versions[0].Document.Name, options: options}
	documents := make([]score.Document, len(versions))
	for i, v := range versions {
		if i > 0 && v.Annotator == versions[i-1].Annotator {
			return nil, fmt.Errorf("%s has two documents named %q, and documents are paired by name", v.Annotator, a.name)
		}
		documents[i] = score.Document{Document: v.Document, Layer: v.Layer}
		a.sides = append(a.sides, &side{Version: v})
	}
	places, err := score.Places(documents)
	if err != nil {
		return nil, cmp.Or(a.whoseTextsDiffer(documents), err)
	}
	a.mark(places)
	for _, s := range a.sides {
		s.numberEntities()
	}
	for item := range a.kinds {
		a.kinds[item] = a.kindOf(item)
	}
	return a, nil
}

// whoseTextsDiffer names the annotators, whom the scorer knows as key and response.
func (a *Alignment) whoseTextsDiffer(documents []score.Document) error {
	for _, pair := range a.pairs() {
		if _, err := score.Count(documents[pair[0]], documents[pair[1]], score.Options{}); err != nil {
			return fmt.Errorf("with %s as the key and %s as the response: %w", a.sides[pair[0]].Annotator, a.sides[pair[1]].Annotator, err)
		}
	}
	return nil
}

// mark makes the items, and puts each mention at its own.
func (a *Alignment) mark(places [][]score.Place) {
	var spans []annotation.Span
	for _, own := range places {
		for _, place := range own {
			spans = append(spans, place.Span)
		}
	}
	slices.SortFunc(spans, annotation.Span.Compare)
	spans = slices.CompactFunc(spans, slices.Equal)
	a.kinds = make([]Kind, len(spans))
	for i, s := range a.sides {
		mentions := s.Layer.Mentions()
		s.marks, s.itemOf = make([]mark, len(spans)), make(map[annotation.MentionID]int, len(mentions))
		for j, m := range mentions {
			place := places[i][j]
			item, _ := slices.BinarySearchFunc(spans, place.Span, annotation.Span.Compare)
			s.itemOf[m.ID] = item
			switch at, firmness := &s.marks[item], a.options.firmnessOf(m); {
			case firmness > at.firmness:
				*at = mark{mentions: mentions[j : j+1 : j+1], firmness: firmness, head: place.Head}
			case firmness == at.firmness:
				at.mentions = append(at.mentions, m)
				at.head = slices.MinFunc([]annotation.Range{at.head, place.Head}, byEnd)
			}
		}
	}
}

func byEnd(a, b annotation.Range) int { return cmp.Or(a.End-b.End, a.Start-b.Start) }

func (s *side) numberEntities() {
	s.numbers = map[annotation.EntityID]int{}
	for i, e := range s.Layer.Entities() {
		s.numbers[e.ID] = i
		s.entities = append(s.entities, entity{Entity: e})
	}
	for item := range s.marks {
		s.marks[item].entity = nowhere
		for _, m := range s.decided(item) {
			if m.Entity != "" {
				e := &s.entities[s.numbers[m.Entity]]
				e.items = appendOnce(e.items, item)
			}
		}
	}
	slices.SortFunc(s.entities, func(a, b entity) int {
		if order := slices.Compare(a.items, b.items); order != 0 {
			return order
		}
		return slices.CompareFunc(a.Identifiers, b.Identifiers, func(x, y annotation.Identifier) int {
			return cmp.Or(cmp.Compare(x.Resource, y.Resource), cmp.Compare(x.ID, y.ID))
		})
	})
	// Backwards, so that a span in two entities ends in the first, as in scoring.
	for number, e := range slices.Backward(s.entities) {
		s.numbers[e.ID] = number
		for _, item := range e.items {
			s.marks[item].entity = number
		}
	}
}

// entityOf returns that of a decided, referring mention at an item.
func (s *side) entityOf(item int, m *annotation.Mention) *entity {
	if at := &s.marks[item]; len(at.mentions) == 1 {
		return &s.entities[at.entity]
	}
	return &s.entities[s.numbers[m.Entity]]
}

// appendOnce adds to a list whose values come in order.
func appendOnce(list []int, value int) []int {
	if len(list) > 0 && list[len(list)-1] == value {
		return list
	}
	return append(list, value)
}

// has reports whether the annotator marked an item's span.
func (s *side) has(item int) bool { return s.marks[item].firmness >= marked }

// decided returns the mentions at an item, if the annotator chose their referent.
func (s *side) decided(item int) []*annotation.Mention {
	if s.marks[item].firmness < decided {
		return nil
	}
	return s.marks[item].mentions
}

// kindOf goes by the level that most annotators gave.
func (a *Alignment) kindOf(item int) Kind {
	var votes [kindCount]int
	for _, s := range a.sides {
		if !s.has(item) {
			continue
		}
		for _, m := range s.marks[item].mentions {
			switch {
			case m.Span.Extent().Len() == 0:
				return zeros
			case m.Level == annotation.Name:
				votes[names]++
			case m.Level == annotation.Nominal:
				votes[nominals]++
			case m.Level == annotation.Pronoun:
				votes[pronouns]++
			}
		}
	}
	if most := slices.Max(votes[:]); most > 0 {
		return Kind(slices.Index(votes[:], most))
	}
	return levelUnknown
}

// pairs lists each two annotators, as positions in sides.
func (a *Alignment) pairs() [][]int {
	var pairs [][]int
	for i := range a.sides {
		for j := i + 1; j < len(a.sides); j++ {
			pairs = append(pairs, []int{i, j})
		}
	}
	return pairs
}

// group lists the annotators of a pair, or everyone for the zero Pair.
func (a *Alignment) group(pair Pair) []int {
	var group []int
	for i, s := range a.sides {
		if pair.admits(s.Annotator) {
			group = append(group, i)
		}
	}
	return group
}
