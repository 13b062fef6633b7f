package store

import (
	"cmp"
	"errors"

	"referent/annotation"
)

// CorpusEntity finds a corpus entity by id.
func (t *Tx) CorpusEntity(project int64, id annotation.CorpusEntityID) (annotation.CorpusEntity, error) {
	return one(t, record[annotation.CorpusEntity], `SELECT record FROM corpus_entities WHERE project_id = ? AND id = ?`, project, id)
}

// Identified finds the corpus entity that an identifier stands for.
func (t *Tx) Identified(project int64, identifier annotation.Identifier) (annotation.CorpusEntity, error) {
	found, err := one(t, record[annotation.CorpusEntity], `SELECT c.record FROM identifiers i
		JOIN corpus_entities c ON c.project_id = i.project_id AND c.id = i.corpus_entity_id
		WHERE i.project_id = ? AND i.resource = ? AND i.id = ?`, project, identifier.Resource, identifier.ID)
	if errors.Is(err, ErrNotFound) && identifier.Resource == annotation.OwnResource {
		return t.CorpusEntity(project, annotation.CorpusEntityID(identifier.ID))
	}
	return found, err
}

// IdentifyingResources lists for each corpus entity the sources that identify it.
func (t *Tx) IdentifyingResources(project int64) (map[annotation.CorpusEntityID][]string, error) {
	rows, err := all(t, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
		`SELECT corpus_entity_id, resource FROM identifiers WHERE project_id = ?`, project)
	resources := map[annotation.CorpusEntityID][]string{}
	for _, row := range rows {
		id := annotation.CorpusEntityID(row[0])
		resources[id] = append(resources[id], row[1])
	}
	return resources, err
}

// SaveCorpusChange writes the cross-document part of a change. For each new
// link, entityOf gives its entity in the current layer.
func (t *Tx) SaveCorpusChange(project int64, change annotation.Change, entityOf func(*annotation.Link) annotation.EntityID) error {
	if err := t.saveCorpusEntities(project, change.CorpusEntities); err != nil {
		return err
	}
	for _, d := range change.Links {
		var err error
		switch link := d.After; {
		case link == nil:
			err = t.exec(`DELETE FROM links WHERE id = ?`, d.Before.ID)
		case d.Before == nil:
			err = t.exec(`INSERT INTO links (id, project_id, document_id, corpus_entity_id, state, entity_id, record)
				VALUES (?, ?, ?, ?, ?, ?, ?)`,
				link.ID, project, link.Document, link.CorpusEntity, link.State, entityOf(link), toJSON(link))
		default:
			err = t.exec(`UPDATE links SET corpus_entity_id = ?, state = ?, record = ? WHERE id = ?`,
				link.CorpusEntity, link.State, toJSON(link), link.ID)
		}
		if err != nil {
			return err
		}
	}
	return t.markRelinked(project, change)
}

// saveCorpusEntities removes none: one that has no links is merely not listed,
// and the log can always refer to it.
func (t *Tx) saveCorpusEntities(project int64, deltas []annotation.Delta[annotation.CorpusEntity]) error {
	for _, d := range deltas {
		if d.Before == nil {
			continue
		}
		for _, old := range d.Before.Identifiers {
			if err := t.exec(`DELETE FROM identifiers WHERE project_id = ? AND resource = ? AND id = ?`, project, old.Resource, old.ID); err != nil {
				return err
			}
		}
	}
	for _, d := range deltas {
		c := d.After
		if err := t.exec(`INSERT INTO corpus_entities (project_id, id, record) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET record = excluded.record`,
			project, c.ID, toJSON(c)); err != nil {
			return err
		}
		for _, identifier := range c.Identifiers {
			if err := t.exec(`REPLACE INTO identifiers VALUES (?, ?, ?, ?)`, project, identifier.Resource, identifier.ID, c.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// CorpusEntitySummary is a corpus entity with the counts of its live links.
type CorpusEntitySummary struct {
	annotation.CorpusEntity
	Documents int `json:"documents"`
	Members   int `json:"members"`
	// Open counts the links that are still only suggested.
	Open int `json:"open"`
}

const selectSummaries = `SELECT c.record, count(DISTINCT m.document_id) AS documents, count(*), sum(m.state = 'suggested') AS open
	FROM memberships m JOIN corpus_entities c ON c.project_id = m.project_id AND c.id = m.corpus_entity_id
	WHERE m.project_id = ? AND m.state <> 'rejected' `

func summaryColumns(s *CorpusEntitySummary) []any {
	return []any{fromJSON{&s.CorpusEntity}, &s.Documents, &s.Members, &s.Open}
}

// CorpusEntities lists the corpus entities whose labels contain part, those with
// most members first.
func (t *Tx) CorpusEntities(project int64, part string, onlyOpen bool, page Page) ([]CorpusEntitySummary, error) {
	ids, err := all(t, value[annotation.CorpusEntityID], `SELECT id FROM corpus_entities
		WHERE project_id = ? AND live > 0 AND (?2 = '' OR instr(fold(record ->> 'label'), ?2)) AND (open > 0 OR NOT ?)
		ORDER BY live DESC, record ->> 'label', id LIMIT ? OFFSET ?`, project, fold(part), onlyOpen, page.limit(), page.Offset)
	summaries := make([]CorpusEntitySummary, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		summaries[i], err = t.CorpusEntitySummary(project, ids[i])
	}
	return summaries, err
}

// Companion is a corpus entity that occurs with another.
type Companion struct {
	annotation.CorpusEntity
	Shared int `json:"shared" doc:"In how many of the documents looked at."`
}

// Companions lists the corpus entities in some documents, besides one. Those that
// are in all documents of the project count for less.
func (t *Tx) Companions(project int64, besides annotation.CorpusEntityID, documents []int64, limit int) ([]Companion, error) {
	return all(t, func(c *Companion) []any { return []any{fromJSON{&c.CorpusEntity}, &c.Shared} }, `SELECT record, shared FROM
		(SELECT corpus_entity_id, count(DISTINCT document_id) AS shared FROM links INDEXED BY links_by_entity
			WHERE document_id IN (SELECT value FROM json_each(?3)) AND corpus_entity_id <> ?2 AND state <> 'rejected' AND entity_id <> '' GROUP BY 1)
		CROSS JOIN corpus_entities ON project_id = ?1 AND id = corpus_entity_id WHERE live > 1
		ORDER BY 1.0 * shared * shared * shared / live DESC, id LIMIT ?4`, project, besides, toJSON(documents), limit)
}

// CorpusEntitySummary counts one corpus entity. All counts are 0 when it has no
// live link.
func (t *Tx) CorpusEntitySummary(project int64, id annotation.CorpusEntityID) (CorpusEntitySummary, error) {
	found, err := all(t, summaryColumns, selectSummaries+`AND m.corpus_entity_id = ? GROUP BY c.id`, project, id)
	if err != nil || len(found) == 0 {
		entity, lookupErr := t.CorpusEntity(project, id)
		return CorpusEntitySummary{CorpusEntity: entity}, cmp.Or(err, lookupErr)
	}
	return found[0], nil
}
