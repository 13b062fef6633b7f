package store

import "referent/annotation"

// LayersInUse lists, document by document, the layers that a change of scheme
// concerns: each current one, which comes first, and every annotator's.
func (t *Tx) LayersInUse(project int64) ([]Layer, error) {
	return all(t, layerColumns, selectLayer+`JOIN live_documents d ON l.document_id = d.id
		WHERE d.project_id = ? AND (l.id = d.current_layer_id OR l.kind = 'annotator')
		ORDER BY d.name, l.id <> d.current_layer_id, l.id`, project)
}

// MentionsOf returns a layer's mentions without the cost of its other records.
func (t *Tx) MentionsOf(layer int64) ([]annotation.Mention, error) {
	return all(t, record[annotation.Mention], `SELECT record FROM mentions WHERE layer_id = ?`, layer)
}

// EntitiesOf is MentionsOf for entities.
func (t *Tx) EntitiesOf(layer int64) ([]annotation.Entity, error) {
	return all(t, record[annotation.Entity], `SELECT record FROM entities WHERE layer_id = ?`, layer)
}

// RelationsOf is MentionsOf for relations.
func (t *Tx) RelationsOf(layer int64) ([]annotation.Relation, error) {
	return all(t, record[annotation.Relation], `SELECT record FROM relations WHERE layer_id = ?`, layer)
}

// MentionIn finds a mention of a layer by id.
func (t *Tx) MentionIn(layer int64, id annotation.MentionID) (annotation.Mention, error) {
	return one(t, record[annotation.Mention], `SELECT record FROM mentions WHERE layer_id = ? AND id = ?`, layer, id)
}

// FirstMentionOf finds the mention of an entity that starts first.
func (t *Tx) FirstMentionOf(layer int64, entity annotation.EntityID) (annotation.Mention, error) {
	return one(t, record[annotation.Mention], `SELECT record FROM mentions INDEXED BY mentions_by_entity
		WHERE layer_id = ? AND entity_id = ? ORDER BY record ->> '$.span[0].start' LIMIT 1`, layer, entity)
}
