package store

import (
	"math"

	"referent/annotation"
)

// Suspicious is the doubt from which a link puts its corpus entity at the front
// of the queue. The triggers on links have the same figure.
const Suspicious = 0.3

// Asking picks links or pairs by their blind answers.
type Asking struct {
	// User is not asked what they have answered. It may be 0.
	User int64
	// Enough answers leave open only what is disputed.
	Enough int
	// Disputed asks for just those.
	Disputed bool
}

// asked takes the fields of an Asking as ?2 to ?4.
func asked(subject string) string {
	return `(SELECT iif(?4, count(*) >= ?3, count(*) < ?3 AND NOT ifnull(max(user_id = ?2), 0))
		FROM blind_answers WHERE subject = ` + subject + `)`
}

const isOpenLink = ` state = 'suggested' AND entity_id <> '' `

// Reviewable lists corpus entities that have links to ask about. Those with a
// suspicious one come first, and then those in which most links are likely wrong.
func (t *Tx) Reviewable(project int64, a Asking, page Page) ([]annotation.CorpusEntityID, error) {
	if a.Disputed {
		return all(t, value[annotation.CorpusEntityID], `SELECT DISTINCT corpus_entity_id FROM links l
			WHERE id IN (SELECT subject FROM blind_answers WHERE project_id = ?1) AND`+isOpenLink+`AND `+asked("l.id")+`
			ORDER BY 1 LIMIT ?5 OFFSET ?6`, project, a.User, a.Enough, a.Disputed, page.limit(), page.Offset)
	}
	return all(t, value[annotation.CorpusEntityID], `SELECT id FROM corpus_entities c INDEXED BY review_order
		WHERE project_id = ?1 AND open > 0 AND live > 1 AND EXISTS (SELECT 1 FROM links l
			WHERE project_id = ?1 AND corpus_entity_id = c.id AND`+isOpenLink+`AND `+asked("l.id")+`)
		ORDER BY suspects > 0 DESC, doubt DESC LIMIT ?5 OFFSET ?6`, project, a.User, a.Enough, a.Disputed, page.limit(), page.Offset)
}

// CountReviewable counts the corpus entities that have suggested links, and
// those of them that have a suspicious one.
func (t *Tx) CountReviewable(project int64) (open, suspicious int, err error) {
	counts, err := one(t, func(n *[2]int) []any { return []any{&n[0], &n[1]} }, `SELECT count(*), ifnull(sum(suspects > 0), 0)
		FROM corpus_entities INDEXED BY review_order WHERE project_id = ? AND open > 0 AND live > 1`, project)
	return counts[0], counts[1], err
}

// Doubt is what the linker made of a link.
type Doubt struct {
	Link string
	// Value is the chance that the link is wrong.
	Value   float64
	Reasons []string
}

// OpenLink is a suggested link.
type OpenLink struct {
	Membership
	Doubt
}

// OpenLinks lists the links to ask about of a corpus entity, the most doubtful first.
func (t *Tx) OpenLinks(project int64, a Asking, id annotation.CorpusEntityID, page Page) ([]OpenLink, error) {
	return all(t, func(l *OpenLink) []any {
		return append(membershipColumns(&l.Membership), &l.Link, &l.Value, fromJSON{&l.Reasons})
	}, `SELECT document_id, entity_id, corpus_entity_id, state, id, doubt / 1000.0, reasons FROM links l
		WHERE project_id = ?1 AND corpus_entity_id = ?5 AND`+isOpenLink+`AND `+asked("l.id")+`
		ORDER BY doubt DESC, rowid LIMIT ?6 OFFSET ?7`, project, a.User, a.Enough, a.Disputed, id, page.limit(), page.Offset)
}

// SetDoubt stores what the linker made of a link, if that is still there.
func (t *Tx) SetDoubt(d Doubt) error {
	// Never 0, so that among sure links a large corpus entity still comes first.
	thousandths := max(int(math.Round(1000*d.Value)), 1)
	return t.exec(`UPDATE links SET doubt = ?1, reasons = ?2 WHERE id = ?3 AND (doubt <> ?1 OR reasons IS NOT ?2)`,
		thousandths, toJSON(d.Reasons), d.Link)
}

// SurestMembers lists some of a corpus entity's members: the confirmed ones, or
// with suggested also the least doubtful of the others.
func (t *Tx) SurestMembers(project int64, id annotation.CorpusEntityID, suggested bool, limit int) ([]Membership, error) {
	return all(t, membershipColumns, `SELECT DISTINCT document_id, entity_id, corpus_entity_id, state FROM links
		WHERE project_id = ? AND corpus_entity_id = ? AND entity_id <> '' AND (state = 'confirmed' OR ? AND state = 'suggested')
		ORDER BY state <> 'confirmed', doubt, rowid LIMIT ?`, project, id, suggested, limit)
}

// HoldsApart reports whether a person has rejected a member of one corpus entity
// from another.
func (t *Tx) HoldsApart(project int64, first, second annotation.CorpusEntityID) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM links r INDEXED BY rejected_links
		CROSS JOIN links m INDEXED BY links_by_entity ON m.document_id = r.document_id AND m.entity_id = r.entity_id
		WHERE r.project_id = ?1 AND r.corpus_entity_id IN (?2, ?3) AND r.state = 'rejected' AND r.entity_id <> ''
		AND m.corpus_entity_id IN (?2, ?3) AND m.corpus_entity_id <> r.corpus_entity_id AND m.state <> 'rejected')`, project, first, second)
}
