package wikipedia

import (
	"context"
	"iter"
	"slices"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/noun"
	"referent/internal/knowledge/taxonomy"
)

// deriver finds the is-a links of the category graph by the heuristics of
// section 4.1.2. A link keeps its first verdict, so the surer ones run first.
type deriver struct {
	categories *categories
	network    *graph
	english    bool
	// verdicts go with the network's parents.
	verdicts []verdict
	found    Found
	// heads and plural describe English names.
	heads  []int32
	plural []bool
}

type verdict uint8

const (
	undecided verdict = iota
	isA
	notIsA
)

func newDeriver(c *categories, english bool) *deriver {
	if english {
		c.markUpkeep()
	}
	d := &deriver{categories: c, network: c.network(), english: english, heads: make([]int32, c.size()), plural: make([]bool, c.size())}
	d.verdicts = make([]verdict, len(d.network.parents))
	if english {
		for number := range taxonomy.Concept(c.size()) {
			head := noun.Head(c.name(number))
			d.heads[number], d.plural[number] = headOf(noun.Key(head)), noun.IsPlural(head)
		}
		d.bySyntax()
	}
	return d
}

// parents yields the verdict on each of a category's links that has the wanted one, with the parent.
func (d *deriver) parents(child taxonomy.Concept, wanted verdict) iter.Seq2[*verdict, taxonomy.Concept] {
	return func(yield func(*verdict, taxonomy.Concept) bool) {
		for i := d.network.starts[child]; i < d.network.starts[child+1]; i++ {
			if d.verdicts[i] == wanted && !yield(&d.verdicts[i], d.network.parents[i]) {
				return
			}
		}
	}
}

// links yields what parents does, for every category.
func (d *deriver) links(wanted verdict) iter.Seq2[*verdict, edge] {
	return func(yield func(*verdict, edge) bool) {
		for child := range taxonomy.Concept(d.network.size()) {
			for v, parent := range d.parents(child, wanted) {
				if !yield(v, edge{child, parent}) {
					return
				}
			}
		}
	}
}

func accept(v *verdict, count *int) { *v, *count = isA, *count+1 }

// bySyntax accepts "British computer scientists" under "Computer scientists",
// which share a head. It rejects "Crime comics" under "Crime", where the head
// of one is a modifier in the other.
func (d *deriver) bySyntax() {
	modifies := func(modifier, other taxonomy.Concept) bool {
		for word := range strings.FieldsSeq(d.categories.name(other)) {
			if headOf(noun.Key(strings.Trim(word, "(),:"))) == d.heads[modifier] {
				return true
			}
		}
		return false
	}
	for v, e := range d.links(undecided) {
		switch {
		// "Cities in Georgia" has the head of "City", but is about no kind of that topic.
		case d.heads[e.child] == d.heads[e.parent] && (d.plural[e.parent] || !d.plural[e.child]):
			accept(v, &d.found.Syntax)
		case modifies(e.parent, e.child) || modifies(e.child, e.parent):
			*v = notIsA
		}
	}
}

// byConnectivity learns from an article and its categories.
func (d *deriver) byConnectivity(title string, categories []taxonomy.Concept) {
	// The article "Microsoft" is in "Software companies", so the category of that name is under any companies.
	if namesake, found := d.categories.find(title); found {
		for v, parent := range d.parents(namesake, undecided) {
			if d.plural[parent] && slices.ContainsFunc(categories, func(c taxonomy.Concept) bool { return d.plural[c] && d.heads[c] == d.heads[parent] }) {
				accept(v, &d.found.Connectivity)
			}
		}
	}
	// An article in both "Amides" and its parent "Organic compounds" is an instance of each.
	for _, child := range categories {
		for v, parent := range d.parents(child, undecided) {
			if (d.plural[parent] || !d.english) && slices.Contains(categories, parent) {
				accept(v, &d.found.Connectivity)
			}
		}
	}
}

// What a pattern in the dump's prose votes for.
const (
	kindVote = "k"
	partVote = "p"
)

// byPatterns lets the matches that join two categories' heads vote.
func (d *deriver) byPatterns(ctx context.Context, matches *bulk.Tally, progress bulk.Progress) error {
	pairOf := func(e edge) [2]int32 { return [2]int32{d.heads[e.child], d.heads[e.parent]} }
	votes := map[[2]int32]int64{}
	if d.english {
		for _, e := range d.links(undecided) {
			votes[pairOf(e)] = 0
		}
	}
	if err := matches.Each(ctx, progress.Of(bulk.Deriving), func(fields []string, count int64) error {
		pair := [2]int32{headOf(fields[0]), headOf(fields[1])}
		if _, asked := votes[pair]; asked {
			if fields[2] == partVote {
				count = -count
			}
			votes[pair] += count
		}
		return nil
	}); err != nil {
		return err
	}
	for v, e := range d.links(undecided) {
		if lead := votes[pairOf(e)]; lead > 0 {
			accept(v, &d.found.Patterns)
		} else if lead < 0 {
			*v = notIsA
		}
	}
	return nil
}

// byInference accepts a parent with the head of one that is accepted.
func (d *deriver) byInference() {
	if !d.english {
		return
	}
	for child := range taxonomy.Concept(d.network.size()) {
		var accepted []int32
		for _, parent := range d.parents(child, isA) {
			accepted = append(accepted, d.heads[parent])
		}
		slices.Sort(accepted)
		for v, parent := range d.parents(child, undecided) {
			if _, found := slices.BinarySearch(accepted, d.heads[parent]); found {
				accept(v, &d.found.Inference)
			}
		}
	}
}

// finish returns the graphs with the taxonomy pruned, and how many categories that took out.
func (d *deriver) finish() (_ *graphs, pruned int) {
	var edges []edge
	for _, e := range d.links(isA) {
		edges = append(edges, e)
	}
	coarse := coarsest(d.network)
	g := &graphs{network: d.network, heads: d.heads}
	g.taxonomy = newGraph(d.network.size(), slices.DeleteFunc(edges, func(e edge) bool { return coarse[e.child] || coarse[e.parent] }))
	g.taxonomy.survey()
	// A person is in "1946 births", and is no birth.
	var events []int32
	for _, head := range []string{"births", "deaths", "establishments", "disestablishments", "introductions", "debuts", "endings", "burials"} {
		events = append(events, headOf(noun.Key(head)))
	}
	for c, head := range g.heads {
		if !d.plural[c] || slices.Contains(events, head) {
			g.heads[c] = 0
		}
	}
	return g, len(coarse)
}
