package store

// Moment is when someone made an edit, and in which layer.
type Moment struct {
	Author, Time int64
	// Layer is 0 for a cross-document edit.
	Layer int64
}

// Moments lists the edits that people made in a project, by author and then by time.
func (t *Tx) Moments(project int64) ([]Moment, error) {
	return all(t, func(m *Moment) []any { return []any{&m.Author, &m.Time, &m.Layer} },
		`SELECT author_id, created_at, ifnull(layer_id, 0) FROM edits INDEXED BY edits_by_author
		WHERE project_id = ? AND author_id IS NOT NULL ORDER BY author_id, created_at`, project)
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
