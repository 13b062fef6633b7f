package store

// EachText visits the bare text of each document of a project, by name.
func (t *Tx) EachText(project int64, visit func(document int64, text string) error) error {
	ids, err := all(t, value[int64], `SELECT id FROM live_documents WHERE project_id = ? ORDER BY name`, project)
	if err != nil {
		return err
	}
	for _, id := range ids {
		text, err := one(t, value[string], `SELECT text FROM texts WHERE document_id = ?`, id)
		if err == nil {
			err = visit(id, text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
