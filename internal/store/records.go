package store

import (
	"slices"

	"referent/annotation"
)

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
	for _, d := range change.Rulings {
		if err := writeRecord(t, "rulings", layer, d.Record().ID, d.After); err != nil {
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
	if c.Rulings, err = all(t, record[annotation.Ruling], `SELECT record FROM rulings WHERE layer_id = ?`, layer); err != nil {
		return c, err
	}
	c.Relations, err = all(t, record[annotation.Relation], `SELECT record FROM relations WHERE layer_id = ?`, layer)
	return c, err
}

// EncodedContents returns Contents as the fields of a JSON object, which for a
// long document is several times quicker than decoding and encoding them.
func (t *Tx) EncodedContents(layer int64) (string, error) {
	return one(t, value[string], `SELECT format('"mentions":[%s],"entities":[%s],"relations":[%s],"rulings":[%s]',
		(SELECT group_concat(record) FROM mentions WHERE layer_id = ?1),
		(SELECT group_concat(record) FROM entities WHERE layer_id = ?1),
		(SELECT group_concat(record) FROM relations WHERE layer_id = ?1),
		(SELECT group_concat(record) FROM rulings WHERE layer_id = ?1))`, layer)
}

// LoadLayer returns one of d's layers.
func (t *Tx) LoadLayer(d Document, layer int64) (*annotation.Layer, error) {
	contents, err := t.Contents(layer)
	if err != nil {
		return nil, err
	}
	return annotation.NewLayer(d.TextLength, contents)
}

// EntityContents returns some entities of a layer with their mentions, at a cost
// that does not grow with the document. The id "" stands for the non-referring mentions.
func (t *Tx) EntityContents(layer int64, ids ...annotation.EntityID) (c annotation.Contents, err error) {
	const wanted = ` IN (SELECT value FROM json_each(?))`
	if c.Mentions, err = all(t, record[annotation.Mention],
		`SELECT record FROM mentions INDEXED BY mentions_by_entity WHERE layer_id = ? AND entity_id`+wanted, layer, toJSON(ids)); err != nil {
		return c, err
	}
	c.Entities, err = all(t, record[annotation.Entity], `SELECT record FROM entities WHERE layer_id = ? AND id`+wanted, layer, toJSON(ids))
	return c, err
}

// LoadEntities returns some entities of one of d's layers as a layer of their
// own. Its mentions have no readings, as those may point elsewhere.
func (t *Tx) LoadEntities(d Document, layer int64, ids ...annotation.EntityID) (*annotation.Layer, error) {
	contents, err := t.EntityContents(layer, slices.DeleteFunc(slices.Clone(ids), func(id annotation.EntityID) bool { return id == "" })...)
	if err != nil {
		return nil, err
	}
	for i := range contents.Mentions {
		contents.Mentions[i].Readings = nil
	}
	return annotation.NewLayer(d.TextLength, contents)
}
