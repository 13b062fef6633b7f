package store

import "referent/annotation"

// leadingTo holds for the entries that made the layer ?1 what it is: its own,
// and those of the layer that it started from, up to that start.
const leadingTo = `(layer_id = ?1 OR (layer_id, 1) = (SELECT parent_id, edits.revision <= parent_revision FROM layers WHERE id = ?1))`

// ChangesSince lists what a layer has gone through after a revision, the newest first.
func (t *Tx) ChangesSince(layer Layer, revision int64) ([]annotation.Change, error) {
	return all(t, record[annotation.Change], `SELECT change FROM edits
		WHERE document_id = ?2 AND `+leadingTo+` AND revision > ?3 ORDER BY revision DESC`, layer.ID, layer.Document, revision)
}

// Step is an entry with what a timeline shows of its request.
type Step struct {
	Entry
	AuthorName string
	// Edit is the request's first. Of a cross-document decision it has only the entity.
	Edit annotation.Edit
}

// Timeline lists what led to a layer, with people's decisions on its document's
// links, the newest first.
func (t *Tx) Timeline(layer Layer, page Page) ([]Step, error) {
	return all(t, func(s *Step) []any { return append(entryColumns(&s.Entry), &s.AuthorName, fromJSON{&s.Edit}) },
		entryHeading+`, change, ifnull((SELECT name FROM users WHERE users.id = author_id), ''),
			coalesce(request -> '$.edits[0]', request -> '$.decision')
		FROM edits WHERE document_id = ?2 AND (`+leadingTo+` OR layer_id IS NULL AND author_id IS NOT NULL)
		ORDER BY number DESC LIMIT ?3 OFFSET ?4`, layer.ID, layer.Document, page.limit(), page.Offset)
}

// Reverts lists a document's entries that take another back, as pairs of the
// entry's id and that other's.
func (t *Tx) Reverts(document int64) ([][2]string, error) {
	return all(t, func(pair *[2]string) []any { return []any{&pair[0], &pair[1]} },
		`SELECT id, reverts FROM edits WHERE document_id = ? AND reverts <> '' ORDER BY number`, document)
}
