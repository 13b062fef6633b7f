package wikipedia

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"referent/internal/knowledge/taxonomy"
)

// categories numbers the categories of a dump. They are all that a build holds
// in memory, so their names share one array and are found by their hashes.
type categories struct {
	seed    maphash.Seed
	numbers map[uint64]taxonomy.Concept
	names   []byte
	ends    []uint32
	// upkeep marks those that serve editors and say nothing of a subject.
	upkeep []bool
	edges  []edge
}

func newCategories() *categories {
	return &categories{seed: maphash.MakeSeed(), numbers: map[uint64]taxonomy.Concept{}, ends: []uint32{0}}
}

func (c *categories) size() int { return len(c.upkeep) }

func (c *categories) find(name string) (taxonomy.Concept, bool) {
	number, found := c.numbers[maphash.String(c.seed, name)]
	return number, found
}

func (c *categories) number(name string) taxonomy.Concept {
	number, found := c.find(name)
	if !found {
		number = taxonomy.Concept(c.size())
		c.numbers[maphash.String(c.seed, name)] = number
		c.names = append(c.names, name...)
		c.ends, c.upkeep = append(c.ends, uint32(len(c.names))), append(c.upkeep, false)
	}
	return number
}

func (c *categories) name(number taxonomy.Concept) string {
	return string(c.names[c.ends[number]:c.ends[number+1]])
}

func (c *categories) link(child, parent string) {
	c.edges = append(c.edges, edge{c.number(child), c.number(parent)})
}

// markUpkeep goes by English names, as Ponzetto and Strube do.
func (c *categories) markUpkeep() {
	for number := range taxonomy.Concept(c.size()) {
		name := strings.ToLower(c.name(number))
		for word := range strings.FieldsSeq(name) {
			switch word {
			case "wikipedia", "wikipedians", "wikiproject", "wikiprojects", "mediawiki", "lists", "templates", "portals",
				"categories", "articles", "pages", "stubs", "redirects":
				c.upkeep[number] = true
			}
		}
	}
}

// network returns the graph without the categories for upkeep, and forgets the edges.
func (c *categories) network() *graph {
	edges := slices.DeleteFunc(c.edges, func(e edge) bool { return e.child == e.parent || c.upkeep[e.child] || c.upkeep[e.parent] })
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.child, b.child), cmp.Compare(a.parent, b.parent)) })
	c.edges = nil
	return newGraph(c.size(), slices.Compact(edges))
}
