package taxonomy

import (
	"cmp"
	"math"
	"slices"
)

// An Ancestor is a concept at or above another.
type Ancestor struct {
	Concept Concept
	Links   int32 // on the shortest way up to it

	depth       int32
	information float32
}

// A Lineage is a concept with all above it. Comparing two needs the graph no more, so a word is looked up
// once however many words it is compared with.
type Lineage struct {
	Concept   Concept
	Ancestors []Ancestor // in the order of their numbers, with the concept itself

	longest float64 // concepts on the longest path that the graph is deep enough for
}

// LineageOf climbs from a concept.
func LineageOf(g Graph, c Concept) Lineage {
	shape, seen := g.Shape(), map[Concept]bool{}
	line := climb(nil, c, shape.Reach, g.Parents, func(met Concept) bool {
		was := seen[met]
		seen[met] = true
		return was
	})
	for i := range line {
		place := g.Place(line[i].Concept)
		line[i].depth = place.Depth
		line[i].information = float32(1 - math.Log(float64(place.Below))/math.Log(float64(max(shape.Concepts, 2))))
	}
	slices.SortFunc(line, func(a, b Ancestor) int { return cmp.Compare(a.Concept, b.Concept) })
	return Lineage{Concept: c, Ancestors: line, longest: float64(2 * shape.Depth)}
}

// Under reports whether the concept is c or a kind of c, and by how many links.
func (l Lineage) Under(c Concept) (links int, ok bool) {
	for i := range l.Ancestors { // A lineage is short, and a scan beats a binary search.
		if a := &l.Ancestors[i]; a.Concept == c {
			return int(a.Links), true
		}
	}
	return 0, false
}

// A Path climbs from two concepts to the one where they meet. If neither climb is of 0 links, the path turns
// at the top, which section 4.3 of the report takes for incompatibility.
type Path struct {
	Top          Concept
	FromA, FromB int
}

// Meet returns the shortest path between two concepts.
func Meet(a, b Lineage) (shortest Path, ok bool) {
	for x, y := range shared(a, b) {
		if !ok || int(x.Links+y.Links) < shortest.FromA+shortest.FromB {
			shortest, ok = Path{x.Concept, int(x.Links), int(y.Links)}, true
		}
	}
	return shortest, ok
}

// shared yields each common ancestor, as seen from a and from b.
func shared(a, b Lineage) func(yield func(x, y *Ancestor) bool) {
	return func(yield func(x, y *Ancestor) bool) {
		for i, j := 0, 0; i < len(a.Ancestors) && j < len(b.Ancestors); {
			x, y := &a.Ancestors[i], &b.Ancestors[j]
			if x.Concept == y.Concept && !yield(x, y) {
				return
			}
			if x.Concept <= y.Concept {
				i++
			}
			if y.Concept <= x.Concept {
				j++
			}
		}
	}
}
