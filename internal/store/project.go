package store

import "referent/annotation"

// Project is a corpus under construction.
type Project struct {
	ID     int64              `json:"id"`
	Name   string             `json:"name"`
	Scheme *annotation.Scheme `json:"scheme"`
	// Language is that of imported documents that name none.
	Language string `json:"language,omitempty"`
	// Shared is set when everyone edits one layer of each document.
	Shared bool `json:"shared,omitempty"`
	// OpenLayers is set when annotators see one another's layers.
	OpenLayers bool `json:"openLayers,omitempty"`
}

const selectProject = `SELECT id, name, scheme, language, shared, open_layers FROM live_projects `

func projectColumns(p *Project) []any {
	return []any{&p.ID, &p.Name, fromJSON{&p.Scheme}, &p.Language, &p.Shared, &p.OpenLayers}
}

// Projects lists the projects by name.
func (t *Tx) Projects() ([]Project, error) {
	return all(t, projectColumns, selectProject+`ORDER BY name`)
}

// Project finds a project by id.
func (t *Tx) Project(id int64) (Project, error) {
	return one(t, projectColumns, selectProject+`WHERE id = ?`, id)
}

// ProjectNamed finds a project by name, whatever the letter case.
func (t *Tx) ProjectNamed(name string) (Project, error) {
	return one(t, projectColumns, selectProject+`WHERE name = ?`, name)
}

// AddProject stores a new project and returns its id.
func (t *Tx) AddProject(p Project) (int64, error) {
	return t.insert(`INSERT INTO projects (name, scheme, language, shared) VALUES (?, ?, ?, ?)`, p.Name, toJSON(p.Scheme), p.Language, p.Shared)
}

// SetScheme replaces a project's scheme.
func (t *Tx) SetScheme(project int64, scheme *annotation.Scheme) error {
	return t.exec(`UPDATE projects SET scheme = ?1 WHERE id = ?2 AND scheme <> ?1`, toJSON(scheme), project)
}

// SetOpenLayers says whether a project's annotators see one another's layers.
func (t *Tx) SetOpenLayers(project int64, open bool) error {
	return t.exec(`UPDATE projects SET open_layers = ? WHERE id = ?`, open, project)
}

// unannotated holds for a document d in which no layer has a mention.
const unannotated = `NOT EXISTS (SELECT 1 FROM layers WHERE document_id = d.id AND mention_count > 0 AND kind <> 'trial')`

// UnannotatedDocuments lists by name the documents in which no layer has a mention.
func (t *Tx) UnannotatedDocuments(project int64) ([]Document, error) {
	return all(t, documentColumns, selectDocument+`WHERE d.project_id = ? AND `+unannotated+` ORDER BY d.name`, project)
}

// Totals count a project's documents and their current layers.
type Totals struct {
	Documents   int `json:"documents"`
	Unannotated int `json:"unannotated"`
	Tokens      int `json:"tokens"`
	Mentions    int `json:"mentions"`
	Open        int `json:"open"`
	Entities    int `json:"entities"`
}

// Totals counts one project.
func (t *Tx) Totals(project int64) (Totals, error) {
	return one(t, func(s *Totals) []any {
		return []any{&s.Documents, &s.Unannotated, &s.Tokens, &s.Mentions, &s.Open, &s.Entities}
	}, `SELECT count(*), ifnull(sum(`+unannotated+`), 0), ifnull(sum(d.token_count), 0),
		       ifnull(sum(l.mention_count), 0), ifnull(sum(l.open_count), 0), ifnull(sum(l.entity_count), 0)
		FROM live_documents d JOIN layers l ON l.id = d.current_layer_id WHERE d.project_id = ?`, project)
}

// HasDocuments reports whether anything has been imported into a project.
func (t *Tx) HasDocuments(project int64) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM live_documents WHERE project_id = ?)`, project)
}
