package marks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/disjoint"
)

// Of returns all of a layer that marks can say, in text order. Place gives the
// span to write for a mention, or nil to leave it out. An id that is prefix and
// a number keeps that number. No mark has more than one Identity link.
func Of(layer *annotation.Layer, prefix string, place func(*annotation.Mention) annotation.Span) *Graph {
	mentions := layer.Mentions()
	g := &Graph{Marks: make([]Mark, 0, len(mentions))}
	for _, m := range mentions {
		if span := place(m); span != nil {
			g.Marks = append(g.Marks, Mark{ID: m.ID, Span: span, Chain: m.Entity})
		}
	}
	numbers := Numbers(prefix, len(g.Marks), 0, func(i int) string { return string(g.Marks[i].ID) })
	for i, number := range numbers {
		g.Marks[i].Number = number
	}
	slices.SortFunc(g.Marks, func(a, b Mark) int { return cmp.Or(a.Span.Compare(b.Span), a.Number-b.Number) })

	position, described := make(map[annotation.MentionID]int, len(g.Marks)), map[annotation.EntityID]bool{}
	for i := range g.Marks {
		mark := &g.Marks[i]
		e := layer.Entity(mark.Chain)
		if e != nil {
			mark.Type = e.Type
		}
		if e == nil || described[e.ID] {
			e = nil
		} else {
			mark.Identifiers, described[e.ID] = slices.Clone(e.Identifiers), true
		}
		mark.Values, position[mark.ID] = valuesOf(layer.Mention(mark.ID), e), i
	}
	g.addPointers(layer, position)
	g.addRelations(layer, position)
	return g
}

// Numbers gives each of count ids a number of its own: the one that follows
// prefix in it, or else a new one above all of those and above used.
func Numbers(prefix string, count, used int, id func(int) string) []int {
	numbers := make([]int, count)
	for i := range numbers {
		digits, prefixed := strings.CutPrefix(id(i), prefix)
		if n, err := strconv.ParseUint(digits, 10, 30); prefixed && err == nil && strconv.Itoa(int(n)) == digits {
			numbers[i], used = int(n), max(used, int(n))
		} else {
			numbers[i] = -1
		}
	}
	for i := range numbers {
		if numbers[i] < 0 {
			used++
			numbers[i] = used
		}
	}
	return numbers
}

func (g *Graph) addPointers(layer *annotation.Layer, position map[annotation.MentionID]int) {
	antecedents := g.antecedents(layer, position)
	for i, mark := range g.Marks {
		if antecedents[i] != i {
			g.Links = append(g.Links, Link{From: i, To: antecedents[i], Meaning: Identity})
		}
		first := layer.Mention(mark.ID).First()
		for _, id := range first.Antecedents {
			if to, written := position[id]; written && first.Kind == annotation.Sum {
				g.Links = append(g.Links, Link{From: i, To: to, Meaning: SumPart})
			}
		}
		for _, bridge := range first.Bridges {
			if to, written := position[bridge.Anchor]; written {
				g.Links = append(g.Links, Link{From: i, To: to, Meaning: Bridge, Label: bridge.Relation})
			}
		}
	}
}

// antecedents makes each entity a tree, whose root is its own antecedent. Named
// antecedents stay unless they close a circle.
func (g *Graph) antecedents(layer *annotation.Layer, position map[annotation.MentionID]int) []int {
	antecedents, trees := make([]int, len(g.Marks)), disjoint.New(len(g.Marks))
	point := func(from, to int) {
		if antecedents[from] == from && trees.Join(from, to) {
			antecedents[from] = to
		}
	}
	for i, mark := range g.Marks {
		antecedents[i] = i
		if first := layer.Mention(mark.ID).First(); first.Kind == annotation.Same && len(first.Antecedents) > 0 {
			if to, written := position[first.Antecedents[0]]; written {
				point(i, to)
			}
		}
	}
	for _, members := range g.Groups() {
		for n, i := range members[1:] {
			point(i, members[n])
			point(i, members[0])
		}
	}
	return antecedents
}

// addRelations draws each relation where it is first stated.
func (g *Graph) addRelations(layer *annotation.Layer, position map[annotation.MentionID]int) {
	pointers := len(g.Links)
	together := func(a, b annotation.MentionID) bool {
		entity := layer.Mention(a).Entity
		return a == b || entity != "" && entity == layer.Mention(b).Entity
	}
	for _, r := range layer.Relations() {
		ends := [2]annotation.MentionID{r.From, r.To}
		if len(r.Statements) > 0 && together(r.Statements[0].From, r.From) && together(r.Statements[0].To, r.To) {
			ends = [2]annotation.MentionID{r.Statements[0].From, r.Statements[0].To}
		}
		from, hasFrom := position[ends[0]]
		to, hasTo := position[ends[1]]
		if hasFrom && hasTo {
			g.Links = append(g.Links, Link{From: from, To: to, Label: r.Type, ID: r.ID, Values: valuesOfRelation(r)})
		}
	}
	slices.SortStableFunc(g.Links[pointers:], func(a, b Link) int {
		return cmp.Or(a.From-b.From, a.To-b.To, len(a.ID)-len(b.ID))
	})
}
