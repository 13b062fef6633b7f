package project

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

	"referent/annotation"
	"referent/internal/store"
	"referent/search"
)

func (s *Service) openIndex(ctx context.Context) error {
	s.indexing = make(chan struct{}, 1)
	return s.store.Read(ctx, func(tx *store.Tx) error {
		instance, instanceErr := tx.Instance()
		last, err := tx.LastChange()
		if err := cmp.Or(instanceErr, err); err != nil {
			return err
		}
		s.index, err = search.Open(filepath.Join(s.folder, "index"), instance, last)
		return err
	})
}

// followChanges polls, since commands in other processes change the database too.
func (s *Service) followChanges(ctx context.Context) {
	ticker := time.NewTicker(500 * time.Millisecond)
	defer ticker.Stop()
	for {
		if err := s.CatchUp(ctx); err != nil && ctx.Err() == nil {
			slog.Error("updating the search index", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// CatchUp returns once the index holds every change in the database.
func (s *Service) CatchUp(ctx context.Context) error {
	if s.index == nil {
		return errors.New("the search index is open only in the server")
	}
	select {
	case s.indexing <- struct{}{}:
		defer func() { <-s.indexing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		more, err := store.Get(ctx, s.store, s.indexNext)
		if err != nil || !more {
			return err
		}
	}
}

// indexNext indexes one batch of changes, and reports whether there was one.
func (s *Service) indexNext(tx *store.Tx) (bool, error) {
	const entitiesPerBatch, documentsPerBatch = 2000, 16
	changes, err := tx.ChangesAfter(s.index.Change(), entitiesPerBatch)
	if err != nil || len(changes) == 0 {
		return false, err
	}
	changed := map[int64][]annotation.EntityID{}
	var last int64
	for _, change := range changes {
		if len(changed) == documentsPerBatch && changed[change.Document] == nil {
			break
		}
		changed[change.Document], last = append(changed[change.Document], change.Entity), change.Number
	}
	batch := s.index.NewBatch()
	for document, entities := range changed {
		if err := s.indexEntities(tx, batch, document, entities); err != nil {
			return false, err
		}
	}
	return true, batch.Commit(last)
}

func (s *Service) indexEntities(tx *store.Tx, batch *search.Batch, document int64, entities []annotation.EntityID) error {
	d, err := tx.Document(document)
	if err != nil {
		return err
	}
	var doc *annotation.Document
	var layer *annotation.Layer
	var textErr, removeErr error
	if slices.Contains(entities, store.WholeDocument) {
		removeErr = batch.RemoveDocument(document)
		doc, textErr = tx.Text(document) // Past the cache, which an import would flush.
		layer, err = tx.LoadLayer(d, d.CurrentLayer)
	} else {
		for _, entity := range entities {
			batch.Remove(search.Key{Document: document, Entity: entity})
		}
		doc, textErr = s.text(tx, document)
		layer, err = tx.LoadEntities(d, d.CurrentLayer, entities...)
	}
	if err := cmp.Or(removeErr, textErr, err); err != nil {
		return err
	}
	return batch.Put(d.Project, document, doc.Text, layer)
}
