package store

import (
	"cmp"

	"referent/annotation"
)

// BareText returns a document's text without its segmentation.
func (t *Tx) BareText(document int64) (annotation.Text, error) {
	text, err := one(t, value[string], `SELECT text FROM texts WHERE document_id = ?`, document)
	return annotation.Text(text), err
}

// CurrentLayer returns the id of a document's current layer.
func (t *Tx) CurrentLayer(document int64) (int64, error) {
	return one(t, value[int64], `SELECT current_layer_id FROM live_documents WHERE id = ?`, document)
}

// LoadNamed returns the entities of a layer that have a name, as a layer of their
// own, several times quicker than the whole. Its mentions have only their places
// and levels.
func (t *Tx) LoadNamed(d Document, layer int64) (*annotation.Layer, error) {
	type place struct {
		ID         annotation.MentionID
		Span, Head annotation.Span
		Level      annotation.Level
		Entity     annotation.EntityID
	}
	// An attribute can match too, which only loads an entity that has no name.
	// Each plus keeps SQLite from the index by entity, through which it would seek every row.
	ids, err := one(t, value[string], `SELECT json_group_array(+entity_id) FROM mentions
		WHERE layer_id = ? AND +entity_id <> '' AND instr(record, '"level":"name"')`, layer)
	if err != nil {
		return nil, err
	}
	const list = `SELECT '[' || group_concat(record) || ']' FROM `
	places, placesErr := one(t, record[[]place], list+`mentions WHERE layer_id = ? AND +entity_id IN (SELECT value FROM json_each(?))`, layer, ids)
	entities, err := one(t, record[[]annotation.Entity], list+`entities WHERE layer_id = ? AND id IN (SELECT value FROM json_each(?))`, layer, ids)
	if err := cmp.Or(placesErr, err); err != nil {
		return nil, err
	}
	contents := annotation.Contents{Entities: entities, Mentions: make([]annotation.Mention, len(places))}
	for i, m := range places {
		contents.Mentions[i] = annotation.Mention{ID: m.ID, Span: m.Span, Head: m.Head, Level: m.Level, Entity: m.Entity}
	}
	return annotation.NewLayer(d.TextLength, contents)
}
