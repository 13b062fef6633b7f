package store

import (
	"cmp"
	"encoding/json"
	"strings"

	"referent/annotation"
)

// LoadSideBySide returns the mentions and entities of several of d's layers, for
// reading. Annotators leave most records as they found them, and decoding is most
// of the cost, so the layers share each record and each set of attributes that
// they have in common.
func (t *Tx) LoadSideBySide(d Document, layers []int64) ([]*annotation.Layer, error) {
	loaded := make([]*annotation.Layer, len(layers))
	attributes, entity := remembering(decode[annotation.Attributes]), remembering(decode[annotation.Entity])
	mention := remembering(func(record string) (annotation.Mention, error) {
		m, err := decode[struct {
			annotation.Mention
			Attributes json.RawMessage `json:"attributes"`
		}](record)
		if err == nil && m.Attributes != nil {
			m.Mention.Attributes, err = attributes(string(m.Attributes))
		}
		return m.Mention, err
	})
	for i, layer := range layers {
		mentions, mentionsErr := decodeRecords(t, "mentions", layer, mention)
		entities, err := decodeRecords(t, "entities", layer, entity)
		if err := cmp.Or(mentionsErr, err); err != nil {
			return nil, err
		}
		if loaded[i], err = annotation.NewLayer(d.TextLength, annotation.Contents{Mentions: mentions, Entities: entities}); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

func decode[T any](record string) (decoded T, err error) {
	err = json.Unmarshal([]byte(record), &decoded)
	return decoded, err
}

func remembering[T any](decoder func(string) (T, error)) func(string) (T, error) {
	known := map[string]*T{}
	return func(record string) (T, error) {
		if same := known[record]; same != nil {
			return *same, nil
		}
		decoded, err := decoder(record)
		if err == nil {
			known[record] = &decoded
		}
		return decoded, err
	}
}

func decodeRecords[T any](t *Tx, table string, layer int64, decoder func(string) (T, error)) ([]T, error) {
	// One row is far quicker than many, and a record holds no line break.
	lines, err := one(t, value[string], `SELECT ifnull(group_concat(record, char(10)), '') FROM `+table+` WHERE layer_id = ?`, layer)
	if err != nil || lines == "" {
		return nil, err
	}
	encoded := strings.Split(lines, "\n")
	records := make([]T, len(encoded))
	for i, line := range encoded {
		if records[i], err = decoder(line); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// GotSuggestions reports whether the resolver has written into a layer since it
// was begun.
func (t *Tx) GotSuggestions(layer int64) (bool, error) {
	return one(t, value[bool], `SELECT EXISTS (SELECT 1 FROM edits WHERE layer_id = ? AND action = 'suggest')`, layer)
}

// JudgedLinks lists a project's links that two people or more have given a verdict
// on, by the names of their documents.
func (t *Tx) JudgedLinks(project int64) ([]annotation.Link, error) {
	return all(t, record[annotation.Link], `SELECT record FROM links l INDEXED BY judged_links JOIN live_documents d ON d.id = l.document_id
		WHERE l.project_id = ? AND instr(record, '"verdicts"') AND (SELECT count(*) FROM json_each(record, '$.verdicts')) > 1
		ORDER BY d.name, l.rowid`, project)
}
