package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

// suggestAction names the entries in which the resolver added or changed suggestions.
const suggestAction = "suggest"

// Resuggest replaces the suggestions in a user's layer by ones that take the
// decisions so far as given. It is one step of their undo. The entry has no
// change when the resolver would suggest the same again.
func (s *Service) Resuggest(ctx context.Context, user User, at At) (Entry, error) {
	var doc *annotation.Document
	var given resolver.Given
	before, err := store.Get(ctx, s.store, func(tx *store.Tx) (d *desk, err error) {
		if d, doc, given.Layer, err = s.openForSuggestions(tx, user, at); err == nil {
			given.Dismissed, err = dismissedSpans(tx, d.layer)
		}
		return d, err
	})
	if err != nil {
		return Entry{}, err
	}
	if given.Layer, err = withFirstsNew(given.Layer, len(doc.Text)); err != nil {
		return Entry{}, err
	}
	proposal, err := s.proposeFor(ctx, before.document.Project, doc, given)
	if err != nil {
		return Entry{}, err
	}
	return s.adopt(ctx, before, at, func(_ *store.Tx, layer *annotation.Layer) (annotation.Change, error) {
		return layer.Resuggest(proposal)
	})
}

// openForSuggestions returns a desk at which a model may help, with its text and a copy of its layer.
func (s *Service) openForSuggestions(tx *store.Tx, user User, at At) (*desk, *annotation.Document, *annotation.Layer, error) {
	d, err := openDesk(tx, user, at)
	switch {
	case err != nil:
		return nil, nil, nil, err
	case d.writes == "":
		return nil, nil, nil, forbid("%s", d.closed)
	case d.unaided():
		return nil, nil, nil, forbid("this document is to be annotated without suggestions")
	}
	doc, textErr := s.text(tx, at.Document)
	layer, err := tx.LoadLayer(d.document, d.layer.ID)
	return d, doc, layer, cmp.Or(textErr, err)
}

// withFirstsNew spells out that a confirmed first mention is new, as the editor
// showed it. The resolver could otherwise give it an antecedent that nobody reviews.
func withFirstsNew(layer *annotation.Layer, textLength int) (*annotation.Layer, error) {
	contents, begun := layer.Contents(), map[annotation.EntityID]bool{}
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		if first := m.First(); !begun[m.Entity] && m.Status == annotation.Confirmed && first.Kind == annotation.Implied {
			first.Kind = annotation.New
			m.Readings = append([]annotation.Reading{first}, m.Readings[min(1, len(m.Readings)):]...)
		}
		begun[m.Entity] = true
	}
	return annotation.NewLayer(textLength, contents)
}

// proposeFor runs a project's model. It is slow, so no lock may be held for it.
func (s *Service) proposeFor(ctx context.Context, project int64, doc *annotation.Document, given resolver.Given) (*annotation.Layer, error) {
	model, err := s.resolverFor(ctx, project, doc)
	if err != nil {
		return nil, err
	}
	proposal, err := model.Propose(ctx, doc, given)
	if err != nil {
		return nil, err
	}
	return proposal.Layer, nil
}

// adopt logs a model's change as the user's own step, unless the layer has moved on since before.
func (s *Service) adopt(ctx context.Context, before *desk, at At, change func(*store.Tx, *annotation.Layer) (annotation.Change, error)) (Entry, error) {
	entry := Entry{
		ID: newID(), Project: before.document.Project, Document: at.Document, Author: before.user.ID, Action: suggestAction, Time: time.Now().Unix(),
	}
	var d *desk
	s.editing.Lock()
	defer s.editing.Unlock()
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, before.user, at); err != nil {
			return err
		}
		if d.layer.ID != before.layer.ID || d.layer.Revision != before.layer.Revision {
			return &Refusal{Conflict: true, Message: "the annotation changed while the resolver was at work; ask again"}
		}
		err = s.changeAt(tx, &entry, d, func(layer *annotation.Layer) (annotation.Change, error) { return change(tx, layer) })
		if err != nil || entry.Change.Empty() {
			return err
		}
		return tx.Log(entry, nil)
	})
	if err == nil && !entry.Change.Empty() {
		s.hub.publishEntry(entry, d)
	}
	return entry, err
}

// judges is false for the entries that remove things without anyone having judged them.
func judges(entry Entry) bool {
	return !slices.Contains([]string{suggestAction, "revert", "restore"}, entry.Action)
}

// dismissedSpans lists the spans of the mentions that people deleted or resized,
// and did not bring back.
func dismissedSpans(tx *store.Tx, layer store.Layer) (map[string]bool, error) {
	entries, err := tx.EntriesByOthers(layer.ID, 0, "")
	spans := map[string]bool{}
	for _, entry := range entries {
		for _, d := range entry.Change.Mentions {
			if d.Before != nil && judges(entry) {
				spans[d.Before.Span.String()] = true
			}
			if d.After != nil {
				delete(spans, d.After.Span.String())
			}
		}
	}
	return spans, err
}
