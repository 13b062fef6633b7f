package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

const defaultModel = "general"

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
	model, err := resolver.Open(defaultModel)
	if err != nil {
		return result, err
	}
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
		if !model.Supports(d.Language) {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%s: skipped: there is no model for the language %q", d.Name, d.Language))
			continue
		}
		added, err := s.preannotateDocument(ctx, model, d)
		if err != nil {
			return result, fmt.Errorf("%s: %w", d.Name, err)
		}
		result.Documents++
		result.Mentions += added
	}
	progress(len(chosen), len(chosen))
	return result, nil
}

// preannotateDocument returns the most mentions that a layer gained.
func (s *Service) preannotateDocument(ctx context.Context, model *resolver.Model, d Document) (added int, err error) {
	var p Project
	doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (*annotation.Document, error) {
		if p, err = tx.Project(d.Project); err != nil {
			return nil, err
		}
		return s.text(tx, d.ID)
	})
	if err != nil {
		return 0, err
	}
	_, proposal, err := model.Resolve(ctx, doc, nil)
	if err != nil {
		return 0, err
	}
	if err := fitToScheme(proposal, p.Scheme); err != nil {
		return 0, err
	}

	s.editing.Lock()
	defer s.editing.Unlock()
	err = s.writeLayers(ctx, func(tx *store.Tx) error {
		added, err = s.suggest(tx, d.ID, proposal)
		return err
	})
	if err != nil {
		return 0, err
	}
	s.hub.publishToDocument(d, Replaced)
	return added, nil
}

// fitToScheme gives entities the scheme's own types. A scheme that has only
// ACE's types does not mark other things at all.
func fitToScheme(proposal *annotation.Layer, scheme *annotation.Scheme) error {
	onlyACE := len(scheme.Types) > 0 && !slices.ContainsFunc(scheme.Types, func(t annotation.Type) bool { return annotation.ACEType(t.Name) != t.Name })
	var edits []annotation.Edit
	for _, entity := range proposal.Entities() {
		translated := scheme.Translate(entity.Type)
		edit := annotation.Edit{Op: annotation.OpDescribeEntity, Entity: entity.ID, Values: annotation.Values{Type: &translated}}
		if translated == "" && onlyACE {
			edit = annotation.Edit{Op: annotation.OpRemove}
			for _, m := range proposal.Members(entity.ID) {
				edit.Mentions = append(edit.Mentions, m.ID)
			}
		}
		edits = append(edits, edit)
	}
	_, err := proposal.Apply(edits...)
	return err
}

// suggest adds a proposal to the layer that annotators start from, and to the
// layers of those who are at work, unless they are to have no suggestions.
func (s *Service) suggest(tx *store.Tx, document int64, proposal *annotation.Layer) (added int, err error) {
	before, documentErr := tx.Document(document)
	layers, layersErr := tx.Layers(document)
	assignments, err := tx.Assignments(document)
	if err := cmp.Or(documentErr, layersErr, err); err != nil {
		return 0, err
	}
	d := before
	for _, stored := range layers {
		kind := store.Annotator
		if task := assignments.Of(stored.Owner); stored == layers.Starting() {
			kind = store.Resolver
		} else if stored.Kind != store.Annotator || task.Unaided() || task.State == store.StateFinished || before.CurrentKind == store.Adjudicated {
			continue
		}
		entry := Entry{Project: d.Project, Document: d.ID, Action: "suggest"}
		if err := s.changeLayer(tx, &entry, d, stored, kind, 0, func(layer *annotation.Layer) (annotation.Change, error) {
			dismissed, err := dismissedSpans(tx, stored)
			if err != nil {
				return annotation.Change{}, err
			}
			return layer.Apply(layer.Suggestions(proposal, dismissed)...)
		}); err != nil {
			return 0, err
		}
		added = max(added, len(entry.Change.Mentions))
		if err := logOwn(tx, entry); err != nil {
			return 0, err
		}
		if d, err = tx.Document(document); err != nil {
			return 0, err
		}
	}
	return added, nil
}

// dismissedSpans lists the spans of the mentions that people deleted or resized.
func dismissedSpans(tx *store.Tx, layer store.Layer) (map[string]bool, error) {
	entries, err := tx.EntriesByOthers(layer.ID, 0, "")
	spans := map[string]bool{}
	for _, entry := range entries {
		for _, d := range entry.Change.Mentions {
			if d.Before != nil && (d.After == nil || !slices.Equal(d.Before.Span, d.After.Span)) {
				spans[d.Before.Span.String()] = true
			}
		}
	}
	return spans, err
}
