// Package taxonomy measures how alike two concepts are in a graph of concepts and their parents, by the
// four measures of section 4.1.3 of the ELERFED report. The graph may have many roots, and cycles.
package taxonomy

// A Concept is a node, numbered from 0.
type Concept int32

// A Place is where a concept stands in its graph.
type Place struct {
	Depth int32 // concepts on the shortest way up to a root, with both ends
	Below int32 // concepts that have this one in their lineage, with itself
}

// A Shape is what the measures need to know of a whole graph.
type Shape struct {
	Concepts, Depth int
	// Reach is the most links that a lineage climbs. Without a limit, a category of Wikipedia leads to most others.
	Reach int
}

// A Graph may be in memory or in a store. Survey works out its places and its shape.
type Graph interface {
	Parents(Concept) []Concept
	Place(Concept) Place
	Shape() Shape
}

// Survey places each of the concepts 0 to size-1.
func Survey(size, reach int, parents func(Concept) []Concept) ([]Place, Shape) {
	places, shape := make([]Place, size), Shape{Concepts: size, Reach: reach}
	seenFrom := make([]Concept, size) // one more than the concept whose climb last came by
	var line []Ancestor
	for c := range Concept(size) {
		line = climb(line[:0], c, reach, parents, func(met Concept) bool {
			seen := seenFrom[met] == c+1
			seenFrom[met] = c + 1
			return seen
		})
		// Where a cycle or the reach hides every root, the farthest ancestor stands in for one.
		top := line[len(line)-1].Links
		for _, a := range line {
			places[a.Concept].Below++
			if a.Links < top && len(parents(a.Concept)) == 0 {
				top = a.Links
			}
		}
		places[c].Depth = top + 1
		shape.Depth = max(shape.Depth, int(top)+1)
	}
	return places, shape
}

// climb appends a concept and its ancestors, nearest first. visit marks a concept and says whether it had been marked.
func climb(line []Ancestor, from Concept, reach int, parents func(Concept) []Concept, visit func(Concept) bool) []Ancestor {
	visit(from)
	line = append(line, Ancestor{Concept: from})
	for i := 0; i < len(line) && int(line[i].Links) < reach; i++ {
		for _, parent := range parents(line[i].Concept) {
			if !visit(parent) {
				line = append(line, Ancestor{Concept: parent, Links: line[i].Links + 1})
			}
		}
	}
	return line
}

type memory struct {
	parents [][]Concept
	places  []Place
	shape   Shape
}

// New returns the graph in which concept i has parents[i].
func New(parents [][]Concept, reach int) Graph {
	g := &memory{parents: parents}
	g.places, g.shape = Survey(len(parents), reach, g.Parents)
	return g
}

func (g *memory) Parents(c Concept) []Concept { return g.parents[c] }
func (g *memory) Place(c Concept) Place       { return g.places[c] }
func (g *memory) Shape() Shape                { return g.shape }
