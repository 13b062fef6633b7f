package store

// Model describes a resolver model that a project has trained or uploaded.
type Model struct {
	ID      int64
	Created int64
	ModelRecord
}

// ModelRecord is what is known of a model without reading its file.
type ModelRecord struct {
	Name   string `json:"name"`
	Recipe string `json:"recipe"`
	// Languages are those that it can serve. Without any, it serves English.
	Languages []string `json:"languages,omitempty"`
	// Trial is nil for an uploaded model.
	Trial *Trial `json:"trial,omitempty"`
}

// Trial says what a model learned from, and how it did on documents that were
// held out, beside the model that was then in use.
type Trial struct {
	Learned []int64 `json:"learned" doc:"The documents that it learned from."`
	HeldOut []int64 `json:"heldOut"`
	Scores  Marks   `json:"scores"`

	Rival       string `json:"rival" doc:"The name of the model that was in use. Empty when the language had none."`
	RivalScores Marks  `json:"rivalScores"`
	RivalSaw    int    `json:"rivalSaw,omitempty" doc:"How many of the held-out documents the rival had learned from."`
}

// Marks are a model's F1 scores, from 0 to 1.
type Marks struct {
	Chains   float64 `json:"chains" doc:"CoNLL, with singletons."`
	Linked   float64 `json:"linked" doc:"CoNLL, without singletons."`
	Mentions float64 `json:"mentions"`
	// Types and Subtypes are nil when the documents have none.
	Types    *float64 `json:"types,omitempty" doc:"Mentions with the right span and type."`
	Subtypes *float64 `json:"subtypes,omitempty"`
}

const selectModel = `SELECT id, created_at, record FROM models `

func modelColumns(m *Model) []any { return []any{&m.ID, &m.Created, fromJSON{&m.ModelRecord}} }

// Models lists a project's models, the newest first.
func (t *Tx) Models(project int64) ([]Model, error) {
	return all(t, modelColumns, selectModel+`WHERE project_id = ? ORDER BY id DESC`, project)
}

// ModelFile returns the file of one of a project's models.
func (t *Tx) ModelFile(project, id int64) ([]byte, error) {
	return one(t, value[[]byte], `SELECT file FROM models WHERE project_id = ? AND id = ?`, project, id)
}

// AddModel stores a model and returns its id.
func (t *Tx) AddModel(project int64, record ModelRecord, file []byte) (int64, error) {
	return t.insert(`INSERT INTO models (project_id, record, file) VALUES (?, ?, ?)`, project, toJSON(record), file)
}

// RemoveModel deletes a model.
func (t *Tx) RemoveModel(project, id int64) error {
	return t.exec(`DELETE FROM models WHERE project_id = ? AND id = ?`, project, id)
}

// ChosenModels returns what a project's lead has chosen, by language.
func (t *Tx) ChosenModels(project int64) (map[string]string, error) {
	return one(t, record[map[string]string], `SELECT json_group_object(language, model) FROM model_choices WHERE project_id = ?`, project)
}

// ChooseModel records one such choice.
func (t *Tx) ChooseModel(project int64, language, model string) error {
	return t.exec(`INSERT OR REPLACE INTO model_choices VALUES (?, ?, ?)`, project, language, model)
}
