package store

import "referent/annotation"

// Comment is one message in the thread on a mention.
type Comment struct {
	ID      string               `json:"id"`
	Mention annotation.MentionID `json:"mention"`
	Author  string               `json:"author"`
	Text    string               `json:"text"`
	Time    int64                `json:"time" doc:"Seconds since 1970."`
	// ThreadOwner is the annotator on whose mention it is, or 0.
	ThreadOwner int64 `json:"-"`
}

// AddComment stores a comment, unless the document has one with its id. It
// returns the author of the one that has the id now.
func (t *Tx) AddComment(document, author int64, c Comment) (int64, error) {
	if err := t.exec(`INSERT INTO comments (document_id, id, mention_id, author_id, text, thread_owner_id) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`, document, c.ID, c.Mention, author, c.Text, orNull(c.ThreadOwner)); err != nil {
		return 0, err
	}
	return one(t, value[int64], `SELECT author_id FROM comments WHERE document_id = ? AND id = ?`, document, c.ID)
}

// Comments lists a document's comments, the oldest first: those in the threads
// of one owner, or with 0 all.
func (t *Tx) Comments(document, owner int64) ([]Comment, error) {
	return all(t, func(c *Comment) []any { return []any{&c.ID, &c.Mention, &c.Author, &c.Text, &c.Time, &c.ThreadOwner} },
		`SELECT c.id, mention_id, u.name, text, c.created_at, ifnull(thread_owner_id, 0) FROM comments c JOIN users u ON u.id = author_id
		WHERE document_id = ? AND ?2 IN (0, thread_owner_id) ORDER BY number`, document, owner)
}

// Flag is a mention that is marked as doubtful.
type Flag struct {
	Document     int64  `json:"document"`
	DocumentName string `json:"documentName"`
	Layer        int64  `json:"layer"`
	// Owner and Annotator are the id and the name of its layer's owner, if that has one.
	Owner     int64              `json:"owner,omitempty"`
	Annotator string             `json:"annotator,omitempty"`
	Mention   annotation.Mention `json:"mention"`
}

const fromFlags = `FROM mentions m INDEXED BY mentions_in_doubt
	CROSS JOIN layers l ON l.id = m.layer_id
	CROSS JOIN live_documents d ON d.id = l.document_id AND (l.kind IN ('annotator', 'practice') OR l.id = d.current_layer_id)
	LEFT JOIN users u ON u.id = l.owner_id
	WHERE instr(m.record, '"doubtful":true') AND d.project_id = ?`

// CountFlags counts what Flags lists by its owner, who is 0 for a layer that is nobody's.
func (t *Tx) CountFlags(project int64) (map[int64]int, error) {
	owners, err := all(t, value[int64], `SELECT ifnull(l.owner_id, 0) `+fromFlags, project)
	counts := map[int64]int{}
	for _, owner := range owners {
		counts[owner]++
	}
	return counts, err
}

// Flags lists the doubtful mentions of a project's annotators and current
// layers: those of one owner, or with 0 all.
func (t *Tx) Flags(project, owner int64, page Page) ([]Flag, error) {
	return all(t, func(f *Flag) []any {
		return []any{&f.Document, &f.DocumentName, &f.Layer, &f.Owner, &f.Annotator, fromJSON{&f.Mention}}
	},
		`SELECT d.id, d.name, l.id, ifnull(u.id, 0), ifnull(u.name, ''), m.record `+fromFlags+`
		AND ?2 IN (0, l.owner_id) ORDER BY d.name, m.record ->> '$.span[0].start', l.id LIMIT ? OFFSET ?`,
		project, owner, page.limit(), page.Offset)
}
