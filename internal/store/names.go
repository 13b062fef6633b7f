package store

import (
	"slices"

	"referent/annotation"
)

// BareText returns a document's text without its segmentation.
func (t *Tx) BareText(document int64) (annotation.Text, error) {
	text, err := one(t, value[string], `SELECT text FROM texts WHERE document_id = ?`, document)
	return annotation.Text(text), err
}

// CurrentLayer returns the id of a document's current layer.
func (t *Tx) CurrentLayer(document int64) (int64, error) {
	return one(t, value[int64], `SELECT current_layer_id FROM documents WHERE id = ?`, document)
}

// LoadNames returns the name mentions of a layer and their entities as a layer of
// their own, several times quicker than the whole. The mentions have only their places.
func (t *Tx) LoadNames(d Document, layer int64) (*annotation.Layer, error) {
	// The key and its value cannot occur inside a JSON string, where quotes are escaped.
	const isName = ` layer_id = ?1 AND entity_id <> '' AND instr(record, '"level":"name"') `
	type name struct {
		ID         annotation.MentionID
		Span, Head annotation.Span
		Level      annotation.Level
		Entity     annotation.EntityID
	}
	names, err := one(t, record[[]name], `SELECT '[' || group_concat(record) || ']' FROM mentions WHERE`+isName, layer)
	if err != nil {
		return nil, err
	}
	var contents annotation.Contents
	var ids []annotation.EntityID
	// An attribute can have that key and value too.
	for _, m := range slices.DeleteFunc(names, func(m name) bool { return m.Level != annotation.Name }) {
		contents.Mentions = append(contents.Mentions, annotation.Mention{ID: m.ID, Span: m.Span, Head: m.Head, Level: m.Level, Entity: m.Entity})
		ids = append(ids, m.Entity)
	}
	if contents.Entities, err = one(t, record[[]annotation.Entity], `SELECT '[' || group_concat(record) || ']' FROM entities
		WHERE layer_id = ? AND id IN (SELECT value FROM json_each(?))`, layer, toJSON(ids)); err != nil {
		return nil, err
	}
	return annotation.NewLayer(d.TextLength, contents)
}
