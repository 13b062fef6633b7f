package store

import (
	"cmp"

	"referent/annotation"
)

// Faults lists what SQLite finds wrong with the file, with its references, and with the sums that triggers keep.
func (t *Tx) Faults() ([]string, error) {
	damage, err := all(t, value[string], `SELECT 'the file is damaged: ' || integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'`)
	if err != nil || len(damage) > 0 {
		return damage, err
	}
	references, referencesErr := all(t, value[string], `SELECT format('%d rows of %s refer to rows of %s that are missing', count(*), "table", parent)
		FROM pragma_foreign_key_check GROUP BY "table", parent`)
	sums, err := all(t, value[string], `SELECT format('the corpus entity %s counts %d members, and has another number', id, live) FROM corpus_entities c
		WHERE live <> (SELECT count(*) FROM links WHERE project_id = c.project_id AND corpus_entity_id = c.id AND entity_id <> '' AND state <> 'rejected')`)
	return append(references, sums...), cmp.Or(referencesErr, err)
}

// OwnEntries lists a layer's entries, the oldest first, without those of the layer that it started from.
func (t *Tx) OwnEntries(layer int64) ([]Entry, error) {
	return all(t, entryColumns, selectEntry+`WHERE layer_id = ? ORDER BY revision`, layer)
}

// ParentRevision is the revision at which a layer started.
func (t *Tx) ParentRevision(layer int64) (int64, error) {
	return one(t, value[int64], `SELECT parent_revision FROM layers WHERE id = ?`, layer)
}

// LinkChanges lists what has been done to a project's links, the oldest first.
func (t *Tx) LinkChanges(project int64) ([]annotation.Change, error) {
	return all(t, record[annotation.Change], `SELECT change FROM edits WHERE project_id = ? AND change ->> 'links' IS NOT NULL ORDER BY number`, project)
}
