package store

import "referent/annotation"

// WholeDocument stands for every entity of a document in an EntityChange.
const WholeDocument annotation.EntityID = ""

// EntityChange says that an entity of a current layer was made, changed or
// removed. Numbers only grow.
type EntityChange struct {
	Number   int64
	Document int64
	Entity   annotation.EntityID
}

// MarkChanged gives entities a new change number.
func (t *Tx) MarkChanged(document int64, entities ...annotation.EntityID) error {
	for _, entity := range entities {
		if err := t.exec(`REPLACE INTO entity_changes (document_id, entity_id) VALUES (?, ?)`, document, entity); err != nil {
			return err
		}
	}
	return nil
}

// ChangesAfter lists the first changes after a number.
func (t *Tx) ChangesAfter(number int64, limit int) ([]EntityChange, error) {
	return all(t, func(c *EntityChange) []any { return []any{&c.Number, &c.Document, &c.Entity} },
		`SELECT number, document_id, entity_id FROM entity_changes WHERE number > ? ORDER BY number LIMIT ?`, number, limit)
}

// LastChange returns the highest change number, or 0.
func (t *Tx) LastChange() (int64, error) {
	return one(t, value[int64], `SELECT ifnull(max(number), 0) FROM entity_changes`)
}

// Instance returns the random id of this database.
func (t *Tx) Instance() (string, error) { return one(t, value[string], `SELECT id FROM instance`) }
