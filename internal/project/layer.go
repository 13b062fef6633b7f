package project

import (
	"context"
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

// writeLayers is a transaction that may change layers. Unless it commits, they
// are dropped from memory. The caller holds s.editing.
func (s *Service) writeLayers(ctx context.Context, work func(*store.Tx) error) error {
	defer func() {
		for _, id := range s.uncommitted {
			s.layers.Remove(id)
		}
		s.uncommitted = nil
	}()
	err := s.store.Write(ctx, work)
	if err == nil {
		s.uncommitted = nil
	}
	return err
}

// layerChanger returns what it did to the layer, even with an error.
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
// kind, and keeps links and the index in step. It runs inside writeLayers.
func (s *Service) changeLayer(tx *store.Tx, entry *Entry, d Document, stored store.Layer, kind store.LayerKind, change layerChanger) error {
	layer, err := s.layer(tx, d, stored)
	if err != nil {
		return err
	}
	// It is out of memory while it changes, in case of a panic.
	s.layers.Remove(stored.ID)
	if entry.Change, err = change(stored, layer); err != nil || entry.Change.Empty() {
		layer.Replay(entry.Change.Inverse())
		s.layers.Add(stored.ID, &openLayer{layer, stored.Revision})
		return err
	}
	if stored.Kind != kind {
		owner := entry.Author
		if d.Shared {
			owner = 0
		}
		if stored, err = tx.Fork(stored, kind, owner); err != nil {
			return err
		}
	}
	entry.Layer, entry.Revision = stored.ID, stored.Revision+1
	if err := tx.SaveChange(stored.ID, entry.Change); err != nil {
		return err
	}
	s.uncommitted = append(s.uncommitted, stored.ID)
	s.layers.Add(stored.ID, &openLayer{layer, entry.Revision})
	return s.follow(tx, d, entry)
}
