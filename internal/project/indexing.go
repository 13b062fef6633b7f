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
	changed := map[int64]map[int64][]annotation.EntityID{}
	var last int64
	for _, change := range changes {
		if changed[change.Document] == nil {
			if len(changed) == documentsPerBatch {
				break
			}
			changed[change.Document] = map[int64][]annotation.EntityID{}
		}
		byLayer := changed[change.Document]
		byLayer[change.Layer], last = append(byLayer[change.Layer], change.Entity), change.Number
	}
	batch := s.index.NewBatch()
	for document, entities := range changed {
		if err := s.indexEntities(tx, batch, document, entities); err != nil {
			return false, err
		}
	}
	return true, batch.Commit(last)
}

// indexEntities takes the changed entities by layer. The layer 0 stands for all.
func (s *Service) indexEntities(tx *store.Tx, batch *search.Batch, document int64, changed map[int64][]annotation.EntityID) error {
	d, err := tx.Document(document)
	if err != nil {
		return err
	}
	sources, err := searchSources(tx, d)
	if err != nil {
		return err
	}
	_, whole := changed[0]
	var doc *annotation.Document
	if whole {
		doc, err = tx.Text(document) // Past the cache, which an import would flush.
		err = cmp.Or(err, batch.RemoveDocument(document))
	} else {
		doc, err = s.text(tx, document)
	}
	if err != nil {
		return err
	}
	for _, source := range sources {
		var layer *annotation.Layer
		if entities := changed[source.Layer]; whole {
			layer, err = tx.LoadLayer(d, source.Layer)
		} else {
			for _, entity := range entities {
				batch.Remove(search.Key{Document: document, Layer: source.Layer, Entity: entity})
			}
			layer, err = tx.LoadEntities(d, source.Layer, entities...)
		}
		if err == nil {
			err = batch.Put(source, doc.Text, layer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// searchSources lists the layers of a document that someone finds by searching.
func searchSources(tx *store.Tx, d Document) ([]search.Source, error) {
	layers, layersErr := tx.Layers(d.ID)
	assignments, err := tx.Assignments(d.ID)
	// Where these have no layer of their own, they may still have another start.
	var users []int64
	for _, a := range assignments {
		users = append(users, a.User)
	}
	for _, l := range layers {
		if l.Owner != 0 && !slices.Contains(users, l.Owner) {
			users = append(users, l.Owner)
		}
	}
	var sources []search.Source
	for _, l := range layers {
		source := search.Source{
			Project: d.Project, Document: d.ID, Layer: l.ID,
			Current: l.ID == d.CurrentLayer, Starting: l.ID == layers.Starting().ID, Except: users,
		}
		for _, user := range users {
			if layers.Working(assignments.Of(user)).ID == l.ID {
				source.Annotators = append(source.Annotators, user)
			}
		}
		if source.Current || source.Starting || len(source.Annotators) > 0 {
			sources = append(sources, source)
		}
	}
	return sources, cmp.Or(layersErr, err)
}
