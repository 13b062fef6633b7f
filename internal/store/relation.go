package store

import "referent/annotation"

// HasRelations reports whether a layer has any.
func (t *Tx) HasRelations(layer int64) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM relations WHERE layer_id = ?)`, layer)
}

// LayersWithRelations lists a project's layers that have a confirmed relation.
func (t *Tx) LayersWithRelations(project int64) ([]int64, error) {
	return all(t, value[int64], `SELECT layers.id FROM live_documents JOIN layers ON layers.document_id = live_documents.id
		WHERE project_id = ? AND EXISTS (SELECT 1 FROM relations WHERE layer_id = layers.id AND record ->> 'status' IS NULL)`, project)
}

// EntityRelation is a relation with the entities that its mentions are in.
type EntityRelation struct {
	annotation.Relation
	FromEntity, ToEntity annotation.EntityID
}

// EntityRelations lists the relations between one entity of a layer and others, the confirmed ones first.
func (t *Tx) EntityRelations(layer int64, entity annotation.EntityID, limit int) ([]EntityRelation, error) {
	return all(t, func(r *EntityRelation) []any { return []any{fromJSON{&r.Relation}, &r.FromEntity, &r.ToEntity} },
		`SELECT r.record, a.entity_id, b.entity_id FROM relations r
		CROSS JOIN mentions a ON a.layer_id = ?1 AND a.id = r.record ->> 'from'
		CROSS JOIN mentions b ON b.layer_id = ?1 AND b.id = r.record ->> 'to'
		WHERE r.layer_id = ?1 AND ?2 IN (a.entity_id, b.entity_id) AND a.entity_id NOT IN ('', b.entity_id) AND b.entity_id <> ''
		ORDER BY r.record ->> 'status', r.id LIMIT ?3`, layer, entity, limit)
}
