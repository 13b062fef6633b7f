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
	ticker := time.NewTicker(200 * time.Millisecond)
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

// CatchUp returns once the index holds every change that the database had when it
// was called. A team at work would never let it reach the end.
func (s *Service) CatchUp(ctx context.Context) error {
	if s.index == nil {
		return errors.New("the search index is open only in the server")
	}
	last, err := store.Get(ctx, s.store, (*store.Tx).LastChange)
	if err != nil {
		return err
	}
	select {
	case s.indexing <- struct{}{}:
		defer func() { <-s.indexing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for more := true; more && err == nil && s.index.Change() < last; {
		more, err = store.Get(ctx, s.store, s.indexNext)
	}
	return err
}

// indexNext indexes one batch of changes, and reports whether there was one.
func (s *Service) indexNext(tx *store.Tx) (bool, error) {
	// A batch ends after 16 documents of new text, or many more whose links changed.
	const entitiesPerBatch, budget, wholeDocument = 2000, 512, 32
	changes, err := tx.ChangesAfter(s.index.Change(), entitiesPerBatch)
	if err != nil || len(changes) == 0 {
		return false, err
	}
	changed := map[int64]map[int64][]annotation.EntityID{}
	var last int64
	spent := 0
	for _, change := range changes {
		if changed[change.Document] == nil {
			if spent >= budget {
				break
			}
			if spent++; change.Layer != store.OnlyLinks {
				spent += wholeDocument
			}
			changed[change.Document] = map[int64][]annotation.EntityID{}
		}
		byLayer := changed[change.Document]
		byLayer[change.Layer], last = append(byLayer[change.Layer], change.Entity), change.Number
	}
	batch := s.index.NewBatch()
	for document, entities := range changed {
		if err := s.indexDocument(tx, batch, document, entities); err != nil {
			return false, err
		}
	}
	return true, batch.Commit(last)
}

// toIndex adds to the entities that a change touched the id "", if it touched a
// non-referring mention.
func toIndex(touched []annotation.EntityID, change annotation.Change) []annotation.EntityID {
	if slices.ContainsFunc(change.Mentions, func(d annotation.Delta[annotation.Mention]) bool {
		return d.Before != nil && d.Before.Entity == "" || d.After != nil && d.After.Entity == ""
	}) {
		return append([]annotation.EntityID{""}, touched...)
	}
	return touched
}

// indexDocument takes the changed entities by layer. The layer 0 stands for all.
func (s *Service) indexDocument(tx *store.Tx, batch *search.Batch, document int64, changed map[int64][]annotation.EntityID) error {
	d, documentErr := tx.Document(document)
	if errors.Is(documentErr, ErrNotFound) {
		batch.Drop(document)
		return nil
	}
	sources, err := searchSources(tx, d)
	if err := cmp.Or(documentErr, err); err != nil {
		return err
	}
	described := search.Document{Project: d.Project, ID: d.ID, Name: d.Name, Sources: sources}
	held, known := s.index.Links(described)
	afresh := changed[0] != nil || !known
	for i, source := range sources {
		// Edits move links too, but only in their own layer.
		if !afresh && changed[store.OnlyLinks] == nil && changed[source.Layer] == nil {
			sources[i].Links = held[i]
		} else if sources[i].Links, err = searchLinks(tx, d, source.Layer); err != nil {
			return err
		}
	}
	if afresh {
		return indexAfresh(tx, batch, described)
	}
	if err := batch.Describe(described); err != nil {
		return err
	}
	for _, source := range described.Sources {
		entities := changed[source.Layer]
		if len(entities) == 0 {
			continue
		}
		for _, entity := range entities {
			batch.Remove(search.Key{Document: document, Layer: source.Layer, Entity: entity})
		}
		doc, textErr := s.text(tx, document)
		contents, err := tx.EntityContents(source.Layer, entities...)
		if err := cmp.Or(textErr, err); err != nil {
			return err
		}
		if err := batch.Put(document, source, doc.Text, contents); err != nil {
			return err
		}
	}
	return nil
}

func indexAfresh(tx *store.Tx, batch *search.Batch, d search.Document) error {
	doc, err := tx.Text(d.ID) // Past the cache, which an import would flush.
	if err != nil {
		return err
	}
	if err := batch.Renew(d, doc.Text); err != nil {
		return err
	}
	for _, source := range d.Sources {
		contents, err := tx.Contents(source.Layer)
		if err != nil {
			return err
		}
		if err := batch.Put(d.ID, source, doc.Text, contents); err != nil {
			return err
		}
	}
	return nil
}
