package store

import "cmp"

// Source is a layer that an adjudicated one was made from.
type Source struct {
	Layer int64
	// Revision is the one that the adjudicator has taken into account.
	Revision int64
}

// Sources lists what a document's adjudicated layer was made from.
func (t *Tx) Sources(document int64) ([]Source, error) {
	return all(t, func(s *Source) []any { return []any{&s.Layer, &s.Revision} },
		`SELECT layer_id, revision FROM adjudication_sources WHERE document_id = ? ORDER BY layer_id`, document)
}

// SaveSource records that adjudication takes a layer into account as it is now.
func (t *Tx) SaveSource(l Layer) error {
	return t.exec(`REPLACE INTO adjudication_sources VALUES (?, ?, ?)`, l.Document, l.ID, l.Revision)
}

// SetAdjudicated marks a document's adjudication as finished now, or as not finished.
func (t *Tx) SetAdjudicated(document int64, finished bool) error {
	return t.exec(`UPDATE documents SET adjudicated_at = iif(?, unixepoch(), 0) WHERE id = ?`, finished, document)
}

// DocumentsToAdjudicate lists by name the documents whose adjudication has begun
// and is not finished, and those that two annotators or more have all finished.
func (t *Tx) DocumentsToAdjudicate(project int64) ([]Document, error) {
	return all(t, documentColumns, selectDocument+`WHERE d.project_id = ? AND d.adjudicated_at = 0 AND (l.kind = 'adjudicated'
		OR (SELECT state FROM document_states WHERE document_id = d.id) = 'finished'
		AND (SELECT count(*) FROM layers WHERE document_id = d.id AND kind = 'annotator') > 1) ORDER BY d.name`, project)
}

// RemoveAdjudication deletes a document's adjudicated layer with its history.
func (t *Tx) RemoveAdjudication(document int64) error {
	return cmp.Or(
		t.exec(`DELETE FROM adjudication_sources WHERE document_id = ?`, document),
		t.exec(`DELETE FROM layers WHERE document_id = ? AND kind = 'adjudicated'`, document),
		t.SetAdjudicated(document, false),
		t.chooseCurrentLayer(document))
}
