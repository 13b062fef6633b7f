package store

import "referent/annotation"

// Link is a link with the entity that its anchors lead to in the current layer.
type Link struct {
	annotation.Link
	// Entity is empty when none of the anchors is left.
	Entity annotation.EntityID
	// Loose is set while the first anchor is not as it was.
	Loose bool
}

const selectLink = `SELECT record, entity_id, loose FROM links `

func linkColumns(l *Link) []any { return []any{fromJSON{&l.Link}, &l.Entity, &l.Loose} }

// Link finds a link by id.
func (t *Tx) Link(id string) (Link, error) { return one(t, linkColumns, selectLink+`WHERE id = ?`, id) }

// ProjectLinks lists all links of a project.
func (t *Tx) ProjectLinks(project int64) ([]Link, error) {
	return all(t, linkColumns, selectLink+`WHERE project_id = ? ORDER BY rowid`, project)
}

// DocumentLinks lists all links of a document.
func (t *Tx) DocumentLinks(document int64) ([]Link, error) {
	return all(t, linkColumns, selectLink+`WHERE document_id = ? ORDER BY rowid`, document)
}

// HasLinks reports whether a document has any link.
func (t *Tx) HasLinks(document int64) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM links WHERE document_id = ?)`, document)
}

// EntityLinks lists the links of some entities of a document's current layer.
func (t *Tx) EntityLinks(document int64, entities ...annotation.EntityID) ([]Link, error) {
	return all(t, linkColumns, selectLink+`WHERE document_id = ? AND entity_id IN (SELECT value FROM json_each(?)) ORDER BY rowid`,
		document, toJSON(entities))
}

// LooseLinks lists the loose links of a document.
func (t *Tx) LooseLinks(document int64) ([]Link, error) {
	return all(t, linkColumns, selectLink+`WHERE document_id = ? AND loose = 1`, document)
}

// LinksTo lists all links to a corpus entity.
func (t *Tx) LinksTo(project int64, id annotation.CorpusEntityID) ([]Link, error) {
	return all(t, linkColumns, selectLink+`WHERE project_id = ? AND corpus_entity_id = ? ORDER BY rowid`, project, id)
}

// PlaceLink records a link's anchors, and where they now lead.
func (t *Tx) PlaceLink(link Link) error {
	return t.exec(`UPDATE links SET entity_id = ?, loose = ?, record = ? WHERE id = ?`, link.Entity, link.Loose, toJSON(link.Link), link.ID)
}

// Membership is where an entity of a current layer stands with a corpus entity.
type Membership struct {
	Document     int64
	Entity       annotation.EntityID
	CorpusEntity annotation.CorpusEntityID
	State        annotation.LinkState
}

const selectMembership = `SELECT m.document_id, m.entity_id, m.corpus_entity_id, m.state FROM memberships m `

func membershipColumns(m *Membership) []any {
	return []any{&m.Document, &m.Entity, &m.CorpusEntity, &m.State}
}

// DocumentMemberships lists a document's memberships, the confirmed ones first.
func (t *Tx) DocumentMemberships(document int64) ([]Membership, error) {
	return all(t, membershipColumns, selectMembership+
		`WHERE document_id = ? ORDER BY state <> 'confirmed', entity_id, corpus_entity_id`, document)
}

// EntityMemberships lists one entity's memberships, the confirmed ones first.
func (t *Tx) EntityMemberships(document int64, entity annotation.EntityID) ([]Membership, error) {
	return all(t, membershipColumns, selectMembership+
		`WHERE document_id = ? AND entity_id = ? ORDER BY state <> 'confirmed', corpus_entity_id`, document, entity)
}

// Members lists a corpus entity's memberships by the names of their documents,
// those that began as suggestions first. Deciding one does not move it.
func (t *Tx) Members(project int64, id annotation.CorpusEntityID, page Page) ([]Membership, error) {
	return all(t, membershipColumns, selectMembership+`JOIN live_documents d ON d.id = m.document_id
		WHERE m.project_id = ? AND corpus_entity_id = ?
		ORDER BY NOT EXISTS (SELECT 1 FROM links l WHERE l.document_id = m.document_id AND l.entity_id = m.entity_id
			AND l.record ->> 'origin' NOT IN ('import', 'person')), d.name, entity_id LIMIT ? OFFSET ?`,
		project, id, page.limit(), page.Offset)
}
