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

// toAdjudicate holds for a document d whose adjudication has begun and is not finished, or that two
// annotators or more have all finished. It starts from the layers, as most documents have neither.
const toAdjudicate = `(d.adjudicated_at = 0 AND d.id IN (SELECT document_id FROM layers WHERE kind IN ('annotator', 'adjudicated')
	GROUP BY document_id HAVING max(kind = 'adjudicated')
		OR count(*) > 1 AND (SELECT state FROM document_states s WHERE s.document_id = layers.document_id) = 'finished'))`

// DocumentsToAdjudicate lists them by name.
func (t *Tx) DocumentsToAdjudicate(project int64) ([]Document, error) {
	return all(t, documentColumns, selectDocument+`WHERE +d.project_id = ? AND `+toAdjudicate+` ORDER BY d.name`, project)
}

// RemoveAdjudication deletes a document's adjudicated layer with its history.
func (t *Tx) RemoveAdjudication(document int64) error {
	return cmp.Or(
		t.exec(`DELETE FROM adjudication_sources WHERE document_id = ?`, document),
		t.exec(`DELETE FROM layers WHERE document_id = ? AND kind = 'adjudicated'`, document),
		t.SetAdjudicated(document, false),
		t.chooseCurrentLayer(document))
}
