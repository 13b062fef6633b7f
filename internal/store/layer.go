package store

import "referent/annotation"

// LayerKind says whose layer it is.
type LayerKind string

// The kinds of layer.
const (
	Imported  LayerKind = "imported"
	Resolver  LayerKind = "resolver"
	Annotator LayerKind = "annotator"
)

// Layer describes a stored layer.
type Layer struct {
	ID       int64
	Document int64
	Kind     LayerKind
	// Owner is 0 unless the layer is one annotator's.
	Owner    int64
	Revision int64
}

const selectLayer = `SELECT id, document_id, kind, ifnull(owner_id, 0), revision FROM layers `

func layerColumns(l *Layer) []any { return []any{&l.ID, &l.Document, &l.Kind, &l.Owner, &l.Revision} }

// Layers lists a document's layers, the oldest first.
func (t *Tx) Layers(document int64) ([]Layer, error) {
	return all(t, layerColumns, selectLayer+`WHERE document_id = ? ORDER BY id`, document)
}

// WorkingLayer returns a user's own or the shared layer, or else the one that they would
// start from. For the user 0 it is always the latter.
func (t *Tx) WorkingLayer(document, user int64) (Layer, error) {
	return one(t, layerColumns, selectLayer+`WHERE document_id = ?1
		AND (kind = 'annotator' AND ?2 <> 0 AND ifnull(owner_id, ?2) = ?2 OR kind IN ('resolver', 'imported'))
		ORDER BY kind = 'annotator' DESC, kind = 'resolver' DESC LIMIT 1`, document, user)
}

func (t *Tx) addImportedLayer(document int64, contents annotation.Contents) error {
	id, err := t.insert(`INSERT INTO layers (document_id, kind) VALUES (?, 'imported')`, document)
	if err != nil {
		return err
	}
	all := annotation.Change{Mentions: created(contents.Mentions), Entities: created(contents.Entities), Relations: created(contents.Relations)}
	if err := t.writeRecords(id, all); err != nil {
		return err
	}
	return t.chooseCurrentLayer(document)
}

func created[T any](records []T) []annotation.Delta[T] {
	deltas := make([]annotation.Delta[T], len(records))
	for i := range records {
		deltas[i].After = &records[i]
	}
	return deltas
}

// Fork makes a layer that starts as a copy of parent. It may change which layer
// is the document's current one.
func (t *Tx) Fork(parent Layer, kind LayerKind, owner int64) (Layer, error) {
	id, err := t.insert(`INSERT INTO layers
		(document_id, kind, owner_id, parent_id, parent_revision, revision, mention_count, open_count, entity_count)
		SELECT document_id, ?, ?, id, revision, revision, mention_count, open_count, entity_count FROM layers WHERE id = ?`,
		kind, orNull(owner), parent.ID)
	if err != nil {
		return Layer{}, err
	}
	for _, copyRecords := range []string{
		`INSERT INTO mentions SELECT ?, id, entity_id, record FROM mentions WHERE layer_id = ?`,
		`INSERT INTO entities SELECT ?, id, record FROM entities WHERE layer_id = ?`,
		`INSERT INTO relations SELECT ?, id, record FROM relations WHERE layer_id = ?`,
	} {
		if err := t.exec(copyRecords, id, parent.ID); err != nil {
			return Layer{}, err
		}
	}
	fork := Layer{ID: id, Document: parent.Document, Kind: kind, Owner: owner, Revision: parent.Revision}
	return fork, t.chooseCurrentLayer(parent.Document)
}

// chooseCurrentLayer takes the adjudicated layer, else the only annotator's,
// else the one that the annotators started from.
func (t *Tx) chooseCurrentLayer(document int64) error {
	if err := t.exec(`UPDATE documents SET current_layer_id = coalesce(
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'adjudicated'),
			(SELECT min(id) FROM layers WHERE document_id = ?1 AND kind = 'annotator' HAVING count(*) = 1),
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'resolver'),
			(SELECT id FROM layers WHERE document_id = ?1 AND kind = 'imported'))
		WHERE id = ?1`, document); err != nil {
		return err
	}
	return t.MarkChanged(document, WholeDocument)
}

// SaveChange writes a change to a layer, which moves on by one revision.
func (t *Tx) SaveChange(layer int64, change annotation.Change) error {
	if err := t.writeRecords(layer, change); err != nil {
		return err
	}
	return t.exec(`UPDATE layers SET revision = revision + 1 WHERE id = ?`, layer)
}

