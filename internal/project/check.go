package project

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// Checked says what Check went through, and what it found wrong.
type Checked struct {
	Documents int      `json:"documents"`
	Layers    int      `json:"layers"`
	Edits     int      `json:"edits"`
	Faults    []string `json:"faults"`
}

// Check verifies one snapshot of the database: the file, its references, and
// that replaying the log gives each stored layer and link. It changes nothing.
func (s *Service) Check(ctx context.Context, progress Progress) (c Checked, err error) {
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		faults, err := tx.Faults()
		if c.Faults = append([]string{}, faults...); err != nil {
			return err
		}
		projects, err := tx.Projects()
		return cmp.Or(err, eachOf(projects, func(p Project) error {
			documents, err := tx.Documents(p.ID, "", Page{})
			for i, d := range documents {
				progress(i, len(documents))
				if err := cmp.Or(ctx.Err(), c.document(tx, p, d)); err != nil {
					return err
				}
			}
			return cmp.Or(err, c.links(tx, p, documents))
		}))
	})
	return c, err
}

func (c *Checked) document(tx *store.Tx, p Project, d Document) error {
	layers, err := tx.Layers(d.ID)
	c.Documents, c.Layers = c.Documents+1, c.Layers+len(layers)
	for _, l := range layers {
		if fault := c.layer(tx, d, l, layers.WithID(l.Parent)); fault != nil {
			c.Faults = append(c.Faults, fmt.Sprintf("%s, %s, the layer %q: %v", p.Name, d.Name, l.Title(), fault))
		}
	}
	return err
}

// layer replays a layer's entries over what it started as. One that started from no
// other has no record of that, so there its entries are held to one another and to the end.
func (c *Checked) layer(tx *store.Tx, d Document, l, parent store.Layer) error {
	stored, storedErr := tx.LoadLayer(d, l.ID)
	entries, entriesErr := tx.OwnEntries(l.ID)
	start, err := tx.ParentRevision(l.ID)
	if err := cmp.Or(storedErr, entriesErr, err); err != nil {
		return err
	}
	if mentions, entities := len(stored.Mentions()), len(stored.Entities()); mentions != l.Mentions || entities != l.Entities {
		return fmt.Errorf("it has %d mentions and %d entities, and is listed with %d and %d", mentions, entities, l.Mentions, l.Entities)
	}
	if c.Edits += len(entries); start+int64(len(entries)) != l.Revision {
		return fmt.Errorf("it has had %d edits, and the log has %d", l.Revision-start, len(entries))
	}
	if parent.ID == 0 && len(entries) == 0 {
		return nil
	}
	replayed, err := asItWas(tx, d, cmp.Or(parent, l), start)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		for key, before := range recordsBefore(entry.Change) {
			if replayed[key] != before {
				return fmt.Errorf("the edit to revision %d does not start from the %s as it then was", entry.Revision, key)
			}
		}
		maps.Copy(replayed, recordsBefore(entry.Change.Inverse()))
	}
	final := recordsOf(stored.Contents())
	for _, key := range slices.Sorted(maps.Keys(overlaid(replayed, final))) {
		if replayed[key] != final[key] {
			return fmt.Errorf("the stored %s is not what the log gives", key)
		}
	}
	return nil
}

// asItWas takes back a layer's entries down to a revision.
func asItWas(tx *store.Tx, d Document, l store.Layer, revision int64) (map[string]string, error) {
	layer, layerErr := tx.LoadLayer(d, l.ID)
	changes, err := tx.ChangesSince(l, revision)
	if err := cmp.Or(layerErr, err); err != nil {
		return nil, err
	}
	records := recordsOf(layer.Contents())
	for _, change := range changes {
		maps.Copy(records, recordsBefore(change))
	}
	return records, nil
}

// recordsOf gives the JSON of each record by its kind and id.
func recordsOf(c annotation.Contents) map[string]string {
	return recordsBefore(annotation.Change{Mentions: removed(c.Mentions), Entities: removed(c.Entities), Relations: removed(c.Relations), Rulings: removed(c.Rulings)})
}

func removed[T any](records []T) []annotation.Delta[T] {
	deltas := make([]annotation.Delta[T], len(records))
	for i := range records {
		deltas[i].Before = &records[i]
	}
	return deltas
}

// recordsBefore has "" for a record that the change makes.
func recordsBefore(c annotation.Change) map[string]string {
	records := map[string]string{}
	noteBefore(records, c.Mentions, func(m *annotation.Mention) string { return "mention " + string(m.ID) })
	noteBefore(records, c.Entities, func(e *annotation.Entity) string { return "entity " + string(e.ID) })
	noteBefore(records, c.Relations, func(r *annotation.Relation) string { return "relation " + string(r.ID) })
	noteBefore(records, c.Rulings, func(r *annotation.Ruling) string { return "ruling " + r.ID })
	return records
}

func noteBefore[T any](records map[string]string, deltas []annotation.Delta[T], key func(*T) string) {
	for _, d := range deltas {
		var encoded []byte
		if d.Before != nil {
			encoded, _ = json.Marshal(d.Before) // Records hold only plain values.
		}
		records[key(d.Record())] = string(encoded)
	}
}

// links leaves out anchors, which follow their mentions without an entry.
func (c *Checked) links(tx *store.Tx, p Project, documents []Document) error {
	changes, changesErr := tx.LinkChanges(p.ID)
	stored, err := tx.ProjectLinks(p.ID)
	standing, live := map[string]string{}, map[int64]bool{}
	for _, link := range stored {
		standing[link.ID] = fmt.Sprint(link.State, " in ", link.CorpusEntity)
	}
	for _, d := range documents {
		live[d.ID] = true
	}
	logged := map[string]string{}
	for _, change := range changes {
		for _, d := range change.Links {
			if link := d.Record(); live[link.Document] && d.After == nil {
				logged[link.ID] = ""
			} else if live[link.Document] {
				logged[link.ID] = fmt.Sprint(link.State, " in ", link.CorpusEntity)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(logged)) {
		if logged[id] != standing[id] {
			c.Faults = append(c.Faults, fmt.Sprintf("%s: the link %s is %s, and by the log %s", p.Name, id, cmp.Or(standing[id], "missing"), cmp.Or(logged[id], "gone")))
		}
	}
	return cmp.Or(changesErr, err)
}
