package store

import "referent/annotation"

// BlindAnswer is what a person said of a link or a pair without seeing the others' answers.
type BlindAnswer struct {
	// Subject is the id of a link, or a Pair's Subject.
	Subject  string
	User     int64
	UserName string
	// Entry is the id of the entry that gave it.
	Entry string
	BlindRecord
}

// BlindRecord is an answer, and enough of its question to show it for good.
type BlindRecord struct {
	Same bool `json:"same"`
	// Instead is equal for answers that put an entity in the same other place: the id
	// of a corpus entity, "entity DOCUMENT ID" beside one that is in none, or
	// "link ID" for a new one, by the first link of its members.
	Instead string `json:"instead,omitempty"`

	Document     int64                     `json:"document"`
	Head         annotation.Range          `json:"head"`
	Label        string                    `json:"label"`
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty"`
}

const selectBlind = `SELECT subject, user_id, u.name, entry_id, record FROM blind_answers b JOIN users u ON u.id = user_id `

func blindColumns(a *BlindAnswer) []any {
	return []any{&a.Subject, &a.User, &a.UserName, &a.Entry, fromJSON{&a.BlindRecord}}
}

// AddBlindAnswer replaces the user's earlier answer on that subject.
func (t *Tx) AddBlindAnswer(project int64, a BlindAnswer) error {
	return t.exec(`REPLACE INTO blind_answers VALUES (?, ?, ?, ?, ?)`, project, a.Subject, a.User, a.Entry, toJSON(a.BlindRecord))
}

// BlindAnswers lists the answers on one subject, the oldest first.
func (t *Tx) BlindAnswers(subject string) ([]BlindAnswer, error) {
	return all(t, blindColumns, selectBlind+`WHERE subject = ? ORDER BY b.rowid`, subject)
}

// ProjectBlindAnswers lists all answers of a project, by subject.
func (t *Tx) ProjectBlindAnswers(project int64) ([]BlindAnswer, error) {
	return all(t, blindColumns, selectBlind+`WHERE project_id = ? ORDER BY subject, b.rowid`, project)
}

// BlindAnswersFollowed reports whether someone has since answered what an entry did.
func (t *Tx) BlindAnswersFollowed(project int64, entry string) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM blind_answers own JOIN blind_answers later USING (subject)
		WHERE own.project_id = ? AND own.entry_id = ? AND later.rowid > own.rowid)`, project, entry)
}

// RemoveBlindAnswers takes back those of an entry, and reports whether it had any.
func (t *Tx) RemoveBlindAnswers(project int64, entry string) (bool, error) {
	removed, err := all(t, value[string], `DELETE FROM blind_answers WHERE project_id = ? AND entry_id = ? RETURNING subject`, project, entry)
	return len(removed) > 0, err
}
