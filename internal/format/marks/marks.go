// Package marks is what brat, WebAnno TSV and MUC have in common: marked spans
// with named values, and labelled links between them.
//
// A reader builds a Graph and asks for its Item. A writer starts from Of, takes
// out what its files cannot say, and lets Report name what would not come back.
package marks

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/disjoint"
	"referent/internal/format"
)

// Graph is one document's annotation.
type Graph struct {
	Marks []Mark
	Links []Link
	// TypeName is the attribute in which a mention keeps a type that is not its entity's.
	TypeName string
}

// Mark is a mention with what the file says there of its entity.
type Mark struct {
	ID annotation.MentionID
	// Number stands for ID in a file. Only Of sets it.
	Number     int
	Span, Head annotation.Span
	// Chain is the entity, where the file names it.
	Chain       annotation.EntityID
	Type        string
	Values      annotation.Attributes
	Identifiers []annotation.Identifier
}

// Set gives m a value, unless that is empty.
func (m *Mark) Set(name, value string) { m.Values = with(m.Values, name, value) }

func with(values annotation.Attributes, name, value string) annotation.Attributes {
	if value == "" {
		return values
	}
	if values == nil {
		values = annotation.Attributes{}
	}
	values[name] = value
	return values
}

// Link leads from an anaphor to its antecedent, or from a relation's first
// argument to its second. Both are positions in Marks.
type Link struct {
	From, To int
	Meaning  Meaning
	// Label is the type of a Relation, or the kind of a Bridge.
	Label string
	// ID and Values belong to a Relation.
	ID     annotation.RelationID
	Values annotation.Attributes
}

// Item returns doc with the graph as its layer.
func (g *Graph) Item(doc *annotation.Document) (format.Item, error) {
	contents := g.contents()
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		return format.Item{}, err
	}
	scheme, err := format.SchemeOf(contents)
	if err != nil {
		return format.Item{}, err
	}
	const mostRelationTypes = 100
	for _, r := range contents.Relations {
		if len(scheme.RelationTypes) < mostRelationTypes {
			scheme.Extend(&annotation.Scheme{RelationTypes: []annotation.Type{{Name: r.Type}}})
		}
	}
	return format.Item{Document: doc, Layer: layer, Scheme: scheme}, nil
}

// contents has a mention for each mark, in the same order.
func (g *Graph) contents() annotation.Contents {
	contents := annotation.Contents{Mentions: make([]annotation.Mention, len(g.Marks))}
	for i, m := range g.Marks {
		contents.Mentions[i] = annotation.Mention{ID: m.ID, Span: m.Span, Head: m.Head, Attributes: maps.Clone(m.Values)}
	}
	readings := g.readings()
	for _, members := range g.Groups() {
		first := members[0]
		if kind, said := g.Marks[first].Values[NonReferring]; said && len(members) == 1 && readings[first].Kind == annotation.Implied {
			readings[first].Kind, readings[first].Detail = annotation.NonReferring, unflagged(kind)
			delete(contents.Mentions[first].Attributes, NonReferring)
			contents.Mentions[first].Attributes = with(contents.Mentions[first].Attributes, g.TypeName, g.Marks[first].Type)
			continue
		}
		fresh := annotation.EntityID("e" + strconv.Itoa(len(contents.Entities)+1))
		contents.Entities = append(contents.Entities, g.entity(cmp.Or(g.Marks[first].Chain, fresh), members, contents.Mentions))
	}
	for i := range contents.Mentions {
		liftMentionValues(&contents.Mentions[i])
		if r := readings[i]; r.Kind != annotation.Implied || len(r.Bridges) > 0 {
			contents.Mentions[i].Readings = readings[i : i+1 : i+1]
		}
	}
	for _, link := range g.Links {
		if link.Meaning == Relation {
			contents.Relations = append(contents.Relations, g.relation(link))
		}
	}
	return contents
}

// Groups returns the marks of each entity.
func (g *Graph) Groups() [][]int {
	sets, firstOf := disjoint.New(len(g.Marks)), map[annotation.EntityID]int{}
	for i, m := range g.Marks {
		if first, seen := firstOf[m.Chain]; seen {
			sets.Join(i, first)
		} else if m.Chain != "" {
			firstOf[m.Chain] = i
		}
	}
	for _, link := range g.Links {
		if link.Meaning == Identity {
			sets.Join(link.From, link.To)
		}
	}
	var groups [][]int
	numberOf := make([]int, len(g.Marks))
	for i := range g.Marks {
		root := sets.Root(i)
		if numberOf[root] == 0 {
			groups = append(groups, nil)
			numberOf[root] = len(groups)
		}
		groups[numberOf[root]-1] = append(groups[numberOf[root]-1], i)
	}
	return groups
}

// readings gives a mention with several antecedents the first of them, since
// all are in its entity anyway. A sum takes the place of any.
func (g *Graph) readings() []annotation.Reading {
	type pointer struct {
		from, to int
		meaning  Meaning
		label    string
	}
	readings, seen := make([]annotation.Reading, len(g.Marks)), map[pointer]bool{}
	for _, link := range g.Links {
		r, target := &readings[link.From], g.Marks[link.To].ID
		p := pointer{link.From, link.To, link.Meaning, link.Label}
		switch {
		case link.From == link.To || seen[p]:
		case link.Meaning == Identity && r.Kind == annotation.Implied:
			r.Kind, r.Antecedents = annotation.Same, []annotation.MentionID{target}
		case link.Meaning == SumPart:
			if r.Kind != annotation.Sum {
				r.Kind, r.Antecedents = annotation.Sum, nil
			}
			r.Antecedents, seen[p] = append(r.Antecedents, target), true
		case link.Meaning == Bridge:
			r.Bridges, seen[p] = append(r.Bridges, annotation.Bridge{Anchor: target, Relation: link.Label}), true
		}
	}
	return readings
}

// entity takes the type that most members have, and puts their mentions in it.
func (g *Graph) entity(id annotation.EntityID, members []int, mentions []annotation.Mention) annotation.Entity {
	e := annotation.Entity{ID: id}
	votes, identified := map[string]int{}, map[annotation.Identifier]bool{}
	for _, i := range members {
		if name := g.Marks[i].Type; name != "" {
			if votes[name]++; votes[name] > votes[e.Type] {
				e.Type = name
			}
		}
		for _, identifier := range g.Marks[i].Identifiers {
			if !identified[identifier] {
				e.Identifiers, identified[identifier] = append(e.Identifiers, identifier), true
			}
		}
	}
	for _, i := range members {
		m := &mentions[i]
		if m.Entity = id; g.Marks[i].Type != e.Type {
			m.Attributes = with(m.Attributes, g.TypeName, g.Marks[i].Type)
		}
		liftEntityValues(&e, m.Attributes)
	}
	return e
}

func (g *Graph) relation(link Link) annotation.Relation {
	from, to := g.Marks[link.From].ID, g.Marks[link.To].ID
	r := annotation.Relation{
		ID: link.ID, Type: link.Label, From: from, To: to, Attributes: maps.Clone(link.Values),
		Statements: []annotation.Statement{{ID: string(link.ID) + "-1", From: from, To: to}},
	}
	liftRelationValues(&r)
	return r
}

// Keep drops the links that have none of the meanings.
func (g *Graph) Keep(meanings ...Meaning) {
	g.Links = slices.DeleteFunc(g.Links, func(link Link) bool { return !slices.Contains(meanings, link.Meaning) })
}
