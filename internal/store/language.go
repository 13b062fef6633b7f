package store

import "referent/annotation"

// LanguageCount says how many of a project's documents have a tag.
type LanguageCount struct {
	Language  string
	Documents int
}

// Languages lists the tags of a project's documents, the commonest first.
func (t *Tx) Languages(project int64) ([]LanguageCount, error) {
	return all(t, func(c *LanguageCount) []any { return []any{&c.Language, &c.Documents} },
		`SELECT language, count(*) FROM live_documents WHERE project_id = ? GROUP BY 1 ORDER BY 2 DESC, 1`, project)
}

// DocumentsIn lists the ids of a project's documents that have a tag.
func (t *Tx) DocumentsIn(project int64, language string) ([]int64, error) {
	return all(t, value[int64], `SELECT id FROM live_documents WHERE project_id = ? AND language = ? ORDER BY id`, project, language)
}

// DocumentLanguage returns a document's tag.
func (t *Tx) DocumentLanguage(id int64) (string, error) {
	return one(t, value[string], `SELECT language FROM live_documents WHERE id = ?`, id)
}

// SetProjectLanguage sets the tag for documents that name none.
func (t *Tx) SetProjectLanguage(project int64, language string) error {
	return t.exec(`UPDATE projects SET language = ? WHERE id = ?`, language, project)
}

// SetDocumentLanguage corrects a document's tag.
func (t *Tx) SetDocumentLanguage(id int64, language string) error {
	return t.exec(`UPDATE documents SET language = ? WHERE id = ?`, language, id)
}

// Recut replaces the tokens and sentences of a document that has no tags or trees.
func (t *Tx) Recut(id int64, doc *annotation.Document) error {
	if err := t.exec(`UPDATE documents SET token_count = ? WHERE id = ?`, len(doc.Tokens), id); err != nil {
		return err
	}
	return t.exec(`UPDATE texts SET tokens = ?, sentences = ? WHERE document_id = ?`, toJSON(offsetsOf(doc.Tokens)), toJSON(doc.Sentences), id)
}

// LanguageTags lists the tags of a project's documents, with one seek for each.
func (t *Tx) LanguageTags(project int64) ([]string, error) {
	return all(t, value[string], `WITH RECURSIVE tags (tag) AS (
			SELECT min(language) FROM live_documents WHERE project_id = ?1
			UNION ALL SELECT (SELECT min(language) FROM live_documents WHERE project_id = ?1 AND language > tag) FROM tags WHERE tag IS NOT NULL)
		SELECT tag FROM tags WHERE tag IS NOT NULL`, project)
}
