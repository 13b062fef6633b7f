package annotationtest

import (
	"pgregory.net/rapid"

	"referent/annotation"
)

// Edit draws an edit that mostly fits layer. What it creates is named after
// serial, which must not repeat.
func Edit(t *rapid.T, doc *annotation.Document, layer *annotation.Layer, serial string) annotation.Edit {
	fresh := annotation.EntityID("entity" + serial)
	var ids []annotation.MentionID
	for _, m := range layer.Mentions() {
		ids = append(ids, m.ID)
	}
	entities := []annotation.EntityID{fresh}
	for _, e := range layer.Entities() {
		entities = append(entities, e.ID)
	}
	entity := func() annotation.EntityID { return rapid.SampledFrom(entities).Draw(t, "entity") }
	word := func() *string { return new(rapid.SampledFrom([]string{"", "person", "place"}).Draw(t, "value")) }

	e := annotation.Edit{Op: rapid.SampledFrom([]annotation.Op{
		annotation.OpLink, annotation.OpAdd, annotation.OpRemove, annotation.OpRead, annotation.OpMerge, annotation.OpLink,
		annotation.OpRead, annotation.OpResize, annotation.OpAccept, annotation.OpDescribeMentions, annotation.OpDescribeEntity,
		annotation.OpRelate, annotation.OpUnrelate,
	}).Draw(t, "op")}
	if len(ids) == 0 || e.Op == annotation.OpAdd {
		m := &annotation.Mention{ID: annotation.MentionID("mention" + serial), Span: Span(t, doc), Entity: entity()}
		return annotation.Edit{Op: annotation.OpAdd, Mention: m, Values: annotation.Values{Type: word()}}
	}
	shuffled := rapid.Permutation(ids).Draw(t, "subjects")
	count := rapid.IntRange(1, min(3, len(ids))).Draw(t, "count")
	e.Mentions = shuffled[:count]
	switch others := shuffled[1:]; e.Op {
	case annotation.OpLink:
		if count < len(ids) && rapid.Bool().Draw(t, "named") {
			e.Antecedent = shuffled[count]
		} else {
			e.Entity = entity()
		}
	case annotation.OpMerge:
		e.Mentions, e.Entity, e.Into = nil, entity(), entity()
	case annotation.OpResize:
		e.Mentions, e.Span = shuffled[:1], Span(t, doc)
	case annotation.OpRead:
		e.Mentions, e.Entity = shuffled[:1], fresh
		e.Readings = readings(t, doc, !sometimes(t, "non-referring"), others, others)
	case annotation.OpDescribeMentions:
		e.Values = annotation.Values{Doubtful: new(rapid.Bool().Draw(t, "doubtful")), Attributes: annotation.Attributes{
			rapid.SampledFrom([]string{"comment", "gender"}).Draw(t, "attribute"): *word(),
		}}
	case annotation.OpDescribeEntity:
		e.Mentions, e.Entity, e.Values = nil, entity(), annotation.Values{Name: word(), Type: word()}
	case annotation.OpRelate, annotation.OpUnrelate:
		relations := []annotation.RelationID{annotation.RelationID("relation" + serial)}
		for _, r := range layer.Relations() {
			relations = append(relations, r.ID)
		}
		e.Mentions, e.Relation = nil, new(Relation(t, rapid.SampledFrom(relations).Draw(t, "relation"), ids))
	}
	return e
}

// Relation draws a relation of one of ACE's types between any of some mentions.
func Relation(t *rapid.T, id annotation.RelationID, mentions []annotation.MentionID) annotation.Relation {
	end := rapid.SampledFrom(mentions)
	r := annotation.Relation{ID: id, Type: rapid.SampledFrom([]string{"PHYS", "ORG-AFF"}).Draw(t, "type"), From: end.Draw(t, "from"), To: end.Draw(t, "to")}
	if rapid.Bool().Draw(t, "stated") {
		r.Statements = []annotation.Statement{{ID: string(id) + "-1", From: r.From, To: r.To}}
	}
	if sometimes(t, "suggested") {
		r.Status, r.Confidence = annotation.Suggested, 0.5
	}
	return r
}
