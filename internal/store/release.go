package store

import "cmp"

// ReleasePlan says what goes into a release.
type ReleasePlan struct {
	Name    string   `json:"name" maxLength:"200"`
	Notes   string   `json:"notes,omitempty" maxLength:"10000" doc:"Markdown for the data card, such as the licence and how to cite it."`
	Formats []string `json:"formats" minItems:"1"`
	Layers  []string `json:"layers,omitempty" enum:"current,annotators,imported" doc:"When absent, current."`

	State     string   `json:"state,omitempty" enum:"any,finished,adjudicated" doc:"How far a document must have come."`
	Names     string   `json:"names,omitempty" maxLength:"200" doc:"Only documents whose names contain this."`
	Documents []string `json:"documents,omitempty" doc:"Only those with these names."`

	Ambiguity   string `json:"ambiguity,omitempty" enum:"keep,first,omit" doc:"Keep all readings, keep the first, or leave ambiguous mentions out."`
	Suggestions string `json:"suggestions,omitempty" enum:"omit,keep" doc:"Mentions, relations and links that nobody has confirmed. When absent, omit."`

	Dev     int  `json:"dev,omitempty" minimum:"0" maximum:"100" doc:"The percentage of documents. With test also 0, there is no split."`
	Test    int  `json:"test,omitempty" minimum:"0" maximum:"100"`
	Reshare bool `json:"reshare,omitempty" doc:"Deal all documents anew, instead of keeping each in the part that earlier releases gave it."`

	DevDocuments  []string `json:"devDocuments,omitempty" doc:"Names, instead of the percentages. What neither list has is train."`
	TestDocuments []string `json:"testDocuments,omitempty"`
}

// Release is a zip that never changes.
type Release struct {
	ID      int64 `json:"id"`
	Created int64 `json:"created" doc:"Seconds since 1970."`
	ReleaseRecord
}

// ReleaseRecord describes a release.
type ReleaseRecord struct {
	Plan      ReleasePlan `json:"plan"`
	Documents int         `json:"documents"`
	Size      int64       `json:"size" doc:"In bytes."`
	SHA256    string      `json:"sha256"`
	Warnings  []string    `json:"warnings,omitempty" doc:"What it leaves out in every format, such as work that is not adjudicated."`
}

const selectRelease = `SELECT id, created_at, record FROM releases WHERE record IS NOT NULL AND project_id = ? `

func releaseColumns(r *Release) []any { return []any{&r.ID, &r.Created, fromJSON{&r.ReleaseRecord}} }

// Releases lists a project's releases, the newest first.
func (t *Tx) Releases(project int64) ([]Release, error) {
	return all(t, releaseColumns, selectRelease+`ORDER BY id DESC`, project)
}

// Release finds a release by id.
func (t *Tx) Release(project, id int64) (Release, error) {
	return one(t, releaseColumns, selectRelease+`AND id = ?`, project, id)
}

// ReleaseNamed finds a release by name, whatever the letter case.
func (t *Tx) ReleaseNamed(project int64, name string) (Release, error) {
	return one(t, releaseColumns, selectRelease+`AND name = ?`, project, name)
}

// BeginRelease returns the id of a release that shows nowhere yet. It takes the
// place of one of that name that was never finished.
func (t *Tx) BeginRelease(project int64, name string, created int64) (int64, error) {
	if err := t.exec(`DELETE FROM releases WHERE project_id = ? AND name = ? AND record IS NULL`, project, name); err != nil {
		return 0, err
	}
	return t.insert(`INSERT INTO releases (project_id, name, created_at) VALUES (?, ?, ?)`, project, name, created)
}

// AddReleasePart stores the bytes at a position, which counts from 0.
func (t *Tx) AddReleasePart(release int64, position int, data []byte) error {
	return t.exec(`INSERT INTO release_parts VALUES (?, ?, ?)`, release, position, data)
}

// FinishRelease makes a release show, with the part of each of its documents.
func (t *Tx) FinishRelease(r Release, splits map[int64]string) error {
	return cmp.Or(
		t.exec(`INSERT INTO release_splits SELECT ?, key, value FROM json_each(?) WHERE value <> ''`, r.ID, toJSON(splits)),
		t.exec(`UPDATE releases SET record = ? WHERE id = ?`, toJSON(r.ReleaseRecord), r.ID))
}

// ReleasePart returns ErrNotFound past the last one.
func (t *Tx) ReleasePart(release int64, position int) ([]byte, error) {
	return one(t, value[[]byte], `SELECT data FROM release_parts WHERE release_id = ? AND position = ?`, release, position)
}

// Splits gives each document the part that the latest release to split it did.
func (t *Tx) Splits(project int64) (map[int64]string, error) {
	return one(t, record[map[int64]string], `SELECT json_group_object(CAST(document_id AS TEXT), part) FROM
		(SELECT document_id, part, max(release_id) FROM release_splits JOIN releases ON id = release_id WHERE project_id = ? GROUP BY document_id)`, project)
}

// RemoveRelease deletes a release, finished or not.
func (t *Tx) RemoveRelease(project, id int64) error {
	return t.exec(`DELETE FROM releases WHERE project_id = ? AND id = ?`, project, id)
}
