package score

import (
	"cmp"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// mention is a referring mention, placed on the axis.
type mention struct {
	source *annotation.Mention
	span   annotation.Span
	// head is unset under exact matching.
	head annotation.Range
	// entity is a position in clustering.sizes.
	entity int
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
	// mentions holds those of each document, in the order of Match.compare.
	mentions [][]*mention
	// sizes counts the mentions of each entity.
	sizes []int
}

func gather(side string, versions []*version, options Options, notes *warnings) clustering {
	documents := make([][]*mention, len(versions))
	var entities []*annotation.Entity
	for i, v := range versions {
		if v == nil {
			continue
		}
		for _, chain := range v.chains(options.Match) {
			for _, m := range chain {
				m.entity = len(entities)
			}
			entities = append(entities, v.layer.Entity(chain[0].source.Entity))
			documents[i] = append(documents[i], chain...)
		}
		documents[i] = withoutRepeats(documents[i], options.Match, func(m *mention) {
			notes.add("marked in more than one entity of the "+side+", and counted only in the first",
				fmt.Sprintf("%q in %s", v.doc.Text.Phrase(m.source.Span), v.doc.Name))
		})
	}
	groups := disjoint.New(len(entities))
	if options.CrossDocument && !joinByIdentifier(groups, entities) && len(versions) > 1 {
		notes.add("no two entities share an identifier, so there is no link across documents in", "the "+side)
	}
	return number(documents, groups, options.DropSingletons)
}

// chains returns the distinct mentions of each entity. The order depends on
// places alone, so that renaming entities changes no score.
func (v *version) chains(match Match) [][]*mention {
	var chains [][]*mention
	position := map[annotation.EntityID]int{}
	for _, m := range v.placeMentions(match != Exact) {
		if m.source.Entity == "" {
			continue
		}
		i, seen := position[m.source.Entity]
		if !seen {
			i = len(chains)
			position[m.source.Entity] = i
			chains = append(chains, nil)
		}
		chains[i] = append(chains[i], m)
	}
	for i, chain := range chains {
		slices.SortStableFunc(chain, match.compare)
		chains[i] = slices.CompactFunc(chain, func(a, b *mention) bool { return match.compare(a, b) == 0 })
	}
	slices.SortStableFunc(chains, func(a, b []*mention) int { return slices.CompareFunc(a, b, match.compare) })
	return chains
}

// withoutRepeats sorts mentions and keeps the first of those that are equal,
// since the metrics are defined on entities that share no mention.
func withoutRepeats(mentions []*mention, match Match, lost func(*mention)) []*mention {
	slices.SortFunc(mentions, func(a, b *mention) int { return cmp.Or(match.compare(a, b), a.entity-b.entity) })
	kept := mentions[:0]
	for _, m := range mentions {
		if len(kept) == 0 || match.compare(kept[len(kept)-1], m) != 0 {
			kept = append(kept, m)
		} else {
			lost(m)
		}
	}
	return kept
}

// number makes an entity of each group that has enough mentions.
func number(documents [][]*mention, groups disjoint.Sets, dropSingletons bool) clustering {
	sizes := make([]int, len(groups))
	for _, mentions := range documents {
		for _, m := range mentions {
			m.entity = groups.Root(m.entity)
			sizes[m.entity]++
		}
	}
	c := clustering{mentions: make([][]*mention, len(documents))}
	numbers := make([]int, len(groups))
	counted := func(group int) bool { return sizes[group] > 1 || sizes[group] == 1 && !dropSingletons }
	for group, size := range sizes {
		if counted(group) {
			numbers[group] = len(c.sizes)
			c.sizes = append(c.sizes, size)
		}
	}
	for i, mentions := range documents {
		for _, m := range mentions {
			if counted(m.entity) {
				m.entity = numbers[m.entity]
				c.mentions[i] = append(c.mentions[i], m)
			}
		}
	}
	return c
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
