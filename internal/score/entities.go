package score

import (
	"cmp"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// mention is placed on the axis.
type mention struct {
	source *annotation.Mention
	span   annotation.Span
	// head is set where the way of matching or a zero needs it.
	head annotation.Range
	// group stands for the mention's entity and all that were joined to it. It is
	// none for a mention that does not refer or is a dropped zero.
	group int
	// entity is a position in clustering.sizes, and twin the same mention on the
	// other side. Only those in clustering.mentions have them.
	entity int
	twin   *mention
}

func mentionsByID(mentions []*mention) map[annotation.MentionID]*mention {
	byID := make(map[annotation.MentionID]*mention, len(mentions))
	for _, m := range mentions {
		byID[m.source.ID] = m
	}
	return byID
}

// compare gives 0 for mentions that the way of matching cannot tell apart, and
// otherwise puts first the one that starts, then ends, earlier.
func (m Match) compare(a, b *mention) int {
	order := slices.CompareFunc(a.span, b.span, compareRanges)
	if order == 0 && m == Head {
		return compareRanges(a.head, b.head)
	}
	return order
}

func compareRanges(a, b annotation.Range) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// clustering is one side's entities in documents that are scored together.
type clustering struct {
	// placed holds all mentions of each document, in text order.
	placed [][]*mention
	// mentions holds those that count, in the order of Match.compare.
	mentions [][]*mention
	// sizes counts the mentions of each entity.
	sizes []float64
	// plurals are found only when split antecedents are scored.
	plurals []plural
}

func gather(side string, versions []*version, options Options, notes *warnings) clustering {
	c := clustering{placed: make([][]*mention, len(versions)), mentions: make([][]*mention, len(versions))}
	var entities []*annotation.Entity
	for i, v := range versions {
		if v == nil {
			continue
		}
		c.placed[i] = v.placeMentions(options.Match == Partial || options.Match == Head || len(v.zeros) > 0)
		for _, chain := range chainsOf(c.placed[i], options) {
			for _, m := range chain.all {
				m.group = len(entities)
			}
			entities = append(entities, v.layer.Entity(chain.all[0].source.Entity))
		}
		c.mentions[i] = slices.DeleteFunc(slices.Clone(c.placed[i]), func(m *mention) bool { return m.group == none })
		c.mentions[i] = withoutRepeats(c.mentions[i], options.Match, func(m *mention) {
			notes.add("marked in more than one entity of the "+side+", and counted only in the first",
				fmt.Sprintf("%q in %s", v.doc.Text.Phrase(m.source.Span), v.doc.Name))
		})
	}
	groups := disjoint.New(len(entities))
	if options.CrossDocument && !joinByIdentifier(groups, entities) && len(versions) > 1 {
		notes.add("no two entities share an identifier, so there is no link across documents in", "the "+side)
	}
	if options.SplitAntecedents {
		c.plurals = findPlurals(c.placed, groups)
	}
	c.number(groups, options.DropSingletons)
	return c
}

// chain is the mentions of one entity, with and without its repeats.
type chain struct{ all, distinct []*mention }

// chainsOf orders entities by places alone, so that renaming them changes no score.
func chainsOf(mentions []*mention, options Options) []chain {
	var chains []chain
	position := map[annotation.EntityID]int{}
	for _, m := range mentions {
		if m.source.Entity == "" || options.Zeros == DropZeros && m.isZero() {
			continue
		}
		i, seen := position[m.source.Entity]
		if !seen {
			i = len(chains)
			position[m.source.Entity] = i
			chains = append(chains, chain{})
		}
		chains[i].all = append(chains[i].all, m)
	}
	compare := options.Match.compare
	for i, c := range chains {
		slices.SortStableFunc(c.all, compare)
		chains[i].distinct = slices.CompactFunc(slices.Clone(c.all), func(a, b *mention) bool { return compare(a, b) == 0 })
	}
	slices.SortStableFunc(chains, func(a, b chain) int { return slices.CompareFunc(a.distinct, b.distinct, compare) })
	return chains
}

// withoutRepeats sorts mentions and keeps the first of those that are equal,
// since the metrics are defined on entities that share no mention. A repeat
// within one entity is no loss.
func withoutRepeats(mentions []*mention, match Match, lost func(*mention)) []*mention {
	slices.SortStableFunc(mentions, func(a, b *mention) int { return cmp.Or(match.compare(a, b), a.group-b.group) })
	kept := mentions[:0]
	var previous *mention
	for _, m := range mentions {
		if previous == nil || match.compare(previous, m) != 0 {
			kept = append(kept, m)
		} else if previous.group != m.group {
			lost(m)
		}
		previous = m
	}
	return kept
}

// number makes an entity of each group that has enough mentions.
func (c *clustering) number(groups disjoint.Sets, dropSingletons bool) {
	for _, mentions := range c.placed {
		for _, m := range mentions {
			if m.group != none {
				m.group = groups.Root(m.group)
			}
		}
	}
	sizes := make([]float64, len(groups))
	for _, mentions := range c.mentions {
		for _, m := range mentions {
			sizes[m.group]++
		}
	}
	numbers := make([]int, len(groups))
	for group, size := range sizes {
		numbers[group] = none
		if size > 1 || size == 1 && !dropSingletons {
			numbers[group] = len(c.sizes)
			c.sizes = append(c.sizes, size)
		}
	}
	for i, mentions := range c.mentions {
		for _, m := range mentions {
			m.entity = numbers[m.group]
		}
		c.mentions[i] = slices.DeleteFunc(mentions, func(m *mention) bool { return m.entity == none })
	}
	for i := range c.plurals {
		p := &c.plurals[i]
		for j, part := range p.parts {
			p.parts[j] = numbers[part]
		}
		p.entity, p.parts = numbers[p.entity], slices.DeleteFunc(p.parts, func(part int) bool { return part == none })
	}
	c.plurals = slices.DeleteFunc(c.plurals, func(p plural) bool { return p.entity == none || len(p.parts) == 0 })
}

func joinByIdentifier(groups disjoint.Sets, entities []*annotation.Entity) (joined bool) {
	bearer := map[annotation.Identifier]int{}
	for i, entity := range entities {
		for _, identifier := range entity.Identifiers {
			if other, seen := bearer[identifier]; !seen {
				bearer[identifier] = i
			} else if other != i {
				groups.Join(i, other)
				joined = true
			}
		}
	}
	return joined
}
