package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

// Preannotated counts what the resolver suggested.
type Preannotated struct {
	Documents int
	Mentions  int
	Warnings  []string
}

// Preannotate adds the resolver's suggestions to documents or, when none is
// named, to every document of the project that has no mentions. It changes
// nothing that a person decided, and does not suggest what they deleted.
func (s *Service) Preannotate(ctx context.Context, project int64, documents []int64, progress Progress) (Preannotated, error) {
	var result Preannotated
	chosen, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]Document, error) {
		if len(documents) > 0 {
			return mapAll(documents, func(id int64) (Document, error) { return documentIn(tx, project, id) })
		}
		return tx.UnannotatedDocuments(project)
	})
	if err != nil {
		return result, err
	}
	for i, d := range chosen {
		progress(i, len(chosen))
		s.giveWay()
		added, err := s.preannotateDocument(ctx, d)
		if errors.Is(err, errUnserved) {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%s: skipped: %v", d.Name, err))
			continue
		} else if err != nil {
			return result, fmt.Errorf("%s: %w", d.Name, err)
		}
		result.Documents++
		result.Mentions += added
	}
	progress(len(chosen), len(chosen))
	return result, nil
}

// preannotateDocument returns the most mentions that a layer gained.
func (s *Service) preannotateDocument(ctx context.Context, d Document) (added int, err error) {
	doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (*annotation.Document, error) { return s.text(tx, d.ID) })
	if err != nil {
		return 0, err
	}
	proposal, err := s.proposeFor(ctx, d.Project, doc, resolver.Given{})
	if err != nil {
		return 0, err
	}
	return s.suggest(ctx, d, proposal)
}

func (s *Service) suggest(ctx context.Context, d Document, proposal *annotation.Layer) (added int, err error) {
	err = s.suggestInLayers(ctx, d, func(tx *store.Tx, stored store.Layer, layer *annotation.Layer) (annotation.Change, error) {
		dismissed, err := dismissedSpans(tx, stored)
		if err != nil {
			return annotation.Change{}, err
		}
		change, err := layer.Apply(layer.Suggestions(proposal, dismissed)...)
		added = max(added, len(change.Mentions))
		return change, err
	})
	return added, err
}

// suggestible is a layer that takes suggestions, with the kind of layer that then holds them.
type suggestible struct {
	store.Layer
	becomes store.LayerKind
}

// openToSuggestions lists the layer that annotators start from, and the layers
// of those who are at work, unless they are to have no suggestions.
func openToSuggestions(tx *store.Tx, document int64) (open []suggestible, err error) {
	layers, layersErr := tx.Layers(document)
	sources, sourcesErr := tx.Sources(document)
	assignments, err := tx.Assignments(document)
	for _, stored := range layers {
		kind := store.Annotator
		if stored == layers.Starting() {
			kind = store.Resolver
		} else if stored.Kind != store.Annotator || !slices.ContainsFunc(assignments, func(a Assignment) bool {
			return !a.Unaided() && a.State != store.StateFinished && layers.Working(a).ID == stored.ID
		}) {
			continue
		}
		// In a source, each suggestion would be a new question to its adjudicator.
		if stored.Kind != kind || !isSource(sources, stored) {
			open = append(open, suggestible{stored, kind})
		}
	}
	return open, cmp.Or(layersErr, sourcesErr, err)
}

// suggestInLayers makes a change, as Referent itself, to each of a document's layers that takes suggestions.
func (s *Service) suggestInLayers(ctx context.Context, d Document, change func(*store.Tx, store.Layer, *annotation.Layer) (annotation.Change, error)) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	var changed []int64
	err := s.writeLayers(ctx, func(tx *store.Tx) error {
		open, err := openToSuggestions(tx, d.ID)
		if err != nil {
			return err
		}
		for _, l := range open {
			if d, err = tx.Document(d.ID); err != nil {
				return err
			}
			entry := Entry{Project: d.Project, Document: d.ID, Action: suggestAction}
			err := s.changeLayer(tx, &entry, d, l.Layer, l.becomes, 0, func(layer *annotation.Layer) (annotation.Change, error) { return change(tx, l.Layer, layer) })
			if err != nil {
				return err
			}
			changed = append(changed, entry.Layer)
			if err := logOwn(tx, entry); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.countOpenLayers(changed)
		s.hub.publishToDocument(d, Replaced)
	}
	return err
}
