package search

import (
	"cmp"
	"maps"
	"slices"

	"referent/annotation"
)

// update is what has changed in a document.
type update struct {
	Document
	dropped bool
	// text is empty if the tables have it already.
	text string
	// entities are by layer, and nil where they are removed.
	entities map[int64]map[annotation.EntityID]*entityRecord
}

func newUpdate(d Document) *update {
	return &update{Document: d, entities: map[int64]map[annotation.EntityID]*entityRecord{}}
}

func (u *update) set(key Key, record *entityRecord) *entityRecord {
	if u.entities[key.Layer] == nil {
		u.entities[key.Layer] = map[annotation.EntityID]*entityRecord{}
	}
	u.entities[key.Layer][key.Entity] = record
	return record
}

// apply takes updates by document.
func (x *Index) apply(updates map[int64]*update) {
	corpora := map[int64]*corpus{}
	if old := x.corpora.Load(); old != nil {
		corpora = maps.Clone(*old)
	}
	byProject := map[int64][]*update{}
	for _, id := range slices.Sorted(maps.Keys(updates)) {
		byProject[updates[id].Project] = append(byProject[updates[id].Project], updates[id])
	}
	for project, updates := range byProject {
		corpora[project] = x.corpus(project).with(updates)
	}
	x.corpora.Store(&corpora)
}

func (c corpus) with(updates []*update) *corpus {
	c.documents, c.frequencies = slices.Clone(c.documents), slices.Clone(c.frequencies)
	for _, u := range updates {
		d := &document{id: u.ID, name: u.Name, caseless: caseless(u.Name)}
		// One that comes back from the trash under a new name is read afresh.
		if old := c.renamed(u); old != nil {
			c.countWords(old, -1)
			c.documents = slices.DeleteFunc(c.documents, func(other *document) bool { return other == old })
		}
		at, known := slices.BinarySearchFunc(c.documents, d, func(a, b *document) int {
			return cmp.Or(cmp.Compare(a.caseless, b.caseless), cmp.Compare(a.id, b.id))
		})
		if !known {
			c.documents = slices.Insert(c.documents, at, &document{})
		}
		old := c.documents[at]
		if u.dropped {
			c.countWords(old, -1)
			c.documents = slices.Delete(c.documents, at, at+1)
			continue
		}
		if d.words, d.vocabulary = old.words, old.vocabulary; u.text != "" {
			d.words = c.spell(u.text)
			d.vocabulary = slices.Clone(slices.Compact(slices.Sorted(slices.Values(d.words))))
			c.countWords(old, -1)
			c.countWords(d, 1)
		}
		for _, source := range u.Sources {
			before := &sheet{}
			if i := slices.IndexFunc(old.sheets, func(s *sheet) bool { return s.Layer == source.Layer }); i >= 0 {
				before = old.sheets[i]
			}
			d.sheets = append(d.sheets, c.revised(before, source, u.entities[source.Layer]))
		}
		c.documents[at] = d
	}
	return &c
}

func (c *corpus) countWords(d *document, step int32) {
	c.frequencies = append(c.frequencies, make([]int32, len(c.words.values)-len(c.frequencies))...)
	for _, word := range d.vocabulary {
		c.frequencies[word] += step
	}
}

func (c *corpus) renamed(u *update) *document {
	if u.text == "" {
		return nil
	}
	if old := c.document(u.ID); old != nil && old.name != u.Name {
		return old
	}
	return nil
}
