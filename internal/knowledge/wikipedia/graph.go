package wikipedia

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/taxonomy"
)

// How many links a search climbs. The category graph leads anywhere after a
// few, so WikiRelate! limits the depth.
const (
	networkReach  = 4
	taxonomyReach = 6
)

// graph has every category's parents in one array: English Wikipedia has millions.
type graph struct {
	// starts has a place in parents for each category, and one for the end.
	starts  []int32
	parents []taxonomy.Concept
	// A category outside the taxonomy has the depth 0. The whole category graph has neither.
	depths, below []int32
	shape         taxonomy.Shape
}

type edge struct{ child, parent taxonomy.Concept }

// newGraph takes edges in the order of their children.
func newGraph(size int, edges []edge) *graph {
	g := &graph{starts: make([]int32, size+1), parents: make([]taxonomy.Concept, len(edges))}
	for i, e := range edges {
		g.parents[i] = e.parent
		g.starts[e.child+1]++
	}
	for c := range size {
		g.starts[c+1] += g.starts[c]
	}
	return g
}

func (g *graph) size() int { return len(g.starts) - 1 }

func (g *graph) Parents(c taxonomy.Concept) []taxonomy.Concept {
	return g.parents[g.starts[c]:g.starts[c+1]]
}

func (g *graph) Place(c taxonomy.Concept) taxonomy.Place {
	if g.depths == nil {
		return taxonomy.Place{Depth: 1, Below: 1}
	}
	return taxonomy.Place{Depth: g.depths[c], Below: g.below[c]}
}

func (g *graph) Shape() taxonomy.Shape { return g.shape }

func (g *graph) has(c taxonomy.Concept) bool { return g.depths == nil || g.depths[c] > 0 }

// survey places the categories that have a parent or a child.
func (g *graph) survey() {
	places, _ := taxonomy.Survey(g.size(), taxonomyReach, g.Parents)
	g.depths, g.below = make([]int32, g.size()), make([]int32, g.size())
	for c, place := range places {
		if place.Depth > 1 || place.Below > 1 {
			g.depths[c], g.below[c] = place.Depth, place.Below
		}
	}
}

// graphs are what a store keeps in memory about its categories.
type graphs struct {
	network, taxonomy *graph
	// heads has the headOf each category that names a kind of thing, and otherwise 0.
	heads []int32
}

func headOf(key string) int32 { return int32(crc32.ChecksumIEEE([]byte(key))) }

func (g *graphs) write(w *bulk.Writer) error {
	return errors.Join(
		writeNumbers(w, "network starts", g.network.starts), writeNumbers(w, "network parents", g.network.parents),
		writeNumbers(w, "taxonomy starts", g.taxonomy.starts), writeNumbers(w, "taxonomy parents", g.taxonomy.parents),
		writeNumbers(w, "depths", g.taxonomy.depths), writeNumbers(w, "below", g.taxonomy.below), writeNumbers(w, "heads", g.heads))
}

// readGraphs gives graphs without categories if the file is damaged.
func readGraphs(file *bulk.File) *graphs {
	read := func(name string) *graph {
		return &graph{starts: readNumbers[int32](file, name+" starts"), parents: readNumbers[taxonomy.Concept](file, name+" parents")}
	}
	g := &graphs{network: read("network"), taxonomy: read("taxonomy"), heads: readNumbers[int32](file, "heads")}
	g.taxonomy.depths, g.taxonomy.below = readNumbers[int32](file, "depths"), readNumbers[int32](file, "below")
	size := len(g.heads)
	if !g.network.isWhole(size) || !g.taxonomy.isWhole(size) || len(g.taxonomy.depths) != size || len(g.taxonomy.below) != size {
		_ = file.Damaged(errors.New("its category graph is broken")) // Err reports it.
		return &graphs{network: newGraph(0, nil), taxonomy: newGraph(0, nil)}
	}
	g.network.shape = taxonomy.Shape{Concepts: size, Depth: networkReach + 1, Reach: networkReach}
	shape := &g.taxonomy.shape
	shape.Reach = taxonomyReach
	for _, depth := range g.taxonomy.depths {
		if depth > 0 {
			shape.Concepts, shape.Depth = shape.Concepts+1, max(shape.Depth, int(depth))
		}
	}
	return g
}

func (g *graph) isWhole(size int) bool {
	return g.size() == size && g.starts[0] == 0 && int(g.starts[size]) == len(g.parents) && slices.IsSorted(g.starts) &&
		!slices.ContainsFunc(g.parents, func(c taxonomy.Concept) bool { return c < 0 || int(c) >= size })
}

func writeNumbers[N ~int32](w *bulk.Writer, name string, numbers []N) error {
	encoded := make([]byte, 0, 4*len(numbers))
	for _, n := range numbers {
		encoded = binary.LittleEndian.AppendUint32(encoded, uint32(n))
	}
	return w.PutPart(name, encoded)
}

func readNumbers[N ~int32](file *bulk.File, name string) []N {
	encoded := file.Part(name)
	numbers := make([]N, len(encoded)/4)
	for i := range numbers {
		numbers[i] = N(binary.LittleEndian.Uint32(encoded[4*i:]))
	}
	return numbers
}

type lineageKey struct {
	graph    *graph
	category taxonomy.Concept
}

// lineagesIn climbs from those of some categories that a graph has.
func (s *Store) lineagesIn(g *graph, categories []taxonomy.Concept) (lineages []taxonomy.Lineage) {
	for _, c := range categories {
		if !g.has(c) {
			continue
		}
		lineage, cached := s.lineages.Get(lineageKey{g, c})
		if !cached {
			lineage = taxonomy.LineageOf(g, c)
			s.lineages.Add(lineageKey{g, c}, lineage)
		}
		lineages = append(lineages, lineage)
	}
	return lineages
}
