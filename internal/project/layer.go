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

// layerWithID is layer for one of d's layers. The caller holds s.editing.
func (s *Service) layerWithID(tx *store.Tx, d Document, id int64) (*annotation.Layer, error) {
	layers, err := tx.Layers(d.ID)
	if err != nil {
		return nil, err
	}
	return s.layer(tx, d, layers.WithID(id))
}

// readLayer lets work read the layer at a user's desk from memory.
func (s *Service) readLayer(ctx context.Context, user User, at At, work func(*store.Tx, *desk, *annotation.Layer) error) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	return s.store.Read(ctx, func(tx *store.Tx) error {
		d, err := openDesk(tx, user, at)
		if err != nil {
			return err
		}
		layer, err := s.layer(tx, d.document, d.layer)
		if err != nil {
			return err
		}
		return work(tx, d, layer)
	})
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
type layerChanger func(*annotation.Layer) (annotation.Change, error)

// changeAt changes the layer at a desk, which the first edit makes from the one
// that its user was shown.
func (s *Service) changeAt(tx *store.Tx, entry *Entry, d *desk, change layerChanger) error {
	if d.writes == "" {
		return forbid("%s", d.closed)
	}
	if err := s.changeLayer(tx, entry, d.document, d.layer, d.writes, d.owner(), change); err != nil || entry.Change.Empty() {
		return err
	}
	unruled := func(r annotation.Delta[annotation.Ruling]) bool { return r.After == nil }
	if d.writes == store.Adjudicated && slices.ContainsFunc(entry.Change.Rulings, unruled) {
		return tx.SetAdjudicated(d.document.ID, false) // A question is open again.
	}
	return noteWork(tx, d)
}

// changeLayer changes stored, or a fork of it for owner when it is not of the
// wanted kind, and keeps links and the index in step. It runs inside writeLayers.
func (s *Service) changeLayer(
	tx *store.Tx, entry *Entry, d Document, stored store.Layer, kind store.LayerKind, owner int64, change layerChanger,
) error {
	layer, err := s.layer(tx, d, stored)
	if err != nil {
		return err
	}
	// It is out of memory while it changes, in case of a panic.
	s.layers.Remove(stored.ID)
	if entry.Change, err = change(layer); err != nil || entry.Change.Empty() {
		layer.Replay(entry.Change.Inverse())
		s.layers.Add(stored.ID, &openLayer{layer, stored.Revision})
		return err
	}
	if stored.Kind != kind {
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
