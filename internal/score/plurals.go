package score

import (
	"fmt"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// plural is an entity with split antecedents.
type plural struct {
	entity int
	// parts are entities that are no plurals themselves, in ascending order.
	parts []int
}

func hasPlural(mentions []*mention) bool {
	return slices.ContainsFunc(mentions, func(m *mention) bool { return m.source.First().Kind == annotation.Sum })
}

// findPlurals names plurals and their parts by groups, and joins the groups of
// those that have the same parts.
func findPlurals(documents [][]*mention, groups disjoint.Sets) []plural {
	direct := map[int][]int{}
	for _, mentions := range documents {
		if !hasPlural(mentions) {
			continue
		}
		byID := mentionsByID(mentions)
		for _, m := range mentions {
			if reading := m.source.First(); reading.Kind == annotation.Sum && m.group != none {
				for _, id := range reading.Antecedents {
					if whole, part := groups.Root(m.group), byID[id].group; part != none && groups.Root(part) != whole {
						direct[whole] = append(direct[whole], groups.Root(part))
					}
				}
			}
		}
	}
	var plurals []plural
	withParts := map[string]int{}
	for _, group := range slices.Sorted(maps.Keys(direct)) {
		parts := flatten(group, direct)
		name := fmt.Sprint(parts)
		if same, seen := withParts[name]; seen {
			groups.Join(group, same)
		} else if len(parts) > 0 {
			withParts[name], plurals = group, append(plurals, plural{group, parts})
		}
	}
	return plurals
}

// flatten replaces each part that is a plural by its own parts.
func flatten(group int, direct map[int][]int) (parts []int) {
	seen := map[int]bool{group: true}
	for queue := []int{group}; len(queue) > 0; queue = queue[1:] {
		if direct[queue[0]] == nil {
			parts = append(parts, queue[0])
		}
		for _, part := range direct[queue[0]] {
			if !seen[part] {
				seen[part], queue = true, append(queue, part)
			}
		}
	}
	slices.Sort(parts)
	return parts
}

// plurals scores split antecedents as Paun, Yu, Moosavi and Poesio (2023) do:
// the set of a plural's parts is a further mention, which can be partly right.
type plurals struct {
	entities      *table
	key, response []plural
	// overlaps are the pairs of a key and a response plural whose parts share a mention.
	overlaps []overlap
}

type overlap struct {
	key, response int
	parts         *table
}

// newPlurals returns nil when there are none.
func newPlurals(entities *table, key, response []plural) *plurals {
	if len(key)+len(response) == 0 {
		return nil
	}
	inKey, inResponse := memberships(key), memberships(response)
	cells := map[[2]int][]cell{}
	for _, c := range entities.cells {
		for _, k := range inKey[c.row] {
			for _, r := range inResponse[c.column] {
				at := [2]int{k.plural, r.plural}
				cells[at] = append(cells[at], cell{row: k.position, column: r.position, shared: c.shared})
			}
		}
	}
	p := &plurals{entities: entities, key: key, response: response}
	for _, at := range slices.SortedFunc(maps.Keys(cells), comparePositions) {
		parts := &table{key[at[0]].sizes(entities.rows), response[at[1]].sizes(entities.columns), cells[at]}
		p.overlaps = append(p.overlaps, overlap{at[0], at[1], parts})
	}
	return p
}

func comparePositions(a, b [2]int) int { return slices.Compare(a[:], b[:]) }

type membership struct{ plural, position int }

func memberships(plurals []plural) map[int][]membership {
	of := map[int][]membership{}
	for i, p := range plurals {
		for position, part := range p.parts {
			of[part] = append(of[part], membership{i, position})
		}
	}
	return of
}

func (p plural) sizes(entities []float64) []float64 {
	sizes := make([]float64, len(p.parts))
	for i, part := range p.parts {
		sizes[i] = entities[part]
	}
	return sizes
}

// weigh aligns the sets by one of chainMetrics. It returns the table with the
// sets in it, and the score of the sets alone.
func (p *plurals) weigh(which int) (*table, tally) {
	metric := chainMetrics[which]
	if which == mucMetric {
		metric = mucWithSingletons
	}
	t := &table{slices.Clone(p.entities.rows), slices.Clone(p.entities.columns), slices.Clone(p.entities.cells)}
	var alone tally
	for _, k := range p.key {
		t.rows[k.entity]++
		alone.add(metric(&table{rows: k.sizes(p.entities.rows)}))
	}
	for _, r := range p.response {
		t.columns[r.entity]++
		alone.add(metric(&table{columns: r.sizes(p.entities.columns)}))
	}
	var edges []edge
	tallies := map[[2]int]tally{}
	for _, o := range p.overlaps {
		counted := metric(o.parts)
		if f1 := counted.metric().F1; f1 > 0 {
			edges, tallies[[2]int{o.key, o.response}] = append(edges, edge{o.key, o.response, f1}), counted
		}
	}
	for _, e := range assign(edges) {
		counted := tallies[[2]int{e.row, e.column}]
		alone.recall.part += counted.recall.part
		alone.precision.part += counted.precision.part
		c := cell{row: p.key[e.row].entity, column: p.response[e.column].entity, set: counted.metric()}
		if at, found := slices.BinarySearchFunc(p.entities.cells, c, compareCells); found {
			t.cells[at].set = c.set
		} else {
			t.cells = append(t.cells, c)
		}
	}
	return t, alone
}