func (t *Tx) writeRecords(layer int64, change annotation.Change) error {
	var mentions, open, entities int
	isOpen := func(m *annotation.Mention) bool { return m != nil && m.Status != annotation.Confirmed }
	for _, d := range change.Mentions {
		mentions += growth(d.Before != nil, d.After != nil)
		open += growth(isOpen(d.Before), isOpen(d.After))
		var err error
		if d.After == nil {
			err = t.exec(`DELETE FROM mentions WHERE layer_id = ? AND id = ?`, layer, d.Before.ID)
		} else {
			err = t.exec(`REPLACE INTO mentions VALUES (?, ?, ?, ?)`, layer, d.After.ID, d.After.Entity, toJSON(d.After))
		}
		if err != nil {
			return err
		}
	}
	for _, d := range change.Entities {
		entities += growth(d.Before != nil, d.After != nil)
		if err := writeRecord(t, "entities", layer, string(d.Record().ID), d.After); err != nil {
			return err
		}
	}
	for _, d := range change.Relations {
		if err := writeRecord(t, "relations", layer, string(d.Record().ID), d.After); err != nil {
			return err
		}
	}
	return t.exec(`UPDATE layers SET mention_count = mention_count + ?, open_count = open_count + ?,
		entity_count = entity_count + ? WHERE id = ?`, mentions, open, entities, layer)
}

func writeRecord[T any](t *Tx, table string, layer int64, id string, record *T) error {
	if record == nil {
		return t.exec(`DELETE FROM `+table+` WHERE layer_id = ? AND id = ?`, layer, id)
	}
	return t.exec(`REPLACE INTO `+table+` VALUES (?, ?, ?)`, layer, id, toJSON(record))
}

func growth(before, after bool) int {
	switch {
	case before == after:
		return 0
	case after:
		return 1
	default:
		return -1
	}
}

// Contents returns all records of a layer, in no particular order.
func (t *Tx) Contents(layer int64) (c annotation.Contents, err error) {
	if c.Mentions, err = all(t, record[annotation.Mention], `SELECT record FROM mentions WHERE layer_id = ?`, layer); err != nil {
		return c, err
	}
	if c.Entities, err = all(t, record[annotation.Entity], `SELECT record FROM entities WHERE layer_id = ?`, layer); err != nil {
		return c, err
	}
	c.Relations, err = all(t, record[annotation.Relation], `SELECT record FROM relations WHERE layer_id = ?`, layer)
	return c, err
}

// EncodedContents returns Contents as the fields of a JSON object, which for a
// long document is several times quicker than decoding and encoding them.
func (t *Tx) EncodedContents(layer int64) (string, error) {
	return one(t, value[string], `SELECT format('"mentions":[%s],"entities":[%s],"relations":[%s]',
		(SELECT group_concat(record) FROM mentions WHERE layer_id = ?1),
		(SELECT group_concat(record) FROM entities WHERE layer_id = ?1),
		(SELECT group_concat(record) FROM relations WHERE layer_id = ?1))`, layer)
}

// LoadLayer returns one of d's layers.
func (t *Tx) LoadLayer(d Document, layer int64) (*annotation.Layer, error) {
	contents, err := t.Contents(layer)
	if err != nil {
		return nil, err
	}
	return annotation.NewLayer(d.TextLength, contents)
}

// LoadEntities returns some entities of one of d's layers as a layer of their
// own, at a cost that does not grow with the document. Its mentions have no
// readings, as those may point elsewhere.
func (t *Tx) LoadEntities(d Document, layer int64, ids ...annotation.EntityID) (*annotation.Layer, error) {
	const wanted = ` IN (SELECT value FROM json_each(?) WHERE value <> '')`
	mentions, err := all(t, record[annotation.Mention],
		`SELECT record FROM mentions INDEXED BY mentions_by_entity WHERE layer_id = ? AND entity_id`+wanted, layer, toJSON(ids))
	if err != nil {
		return nil, err
	}
	for i := range mentions {
		mentions[i].Readings = nil
	}
	entities, err := all(t, record[annotation.Entity], `SELECT record FROM entities WHERE layer_id = ? AND id`+wanted, layer, toJSON(ids))
	if err != nil {
		return nil, err
	}
	return annotation.NewLayer(d.TextLength, annotation.Contents{Mentions: mentions, Entities: entities})
}
