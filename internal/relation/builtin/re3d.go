package main

import (
	"cmp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/relation"
	"referent/internal/resolver"
)

// re3dRecord is a line of any of the set's three kinds of file.
type re3dRecord struct {
	ID                                                         string `json:"_id"`
	DocumentID, Text, Type, Value                              string
	Begin, End, SourceBegin, SourceEnd, TargetBegin, TargetEnd int
	Confidence                                                 float64
}

// re3dTypes has the types that each of the set's can stand for. Its organisations take in groups of people and states.
var re3dTypes = map[string][]string{
	"Person": {"PER"}, "Organisation": {"ORG", "PER", "GPE"}, "Location": {"GPE", "LOC", "FAC"}, "Nationality": {"GPE"},
	"Weapon": {"WEA"}, "Vehicle": {"VEH"}, "MilitaryPlatform": {"VEH"},
}

func (b *builder) readRe3d() (examples []relation.Example, err error) {
	documents, documentsErr := readJSON[re3dRecord](b.data, "re3d/*/documents.json")
	mentions, mentionsErr := readJSON[re3dRecord](b.data, "re3d/*/entities.json")
	relations, err := readJSON[re3dRecord](b.data, "re3d/*/relations.json")
	if err := cmp.Or(documentsErr, mentionsErr, err); err != nil {
		return nil, err
	}
	for _, d := range documents {
		own := func(records []re3dRecord) []re3dRecord {
			return slices.DeleteFunc(slices.Clone(records), func(r re3dRecord) bool { return r.DocumentID != d.ID })
		}
		e, err := b.fromRe3d(d, own(mentions), own(relations))
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// fromRe3d has the resolver link the set's mentions.
func (b *builder) fromRe3d(d re3dRecord, mentions, relations []re3dRecord) (relation.Example, error) {
	doc := &annotation.Document{Name: "re3d " + d.ID, Language: "en", Text: annotation.Text(d.Text)}
	var marked annotation.Contents
	ids, types := map[annotation.Range]annotation.MentionID{}, map[annotation.MentionID]string{}
	for i, m := range mentions {
		r := annotation.Range{Start: m.Begin, End: m.End}
		if re3dTypes[m.Type] == nil || ids[r] != "" || r.End > len(doc.Text) || doc.Text.Slice(r) != m.Value {
			continue
		}
		ids[r] = annotation.MentionID(id("marked", i))
		types[ids[r]] = m.Type
		marked.Mentions = append(marked.Mentions, annotation.Mention{ID: ids[r], Span: annotation.Span{r}, Entity: markedEntity(i)})
		marked.Entities = append(marked.Entities, annotation.Entity{ID: markedEntity(i)})
	}
	t, err := b.resolve(doc, marked, resolver.Stages{Mentions: true})
	if err != nil {
		return relation.Example{}, err
	}
	for _, entity := range t.layer.Entities() {
		if err := t.narrowType(b.resolver.Detector, entity.ID, re3dTypes[types[t.layer.Telling(entity.ID)[0].ID]]); err != nil {
			return relation.Example{}, err
		}
	}
	for _, r := range relations {
		subject := t.layer.Mention(ids[annotation.Range{Start: r.SourceBegin, End: r.SourceEnd}])
		object := t.layer.Mention(ids[annotation.Range{Start: r.TargetBegin, End: r.TargetEnd}])
		if subject == nil || object == nil || !isMapped(r.Type) {
			continue
		}
		if r.Type == "CoLocated" && t.kindOf(subject) == place && strings.Contains(strings.ToLower(r.Value), "near") {
			r.Type = "CoLocatedNear"
		}
		// Confidence is how far a crowd agreed with the annotators.
		if r.Confidence < 0.5 || !t.state(r.Type, subject, object) {
			t.unclear[t.meeting(subject, object)] = true
		}
	}
	// The set has no label for families, and seldom relates a phrase to one inside it.
	return t.example(func(a, b *annotation.Mention, label relation.Label) bool {
		return label != family && !a.Span.Extent().Overlaps(b.Span.Extent())
	})
}
