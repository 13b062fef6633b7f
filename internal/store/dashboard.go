package store

// Moment is when someone made an edit, and in which layer.
type Moment struct {
	Number, Author, Time int64
	// Layer is 0 for a cross-document edit.
	Layer int64
}

// Moments lists the first edits that people made in a project after a number of the log.
func (t *Tx) Moments(project, after int64, limit int) ([]Moment, error) {
	return all(t, func(m *Moment) []any { return []any{&m.Number, &m.Author, &m.Time, &m.Layer} },
		`SELECT number, author_id, created_at, ifnull(layer_id, 0) FROM edits INDEXED BY edits_by_people
		WHERE project_id = ? AND number > ? AND author_id IS NOT NULL ORDER BY number LIMIT ?`, project, after, limit)
}

// LinkTotals count a project's cross-document work.
type LinkTotals struct {
	CorpusEntities int `json:"corpusEntities"`
	OpenLinks      int `json:"openLinks" doc:"Links to corpus entities that are still only suggested."`
}

// LinkTotals counts the corpus entities that have a live link.
func (t *Tx) LinkTotals(project int64) (LinkTotals, error) {
	return one(t, func(l *LinkTotals) []any { return []any{&l.CorpusEntities, &l.OpenLinks} },
		`SELECT count(*), ifnull(sum(open), 0) FROM corpus_entities WHERE project_id = ? AND live > 0`, project)
}

// Outline is what the dashboard needs of each of thousands of documents.
type Outline struct {
	ID     int64
	Name   string
	Tokens int
	State  State
	// The rest is of the current layer.
	Layer, Revision int64
}

// Outlines lists a project's documents by name.
func (t *Tx) Outlines(project int64) ([]Outline, error) {
	return all(t, func(o *Outline) []any {
		return []any{&o.ID, &o.Name, &o.Tokens, &o.State, &o.Layer, &o.Revision}
	},
		`SELECT d.id, d.name, d.token_count, (SELECT state FROM document_states WHERE document_id = d.id), l.id, l.revision
		FROM live_documents d JOIN layers l ON l.id = d.current_layer_id WHERE d.project_id = ? ORDER BY d.name`, project)
}
