package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/adjudicate"
	"referent/internal/store"
	"referent/internal/words"
)

// These come out of the package adjudicate as they are.
type (
	// Question is one disagreement between layers.
	Question = adjudicate.Question
	// Answer settles one.
	Answer = adjudicate.Answer
)

// Adjudication is what a document's adjudicated layer is made from, and what
// that leaves to decide.
type Adjudication struct {
	Sources []Layer `json:"sources"`
	// Questions are answered when the layer has a ruling with their id.
	Questions []*Question `json:"questions" doc:"One is answered when the adjudicated layer has a ruling with its id."`
	LeftOut   []Layer     `json:"leftOut" doc:"Annotators' layers that are not among the sources."`
}

// Adjudicate makes a document's adjudicated layer as a proposal from some of its
// layers: by default its annotators', or else its current one. If that layer
// exists, they become further sources of it.
func (s *Service) Adjudicate(ctx context.Context, user User, document int64, layers []int64) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	var d *desk
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{Document: document}); err != nil {
			return err
		}
		sources, sourcesErr := d.sourcesAmong(layers)
		known, err := tx.Sources(document)
		if err := cmp.Or(sourcesErr, err); err != nil {
			return err
		}
		sources = slices.DeleteFunc(sources, func(l store.Layer) bool { return isSource(known, l) })
		for _, source := range sources {
			if err := cmp.Or(tx.SaveSource(source), tx.SetAdjudicated(document, false)); err != nil {
				return err
			}
		}
		if len(known) > 0 {
			return nil
		}
		return s.propose(tx, d.document, sources)
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Questioned)
	}
	return err
}

func isSource(sources []store.Source, l store.Layer) bool {
	return slices.ContainsFunc(sources, func(source store.Source) bool { return source.Layer == l.ID })
}

func (d *desk) sourcesAmong(ids []int64) (store.Layers, error) {
	sources := slices.DeleteFunc(slices.Clone(d.layers), func(l store.Layer) bool {
		if len(ids) > 0 {
			return !slices.Contains(ids, l.ID) || l.Kind == store.Adjudicated || l.Kind == store.TrialRun || l.Kind == store.Practice
		}
		return l.Kind != store.Annotator
	})
	for _, id := range ids {
		if sources.WithID(id).ID == 0 {
			return nil, refuse("the document %s has no layer %d to adjudicate", d.document.Name, id)
		}
	}
	if len(sources) == 0 {
		sources = store.Layers{d.layers.Starting()}
	}
	return sources, nil
}

func (s *Service) propose(tx *store.Tx, d Document, sources store.Layers) error {
	comparison, err := s.compare(tx, d, sources)
	if err != nil {
		return err
	}
	proposal, err := comparison.Proposal()
	if err != nil {
		return err
	}
	if _, err := tx.AddLayer(d.ID, store.Adjudicated, proposal.Contents()); err != nil {
		return err
	}
	return s.follow(tx, d, &Entry{})
}

// Adjudication returns ErrNotFound until Adjudicate has been called.
func (s *Service) Adjudication(ctx context.Context, user User, document int64) (Adjudication, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Adjudication, error) {
		d, err := openDesk(tx, user, At{document, Adjudicated})
		if err != nil {
			return Adjudication{}, err
		}
		return s.adjudication(tx, d)
	})
}

func (s *Service) adjudication(tx *store.Tx, d *desk) (Adjudication, error) {
	result := Adjudication{LeftOut: []Layer{}}
	sources, err := tx.Sources(d.document.ID)
	if err != nil {
		return result, err
	}
	var layers store.Layers
	for _, l := range d.layers {
		if isSource(sources, l) {
			layers, result.Sources = append(layers, l), append(result.Sources, titled(l))
		} else if l.Kind == store.Annotator {
			result.LeftOut = append(result.LeftOut, titled(l))
		}
	}
	key := fmt.Sprint(layers, sources)
	var known bool
	if result.Questions, known = s.questions.Get(key); known {
		return result, nil
	}
	comparison, err := s.compare(tx, d.document, layers)
	if err != nil {
		return result, err
	}
	earlier, err := mapAll(sources, func(source store.Source) (adjudicate.Earlier, error) {
		return earlierState(tx, d.document, layers.WithID(source.Layer), source.Revision)
	})
	if err != nil {
		return result, err
	}
	result.Questions = append([]*Question{}, comparison.Since(earlier)...)
	s.questions.Add(key, result.Questions)
	return result, nil
}

func earlierState(tx *store.Tx, d Document, stored store.Layer, revision int64) (adjudicate.Earlier, error) {
	if stored.Revision == revision {
		return adjudicate.Earlier{}, nil
	}
	layer, err := tx.LoadLayer(d, stored.ID)
	if err == nil {
		_, err = rewind(tx, stored, layer, revision)
	}
	return adjudicate.Earlier{Layer: layer, Version: fmt.Sprint(stored.ID, revision)}, err
}

// answer is the change that a submission's answers make.
func (s *Service) answer(tx *store.Tx, d *desk, layer *annotation.Layer, answers []Answer) (annotation.Change, error) {
	if d.writes != store.Adjudicated {
		return annotation.Change{}, refuse("answers belong in the adjudicated layer")
	}
	p, projectErr := tx.Project(d.document.Project)
	adjudication, err := s.adjudication(tx, d)
	if err := cmp.Or(projectErr, err); err != nil {
		return annotation.Change{}, err
	}
	if !p.Scheme.Ambiguity && slices.ContainsFunc(answers, func(a Answer) bool { return a.Option == adjudicate.Both }) {
		return annotation.Change{}, refuse("this project's scheme does not allow ambiguity")
	}
	change, err := adjudicate.Settle(layer, adjudication.Questions, answers)
	if err != nil {
		return change, refuse("%v", err)
	}
	return change, nil
}

// FinishAdjudication marks a document as adjudicated, once no question is open.
func (s *Service) FinishAdjudication(ctx context.Context, user User, document int64) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	var d *desk
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{document, Adjudicated}); err != nil {
			return err
		}
		layer, layerErr := s.layer(tx, d.document, d.layer)
		adjudication, err := s.adjudication(tx, d)
		if err := cmp.Or(layerErr, err); err != nil {
			return err
		}
		open := slices.DeleteFunc(slices.Clone(adjudication.Questions), func(q *Question) bool { return layer.Ruling(q.ID) != nil })
		if len(open) > 0 {
			return refuse("the document %s still has %s", d.document.Name, words.Count(len(open), "open question"))
		}
		for _, source := range adjudication.Sources {
			if err := tx.SaveSource(source.Layer); err != nil {
				return err
			}
		}
		return tx.SetAdjudicated(document, true)
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Reassigned)
	}
	return err
}

// DiscardAdjudication deletes a document's adjudicated layer for good. The
// layers that it was made from stay as they are.
func (s *Service) DiscardAdjudication(ctx context.Context, user User, document int64) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	var d *desk
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{document, Adjudicated}); err != nil {
			return err
		}
		if slices.ContainsFunc(d.assignments, func(a Assignment) bool { return a.Practice }) {
			return refuse("it holds the answers of a practice task; take that off first")
		}
		if err := tx.RemoveAdjudication(document); err != nil {
			return err
		}
		return s.follow(tx, d.document, &Entry{})
	})
	if err == nil {
		s.activity.Remove(d.document.Project)
		s.publishLinks(d.document.Project)
		s.hub.disconnect(func(l *listener) bool { return l.document == document })
	}
	return err
}
