package store

// PatternCounts are the instance patterns of a project's documents.
type PatternCounts struct {
	Documents int
	Pairs     []PatternPair
	Created   int64
}

// PatternPair says how often an instance and a class matched.
type PatternPair struct {
	Instance string `json:"instance"`
	Class    string `json:"class"`
	Count    int    `json:"count"`
}

// PatternCountsID changes with each count.
func (t *Tx) PatternCountsID(project int64) (int64, error) {
	return one(t, value[int64], `SELECT id FROM pattern_counts WHERE project_id = ?`, project)
}

// PatternCounts finds counts by their id.
func (t *Tx) PatternCounts(id int64) (PatternCounts, error) {
	return one(t, func(c *PatternCounts) []any { return []any{&c.Documents, fromJSON{&c.Pairs}, &c.Created} },
		`SELECT documents, pairs, created_at FROM pattern_counts WHERE id = ?`, id)
}

// SavePatternCounts replaces a project's counts.
func (t *Tx) SavePatternCounts(project int64, counts PatternCounts) error {
	return t.exec(`REPLACE INTO pattern_counts (project_id, documents, pairs) VALUES (?, ?, ?)`, project, counts.Documents, toJSON(counts.Pairs))
}

// RemovePatternCounts deletes a project's counts, if it has any.
func (t *Tx) RemovePatternCounts(project int64) error {
	return t.exec(`DELETE FROM pattern_counts WHERE project_id = ?`, project)
}
