package store

import (
	"strconv"

	"referent/annotation"
)

// EntityRef names an entity of a document.
type EntityRef struct {
	Document int64
	Entity   annotation.EntityID
}

// Pair is two entities of current layers that may be one thing, though nothing
// links them.
type Pair struct {
	ID          int64
	A, B        EntityRef
	Probability float64
	// Rank orders the queue, the greatest first.
	Rank     float64
	Evidence []string
	Answered bool
}

// Subject names the pair among blind answers.
func (p Pair) Subject() string { return "#" + strconv.FormatInt(p.ID, 10) }

const (
	selectPair = `SELECT id, document_a, entity_a, document_b, entity_b, probability, rank, evidence, answered_by IS NOT NULL FROM pairs p `
	isOpenPair = ` answered_by IS NULL AND implied_at IS NULL `
)

func pairColumns(p *Pair) []any {
	return []any{&p.ID, &p.A.Document, &p.A.Entity, &p.B.Document, &p.B.Entity, &p.Probability, &p.Rank, fromJSON{&p.Evidence}, &p.Answered}
}

// Pair finds a pair by id.
func (t *Tx) Pair(project, id int64) (Pair, error) {
	return one(t, pairColumns, selectPair+`WHERE project_id = ? AND id = ?`, project, id)
}

// OpenPairs lists the pairs to ask about, by rank.
func (t *Tx) OpenPairs(project int64, a Asking, page Page) ([]Pair, error) {
	among := ``
	if a.Disputed {
		among = `AND id IN (SELECT substr(subject, 2) FROM blind_answers WHERE project_id = ?1 AND subject GLOB '#*') `
	}
	return all(t, pairColumns, selectPair+`WHERE project_id = ?1 AND`+isOpenPair+among+`AND `+asked(`'#' || p.id`)+`
		ORDER BY rank DESC LIMIT ?5 OFFSET ?6`, project, a.User, a.Enough, a.Disputed, page.limit(), page.Offset)
}

// CountOpenPairs includes those whose answers follow from others, until that is noticed.
func (t *Tx) CountOpenPairs(project int64) (int, error) {
	return one(t, value[int], `SELECT count(*) FROM pairs WHERE project_id = ? AND`+isOpenPair, project)
}

// PutPair adds a pair, or renews the linker's view of it. Its answer stays.
func (t *Tx) PutPair(project int64, p Pair) (int64, error) {
	if p.B.Document < p.A.Document || p.B.Document == p.A.Document && p.B.Entity < p.A.Entity {
		p.A, p.B = p.B, p.A
	}
	return one(t, value[int64], `INSERT INTO pairs (project_id, document_a, entity_a, document_b, entity_b, probability, rank, evidence)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
		SET probability = excluded.probability, rank = excluded.rank, evidence = excluded.evidence, implied_at = NULL RETURNING id`,
		project, p.A.Document, p.A.Entity, p.B.Document, p.B.Entity, p.Probability, p.Rank, toJSON(p.Evidence))
}

// KeepPairs removes a project's other pairs, unless someone has answered them.
func (t *Tx) KeepPairs(project int64, ids []int64) error {
	return t.exec(`DELETE FROM pairs WHERE project_id = ? AND answered_by IS NULL AND id NOT IN (SELECT value FROM json_each(?))
		AND NOT EXISTS (SELECT 1 FROM blind_answers WHERE subject = '#' || pairs.id)`, project, toJSON(append([]int64{}, ids...)))
}

// AnswerPair takes a pair out of the queue until an entry is reverted.
func (t *Tx) AnswerPair(id int64, entry string) error {
	return t.exec(`UPDATE pairs SET answered_by = ? WHERE id = ?`, entry, id)
}

// SetImplied takes pairs out of the queue whose answers follow from the log so far.
func (t *Tx) SetImplied(ids []int64) error {
	return t.exec(`UPDATE pairs SET implied_at = (SELECT ifnull(max(number), 0) FROM edits) WHERE id IN (SELECT value FROM json_each(?))`, toJSON(ids))
}

// ReopenPairsSince puts back the pairs that an entry answered, or may have implied.
func (t *Tx) ReopenPairsSince(project int64, entry string) error {
	if err := t.exec(`UPDATE pairs SET answered_by = NULL WHERE project_id = ? AND answered_by = ?`, project, entry); err != nil {
		return err
	}
	return t.exec(`UPDATE pairs SET implied_at = NULL WHERE project_id = ?1
		AND implied_at >= (SELECT number FROM edits WHERE project_id = ?1 AND id = ?2)`, project, entry)
}

// ReopenPairsWith puts back the implied pairs of an entity that has changed company.
func (t *Tx) ReopenPairsWith(e EntityRef) error {
	return t.exec(`UPDATE pairs SET implied_at = NULL WHERE document_a = ?1 AND entity_a = ?2 OR document_b = ?1 AND entity_b = ?2`, e.Document, e.Entity)
}
