package project

import (
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// openLayer is a layer kept in memory, so that an edit need not load it.
type openLayer struct {
	*annotation.Layer
	revision int64
}

// layer returns a stored layer from memory, unless another process has moved
// it on. The caller holds s.editing.
func (s *Service) layer(tx *store.Tx, d Document, stored store.Layer) (*annotation.Layer, error) {
	if open, ok := s.layers.Get(stored.ID); ok && open.revision == stored.Revision {
		return open.Layer, nil
	}
	layer, err := tx.LoadLayer(d, stored.ID)
	if err == nil {
		s.layers.Add(stored.ID, &openLayer{layer, stored.Revision})
	}
	return layer, err
}

// workingLayer returns the layer that a user sees. The caller holds s.editing.
func (s *Service) workingLayer(tx *store.Tx, d Document, user int64) (*annotation.Layer, error) {
	stored, err := tx.WorkingLayer(d.ID, user)
	if err != nil {
		return nil, err
	}
	return s.layer(tx, d, stored)
}

// currentLayer returns the layer that search, links and export use. The caller
// holds s.editing.
func (s *Service) currentLayer(tx *store.Tx, d Document) (*annotation.Layer, error) {
	layers, err := tx.Layers(d.ID)
	if err != nil {
		return nil, err
	}
	return s.layer(tx, d, layers[slices.IndexFunc(layers, func(l store.Layer) bool { return l.ID == d.CurrentLayer })])
}

type layerChanger func(store.Layer, *annotation.Layer) (annotation.Change, error)

// changeOwnLayer changes the layer of the entry's author, which their first
// edit makes from the one that they were shown.
func (s *Service) changeOwnLayer(tx *store.Tx, entry *Entry, change layerChanger) error {
	d, err := documentIn(tx, entry.Project, entry.Document)
	if err != nil {
		return err
	}
	stored, err := tx.WorkingLayer(d.ID, entry.Author)
	if err != nil {
		return err
	}
	return s.changeLayer(tx, entry, d, stored, store.Annotator, change)
}

// changeLayer changes stored, or a fork of it when it is not of the wanted
// kind, and keeps links and the index in step. If the transaction then fails,
// the caller must drop entry.Layer from memory.
func (s *Service) changeLayer(tx *store.Tx, entry *Entry, d Document, stored store.Layer, kind store.LayerKind, change layerChanger) error {
	layer, err := s.layer(tx, d, stored)
	if err != nil {
		return err
	}
	entry.Layer = stored.ID
	if entry.Change, err = change(stored, layer); err != nil || entry.Change.Empty() {
		return err
	}
	s.layers.Remove(stored.ID)
	if stored.Kind != kind {
		if stored, err = tx.Fork(stored, kind, entry.Author); err != nil {
			return err
		}
	}
	entry.Layer, entry.Revision = stored.ID, stored.Revision+1
	if err := tx.SaveChange(stored.ID, entry.Change); err != nil {
		return err
	}
	s.layers.Add(stored.ID, &openLayer{layer, entry.Revision})
	return s.follow(tx, d, *entry)
}

// follow updates what is derived from a document's current layer. The
// document is as it was before the entry.
func (s *Service) follow(tx *store.Tx, before Document, entry Entry) error {
	d, err := tx.Document(before.ID)
	if err != nil {
		return err
	}
	var links []store.Link
	switch {
	case d.CurrentLayer != before.CurrentLayer:
		links, err = tx.DocumentLinks(d.ID)
	case d.CurrentLayer == entry.Layer:
		touched := touchedEntities(entry.Change)
		if err := tx.MarkChanged(d.ID, touched...); err != nil {
			return err
		}
		// A link that leads nowhere may have got its mention back.
		links, err = tx.EntityLinks(d.ID, append(touched, "")...)
	}
	if err != nil || len(links) == 0 {
		return err
	}
	layer, err := s.currentLayer(tx, d)
	if err != nil {
		return err
	}
	for _, link := range links {
		entity := layer.Anchored(link.Anchors)
		if entity == link.Entity || entity == "" && layer.Entity(link.Entity) != nil {
			continue // An entity keeps its link even when it has lost every anchor.
		}
		if err := tx.PlaceLink(link.ID, entity); err != nil {
			return err
		}
	}
	return nil
}

func touchedEntities(change annotation.Change) []annotation.EntityID {
	var ids []annotation.EntityID
	for _, d := range change.Mentions {
		for _, m := range []*annotation.Mention{d.Before, d.After} {
			if m != nil && m.Entity != "" {
				ids = append(ids, m.Entity)
			}
		}
	}
	for _, d := range change.Entities {
		ids = append(ids, d.Record().ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
