package store

import "referent/annotation"

// EntityChange says that an entity was made, changed or removed. Numbers only grow.
type EntityChange struct {
	Number   int64
	Document int64
	// Layer is 0 when anything in the document may have changed, and OnlyLinks
	// when its links have.
	Layer  int64
	Entity annotation.EntityID
}

// OnlyLinks stands for no layer in an EntityChange.
const OnlyLinks = -1

// MarkChanged gives entities a new change number.
func (t *Tx) MarkChanged(document, layer int64, entities ...annotation.EntityID) error {
	for _, entity := range entities {
		if err := t.exec(`REPLACE INTO entity_changes (document_id, layer_id, entity_id) VALUES (?, ?, ?)`, document, layer, entity); err != nil {
			return err
		}
	}
	return nil
}

// MarkDocumentChanged is for a change to a document's layers, or to who sees which.
func (t *Tx) MarkDocumentChanged(document int64) error { return t.MarkChanged(document, 0, "") }

// markRelinked marks each document once, however many of its links a change
// touches, and those that show a label which it changes.
func (t *Tx) markRelinked(project int64, change annotation.Change) error {
	marked := map[int64]bool{}
	for _, d := range change.Links {
		if document := d.Record().Document; !marked[document] {
			marked[document] = true
			if err := t.MarkChanged(document, OnlyLinks, ""); err != nil {
				return err
			}
		}
	}
	for _, d := range change.CorpusEntities {
		if d.Before != nil && d.Before.Label != d.After.Label {
			if err := t.exec(`REPLACE INTO entity_changes (document_id, layer_id, entity_id)
				SELECT DISTINCT document_id, ?, '' FROM links WHERE project_id = ? AND corpus_entity_id = ?`, OnlyLinks, project, d.After.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// ChangesAfter lists the first changes after a number.
func (t *Tx) ChangesAfter(number int64, limit int) ([]EntityChange, error) {
	return all(t, func(c *EntityChange) []any { return []any{&c.Number, &c.Document, &c.Layer, &c.Entity} },
		`SELECT number, document_id, layer_id, entity_id FROM entity_changes WHERE number > ? ORDER BY number LIMIT ?`, number, limit)
}

// LastChange returns the highest change number, or 0.
func (t *Tx) LastChange() (int64, error) {
	return one(t, value[int64], `SELECT ifnull(max(number), 0) FROM entity_changes`)
}

// Instance returns the random id of this database.
func (t *Tx) Instance() (string, error) { return one(t, value[string], `SELECT id FROM instance`) }

// LinkedLabels returns the labels of the corpus entities that a document has links to.
func (t *Tx) LinkedLabels(document int64) (map[annotation.CorpusEntityID]string, error) {
	entities, err := all(t, func(c *annotation.CorpusEntity) []any { return []any{&c.ID, &c.Label} }, `SELECT c.id, c.record ->> 'label'
		FROM links l JOIN corpus_entities c ON c.project_id = l.project_id AND c.id = l.corpus_entity_id WHERE l.document_id = ?`, document)
	labels := make(map[annotation.CorpusEntityID]string, len(entities))
	for _, c := range entities {
		labels[c.ID] = c.Label
	}
	return labels, err
}
