package search

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	index "github.com/blevesearch/bleve_index_api"
)

// loadTables reads every stored record.
func (x *Index) loadTables() error {
	const documentsAtOnce = 100
	internal, err := x.index.Advanced()
	if err != nil {
		return err
	}
	reader, err := internal.Reader()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	keys, err := storedKeys(reader)
	if err != nil {
		return err
	}
	for documents := range slices.Chunk(slices.Sorted(maps.Keys(keys)), documentsAtOnce) {
		updates := map[int64]*update{}
		for _, document := range documents {
			updates[document] = newUpdate(Document{})
			for _, key := range keys[document] {
				if err := updates[document].load(reader, key); err != nil {
					return err
				}
			}
		}
		x.apply(updates)
	}
	return nil
}

// storedKeys are by document.
func storedKeys(reader index.IndexReader) (map[int64][]Key, error) {
	all, err := reader.DocIDReaderAll()
	if err != nil {
		return nil, err
	}
	defer func() { _ = all.Close() }()
	keys := map[int64][]Key{}
	for {
		next, err := all.Next()
		if next == nil || err != nil {
			return keys, err
		}
		id, idErr := reader.ExternalID(next)
		key, err := parseKey(id)
		if err := cmp.Or(idErr, err); err != nil {
			return nil, err
		}
		keys[key.Document] = append(keys[key.Document], key)
	}
}

func (u *update) load(reader index.IndexReader, key Key) error {
	stored, err := reader.Document(key.id())
	if err != nil {
		return err
	}
	var record any = &u.Document
	if key.Layer != 0 {
		record = u.set(key, &entityRecord{})
	} else if key.Entity == textRecord {
		record = &u.text
	}
	stored.VisitFields(func(field index.Field) {
		if field.Name() == recordField {
			err = json.Unmarshal(field.Value(), record)
		}
	})
	return err
}
