// Package autolink proposes links between the entities of different documents.
// It holds the exact-name rule of MITRE's EDNA (ELERFED report, section 6.1.2),
// and a learned linker (section 2.3) that also appraises any grouping.
package autolink

import (
	"slices"

	"referent/annotation"
)

// Exact groups entities of type PER, ORG, GPE or LOC whose type and subtype are
// equal and that share a name, letter for letter, and closes that transitively.
// It never joins two fixed corpus entities, nor an entity and one that it was
// rejected from; an entity that could join several takes the first in the input.
// Only groups of two or more are returned, in the order of their first members.
func Exact(entities []Entity) []Group {
	sets := newSets(entities)
	type name struct{ aceType, subtype, text string }
	// The sets that bear each name and cannot be joined, each by one member.
	bearers := map[name][]int{}
	for i, e := range entities {
		aceType := annotation.ACEType(e.Type)
		if !slices.Contains([]string{"PER", "ORG", "GPE", "LOC"}, aceType) {
			continue
		}
		for _, text := range e.Names {
			key := name{aceType, e.Subtype, text}
			if !slices.ContainsFunc(bearers[key], func(bearer int) bool { return sets.join(bearer, i) }) {
				bearers[key] = append(bearers[key], i)
			}
		}
	}
	return sets.groups()
}
