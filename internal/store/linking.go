package store

import "errors"

// Linking is how a project links its documents. The zero value is a new project's.
type Linking struct {
	Blind Blind `json:"blind,omitzero"`
	// Method is that of the last pre-linking, and Newest the id of the last
	// document that it saw.
	Method string `json:"method,omitempty"`
	Newest int64  `json:"newest,omitempty"`
	// Ranked is set once the linker has been put to work on the present suggestions.
	Ranked bool `json:"ranked,omitempty"`
	// Regrouped is set when a review has since moved entities, which can bring
	// other missed links to light.
	Regrouped bool `json:"regrouped,omitempty"`
	// Own is nil until the project has trained a linker.
	Own *OwnLinker `json:"own,omitempty"`
}

// Blind says how much of the review several people do without seeing one
// another's answers.
type Blind struct {
	Share     int `json:"share" minimum:"0" maximum:"100" doc:"The percentage of items. With 0, everyone gets different ones."`
	Reviewers int `json:"reviewers" minimum:"2" maximum:"5" doc:"How many people answer each of them."`
}

// OwnLinker describes a linker that was trained on a project's decisions.
type OwnLinker struct {
	Created int64  `json:"created" doc:"Seconds since 1970."`
	Report  string `json:"report" doc:"How it did beside the built-in one."`
	InUse   bool   `json:"inUse"`
}

// Linking returns a project's settings.
func (t *Tx) Linking(project int64) (Linking, error) {
	linking, err := one(t, record[Linking], `SELECT record FROM linking WHERE project_id = ?`, project)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	linking.Blind.Reviewers = max(linking.Blind.Reviewers, 2)
	return linking, err
}

// ChangeLinking stores what change makes of a project's settings.
func (t *Tx) ChangeLinking(project int64, change func(*Linking)) error {
	linking, err := t.Linking(project)
	if err != nil {
		return err
	}
	change(&linking)
	return t.exec(`INSERT INTO linking (project_id, record) VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record`, project, toJSON(linking))
}

// LinkerFile returns the file of a project's own linker.
func (t *Tx) LinkerFile(project int64) ([]byte, error) {
	return one(t, value[[]byte], `SELECT model FROM linking WHERE project_id = ? AND model IS NOT NULL`, project)
}

// SetLinker replaces a project's own linker.
func (t *Tx) SetLinker(project int64, own OwnLinker, file []byte) error {
	if err := t.ChangeLinking(project, func(l *Linking) { l.Own = &own }); err != nil {
		return err
	}
	return t.exec(`UPDATE linking SET model = ? WHERE project_id = ?`, file, project)
}

// CountDocumentsAfter counts a project's documents that came after one.
func (t *Tx) CountDocumentsAfter(project, document int64) (int, error) {
	return one(t, value[int], `SELECT count(*) FROM live_documents WHERE project_id = ? AND id > ?`, project, document)
}

// CountConfirmedLinks counts those that lead to an entity.
func (t *Tx) CountConfirmedLinks(project int64) (int, error) {
	return one(t, value[int], `SELECT ifnull(sum(live - open), 0) FROM corpus_entities WHERE project_id = ?`, project)
}
