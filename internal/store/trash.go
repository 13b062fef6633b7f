package store

import (
	"cmp"
	"time"
)

// Deleted is a document or a project that can still be brought back.
type Deleted struct {
	ID      int64  `json:"id"`
	Name    string `json:"name"`
	Deleted int64  `json:"deleted" doc:"Seconds since 1970."`
}

func deletedColumns(d *Deleted) []any { return []any{&d.ID, &d.Name, &d.Deleted} }

// setAside gives a row a name that no user can, since names have no line breaks.
const setAside = ` SET deleted_at = unixepoch(), deleted_name = name, name = char(10) || hex(randomblob(8)) WHERE id = ? AND deleted_at = 0`

// DeleteDocument hides a document. Its links stay, but lead nowhere.
func (t *Tx) DeleteDocument(id int64) error {
	return cmp.Or(
		t.exec(`UPDATE documents`+setAside, id),
		t.exec(`UPDATE links SET entity_id = '' WHERE document_id = ?`, id),
		t.exec(`DELETE FROM pairs WHERE (document_a = ?1 OR document_b = ?1)`, id),
		t.MarkDocumentChanged(id))
}

// DeletedDocuments lists a project's, the latest first.
func (t *Tx) DeletedDocuments(project int64) ([]Deleted, error) {
	return all(t, deletedColumns, `SELECT id, deleted_name, deleted_at FROM documents WHERE project_id = ? AND deleted_at <> 0
		ORDER BY deleted_at DESC, deleted_name`, project)
}

// RestoreDocument brings a document back under a name. Its links must then be placed.
func (t *Tx) RestoreDocument(id int64, name string) error {
	return cmp.Or(t.exec(`UPDATE documents SET deleted_at = 0, deleted_name = '', name = ? WHERE id = ?`, name, id), t.MarkDocumentChanged(id))
}

// DeleteProject hides a project, and ends its invitations.
func (t *Tx) DeleteProject(id int64) error {
	return cmp.Or(t.exec(`UPDATE projects`+setAside, id), t.exec(`DELETE FROM invitations WHERE project_id = ?`, id))
}

// DeletedProjects lists those that a user led, or all for an administrator.
func (t *Tx) DeletedProjects(user User) ([]Deleted, error) {
	return all(t, deletedColumns, `SELECT id, deleted_name, deleted_at FROM projects WHERE deleted_at > 1
		AND (? OR id IN (SELECT project_id FROM members WHERE user_id = ? AND role = 'lead')) ORDER BY deleted_at DESC`, user.Admin, user.ID)
}

// RestoreProject brings a project back under a name.
func (t *Tx) RestoreProject(id int64, name string) error {
	return t.exec(`UPDATE projects SET deleted_at = 0, deleted_name = '', name = ? WHERE id = ?`, name, id)
}

// EraseNext deletes for good one document or one emptied project that was deleted
// before a time, and reports whether there was any. Each step is short.
func (t *Tx) EraseNext(before time.Time) (bool, error) {
	// From its first step on, a project cannot be brought back.
	if err := t.exec(`UPDATE projects SET deleted_at = 1 WHERE deleted_at BETWEEN 2 AND ?`, before.Unix()); err != nil {
		return false, err
	}
	documents, err := all(t, value[int64], `SELECT id FROM documents WHERE deleted_at BETWEEN 1 AND ?
		OR project_id IN (SELECT id FROM projects WHERE deleted_at = 1) LIMIT 1`, before.Unix())
	if err != nil || len(documents) > 0 {
		return true, cmp.Or(err, t.eraseDocuments(documents))
	}
	projects, err := all(t, value[int64], `DELETE FROM projects WHERE deleted_at = 1 RETURNING id`)
	return len(projects) > 0, err
}

func (t *Tx) eraseDocuments(ids []int64) error {
	for _, id := range ids {
		files, err := all(t, value[[]byte], `SELECT hash FROM source_files WHERE document_id = ?`, id)
		err = cmp.Or(err,
			t.exec(`DELETE FROM blind_answers WHERE subject IN (SELECT id FROM links WHERE document_id = ?)`, id),
			t.exec(`DELETE FROM documents WHERE id = ?`, id), t.MarkDocumentChanged(id))
		for _, hash := range files {
			err = cmp.Or(err, t.exec(`DELETE FROM blobs WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM source_files WHERE hash = ?1)`, hash))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
