package store

import "referent/annotation"

// Entry is one step in the edit log.
type Entry struct {
	// ID is made by the client, so that a repeat can be recognised.
	ID      string `json:"id"`
	Project int64  `json:"-"`
	// Document is 0 for an edit that was not made in one.
	Document int64 `json:"document,omitempty"`
	// Layer is 0 for a cross-document edit.
	Layer int64 `json:"-"`
	// Revision is the layer's after the edit, and 0 for a cross-document edit.
	Revision int64 `json:"revision"`
	// Author is 0 for Referent itself.
	Author int64 `json:"author,omitempty"`
	// Client is the window or program that sent it.
	Client string `json:"-"`
	// Action is the kind of edit, or "revert".
	Action string `json:"action"`
	// Reverts is the id of the entry that this one takes back.
	Reverts string            `json:"reverts,omitempty"`
	Time    int64             `json:"time" doc:"Seconds since 1970."`
	Change  annotation.Change `json:"change,omitzero"`
	// Blind and Relinked are not stored.
	Blind    bool                  `json:"blind,omitempty" doc:"It gave or took back blind answers, which change no link until others agree."`
	Relinked []annotation.EntityID `json:"relinked,omitempty" doc:"The entities whose cross-document links moved with their mentions."`
}

const entryHeading = `SELECT id, project_id, ifnull(document_id, 0), ifnull(layer_id, 0), revision,
	ifnull(author_id, 0), client, action, reverts, created_at`

const selectEntry = entryHeading + `, change FROM edits `

func entryColumns(e *Entry) []any {
	return []any{
		&e.ID, &e.Project, &e.Document, &e.Layer, &e.Revision,
		&e.Author, &e.Client, &e.Action, &e.Reverts, &e.Time, fromJSON{&e.Change},
	}
}

// Log appends an entry with the request that led to it.
func (t *Tx) Log(e Entry, request any) error {
	return t.exec(`INSERT INTO edits
		(id, project_id, document_id, layer_id, revision, author_id, client, action, reverts, created_at, request, change)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		e.ID, e.Project, orNull(e.Document), orNull(e.Layer), e.Revision, orNull(e.Author), e.Client, e.Action, e.Reverts,
		e.Time, toJSON(request), toJSON(e.Change))
}

// Entry finds an entry by its id.
func (t *Tx) Entry(project int64, id string) (Entry, error) {
	return one(t, entryColumns, selectEntry+`WHERE project_id = ? AND id = ?`, project, id)
}

// EntriesByOthers lists what people did to a layer after a revision, from any
// client but one.
func (t *Tx) EntriesByOthers(layer, revision int64, client string) ([]Entry, error) {
	return all(t, entryColumns, selectEntry+`WHERE layer_id = ?1 AND revision > ?2 AND author_id IS NOT NULL
		AND (client <> ?3 OR ?3 = '') ORDER BY revision`, layer, revision, client)
}

// History lists a user's latest entries in a layer and on its document's links,
// the oldest first and without their changes.
func (t *Tx) History(layer Layer, author int64, limit int) ([]Entry, error) {
	return all(t, entryColumns, entryHeading+`, NULL FROM edits WHERE number IN
		(SELECT number FROM edits WHERE document_id = ? AND ifnull(layer_id, ?2) = ?2 AND author_id = ? ORDER BY number DESC LIMIT ?)
		ORDER BY number`, layer.Document, layer.ID, author, limit)
}
