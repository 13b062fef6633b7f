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
	s, values := r.scope, map[string][]FacetValue{}
	note := func(field, value string, t tally) {
		if t.rows > 0 {
			values[field] = append(values[field], FacetValue{Value: value, Count: int(t.rows)})
		}
	}
	tags, spellings := r.countTags()
	for i, t := range tags {
		note(s.tags.values[i].field, s.tags.values[spellings[i]].value, t)
	}
	documents, owners := r.countLayers()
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

// countTags counts caseless tags, and gives for each how some match spells it.
func (r *Result) countTags() (tags []tally, spellings []id) {
	s := r.scope
	tags, spellings = make([]tally, len(s.tags.values)), make([]id, len(s.tags.values))
	sets, caseless := make([]tally, len(s.tagSets.values)), make([][]id, len(s.tagSets.values))
	for row := range int32(r.Total()) {
		for _, h := range r.hitsOf(row) {
			set := r.value(tagsColumn, h)
			if sets[set].next > row {
				continue
			} else if sets[set].rows == 0 {
				caseless[set] = s.caselessTags(set, spellings)
			}
			if sets[set].add(row); r.view != Mentions {
				for _, t := range caseless[set] {
					tags[t].add(row)
				}
			}
		}
	}
	// A mention has one set, so the counts of the sets add up.
	if r.view == Mentions {
		for set, counted := range sets {
			for _, t := range caseless[set] {
				tags[t].rows += counted.rows
			}
		}
	}
	return tags, spellings
}

// caselessTags has none twice, and notes their spellings.
func (l *lexicon) caselessTags(set id, spellings []id) (tags []id) {
	for _, t := range l.tagSets.values[set] {
		caseless := l.tags.values[t].caseless
		tags, spellings[caseless] = append(tags, caseless), t
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// countLayers counts each document at its first layer.
func (r *Result) countLayers() (documents []tally, owners map[int64]*tally) {
	s := r.scope
	documents, owners = make([]tally, len(s.layers)), map[int64]*tally{}
	type counters struct{ document, owner *tally }
	byLayer := make([]counters, len(s.layers))
	for i, l := range s.layers {
		if byLayer[i].document = &documents[i]; i > 0 && s.layers[i-1].document == l.document {
			byLayer[i].document = byLayer[i-1].document
		}
		// Naming any other owner would bring in more layers than were counted.
		if s.asked[l.Owner] {
			owners[l.Owner] = cmp.Or(owners[l.Owner], &tally{})
			byLayer[i].owner = owners[l.Owner]
		}
	}
	for row := range int32(r.Total()) {
		for _, h := range r.hitsOf(row) {
			c := byLayer[h.layer]
			if c.document.add(row); c.owner != nil {
				c.owner.add(row)
			}
		}
	}
	return documents, owners
}
