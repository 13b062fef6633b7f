package search

import (
	"cmp"
	"slices"
	"strings"
)

// Facet is a field with its commonest values in a result.
type Facet struct {
	Field  string       `json:"field" doc:"A field of the query language, or an attribute's name followed by =."`
	Values []FacetValue `json:"values"`
}

// FacetValue is one way to narrow a result.
type FacetValue struct {
	Value     string `json:"value"`
	Condition string `json:"condition" doc:"What to add to the query."`
	Count     int    `json:"count" doc:"How many rows the query then has."`
}

// tally counts the rows that have something, however many of their hits do.
type tally struct {
	rows int32
	// next is one more than the last row counted.
	next int32
}

func (t *tally) add(row int32) {
	if t.next <= row {
		t.rows, t.next = t.rows+1, row+1
	}
}

// Facets counts the rows by the language's fields and by some attributes. Those
// that no row has are left out.
func (r *Result) Facets(attributes []string) []Facet {
	const mostValues = 12
	values := r.countValues()
	order := []string{"type", "subtype", "level", "is", "link", "annotator"}
	for _, name := range attributes {
		order = append(order, attributeField(name))
	}
	facets := []Facet{}
	for _, field := range append(order, "document") {
		all := values[caseless(field)]
		if len(all) == 0 {
			continue
		}
		facet := Facet{Field: field}
		for _, i := range least(len(all), mostValues, func(a, b int32) int {
			return cmp.Or(cmp.Compare(all[b].Count, all[a].Count), strings.Compare(all[a].Value, all[b].Value))
		}) {
			all[i].Condition = Condition(field, all[i].Value)
			facet.Values = append(facet.Values, all[i])
		}
		facets = append(facets, facet)
	}
	return facets
}

// Condition writes that a field, or an attribute followed by =, has a value.
func Condition(field, value string) string {
	if name, ok := strings.CutSuffix(field, "="); ok {
		return quote(name) + "=" + quote(value)
	}
	if field == "is" && slices.Contains(keywords, value) {
		return value
	}
	return field + ":" + quote(value)
}

// countValues returns all values of each caseless field.
func (r *Result) countValues() map[string][]FacetValue {
	s := r.scope
	sets, tags := make([]tally, len(s.tagSets.values)), make([]tally, len(s.tags.values))
	// A value is shown as some match spells it, and counted however it is spelled.
	spellings := make([]id, len(tags))
	// A document is counted at its first layer.
	documents, firstLayers := make([]tally, len(s.layers)), s.firstLayers()
	owners := map[int64]*tally{}
	for owner, asked := range s.asked {
		// Naming any other would bring in more layers than were counted.
		if asked {
			owners[owner] = &tally{}
		}
	}
	for row := range int32(r.Total()) {
		for _, h := range r.hitsOf(row) {
			l, m, e := r.at(h)
			for _, set := range [...]id{m.tags, e.tags, e.linkTags} {
				if sets[set].next > row {
					continue
				}
				sets[set].add(row)
				for _, t := range s.tagSets.values[set] {
					caseless := s.tags.values[t].caseless
					tags[caseless].add(row)
					spellings[caseless] = t
				}
			}
			documents[firstLayers[h.layer]].add(row)
			if l.Owner != 0 && owners[l.Owner] != nil {
				owners[l.Owner].add(row)
			}
		}
	}
	values := map[string][]FacetValue{}
	note := func(field, value string, t tally) {
		if t.rows > 0 {
			values[field] = append(values[field], FacetValue{Value: value, Count: int(t.rows)})
		}
	}
	for i, t := range tags {
		note(s.tags.values[i].field, s.tags.values[spellings[i]].value, t)
	}
	for owner, t := range owners {
		note("annotator", s.owners[owner], *t)
	}
	for i, t := range documents {
		if r.view != Documents {
			note("document", s.layers[i].document.name, t)
		}
	}
	return values
}

// firstLayers gives for each layer the place of its document's first.
func (s *scope) firstLayers() []int32 {
	firsts := make([]int32, len(s.layers))
	for i, l := range s.layers {
		if firsts[i] = int32(i); i > 0 && s.layers[i-1].document == l.document {
			firsts[i] = firsts[i-1]
		}
	}
	return firsts
}
