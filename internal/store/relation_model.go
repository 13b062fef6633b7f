package store

// RelationModel describes an extractor that a project has trained or uploaded.
type RelationModel struct {
	ID      int64 `json:"id" doc:"0 for the built-in model."`
	Created int64 `json:"created,omitempty" doc:"Seconds since 1970."`
	InUse   bool  `json:"inUse,omitempty"`
	RelationModelRecord
}

// RelationModelRecord is what is known of an extractor without reading its file.
type RelationModelRecord struct {
	Name      string   `json:"name"`
	Types     []string `json:"types"`
	Languages []string `json:"languages"`
	// HeldOut and Marks are empty unless it was trained in the project.
	HeldOut int             `json:"heldOut,omitempty" doc:"How many documents it was scored on."`
	Marks   []RelationMarks `json:"marks,omitempty" doc:"For each type, and last for all."`
}

// RelationMarks are F1 scores on one type of relation, from 0 to 1.
type RelationMarks struct {
	Type     string  `json:"type"`
	Key      int     `json:"key" doc:"How many relations there were to find."`
	Chains   float64 `json:"chains"`
	NoChains float64 `json:"noChains" doc:"With every chain broken."`
	Baseline float64 `json:"baseline" doc:"Of the commonest type for each two types of entity."`
	// Builtin is nil when the built-in model does not know the documents' language.
	Builtin *float64 `json:"builtin,omitempty"`
}

// RelationModels lists a project's extractors, the newest first.
func (t *Tx) RelationModels(project int64) ([]RelationModel, error) {
	return all(t, func(m *RelationModel) []any {
		return []any{&m.ID, &m.Created, &m.InUse, fromJSON{&m.RelationModelRecord}}
	},
		`SELECT id, created_at, in_use, record FROM relation_models WHERE project_id = ? ORDER BY id DESC`, project)
}

// RelationModelFile returns the file of one of a project's extractors.
func (t *Tx) RelationModelFile(project, id int64) ([]byte, error) {
	return one(t, value[[]byte], `SELECT file FROM relation_models WHERE project_id = ? AND id = ?`, project, id)
}

// AddRelationModel stores an extractor, not in use, and returns its id.
func (t *Tx) AddRelationModel(project int64, record RelationModelRecord, file []byte) (int64, error) {
	return t.insert(`INSERT INTO relation_models (project_id, record, file) VALUES (?, ?, ?)`, project, toJSON(record), file)
}

// RemoveRelationModel deletes an extractor.
func (t *Tx) RemoveRelationModel(project, id int64) error {
	return t.exec(`DELETE FROM relation_models WHERE project_id = ? AND id = ?`, project, id)
}

// UseRelationModel puts one extractor in use, or with 0 none.
func (t *Tx) UseRelationModel(project, id int64) error {
	return t.exec(`UPDATE relation_models SET in_use = (id = ?2) WHERE project_id = ?1 AND (in_use OR id = ?2)`, project, id)
}
