package project

import (
	"context"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/store"
)

// Candidate is an entity that a mention may refer to.
type Candidate struct {
	Entity      annotation.EntityID  `json:"entity,omitempty" doc:"Absent for a new entity."`
	Antecedent  annotation.MentionID `json:"antecedent,omitempty"`
	Probability float64              `json:"probability"`
	Close       bool                 `json:"close,omitempty" doc:"Set on a second candidate that is likely enough to be an ambiguity."`
	Reasons     []knowledge.Reason   `json:"reasons,omitempty" doc:"What the sources of knowledge say for or against the link."`
}

type rankerKey struct {
	document        int64
	language, model string
	// knowledge is the edition of the sources, whose answers a ranker keeps.
	knowledge any
}

// Candidates ranks the entities that a mention may refer to, given the decisions
// in its layer. It is empty for a language with no model, for a task without
// suggestions, and for a mention that has gone since it was asked about.
func (s *Service) Candidates(ctx context.Context, user User, at At, mention annotation.MentionID, limit int) ([]Candidate, error) {
	var project int64
	var doc *annotation.Document
	var mentions []*annotation.Mention
	if err := s.readLayer(ctx, user, at, func(tx *store.Tx, d *desk, layer *annotation.Layer) (err error) {
		if !d.unaided() {
			mentions = layer.Mentions()
		}
		project = d.document.Project
		doc, err = s.text(tx, at.Document)
		return err
	}); err != nil {
		return nil, err
	}
	anaphor := slices.IndexFunc(mentions, func(m *annotation.Mention) bool { return m.ID == mention })
	candidates := []Candidate{}
	if anaphor < 0 {
		return candidates, nil
	}
	model, err := s.resolverFor(ctx, project, doc)
	if errors.Is(err, errUnserved) {
		return candidates, nil
	} else if err != nil {
		return nil, err
	}
	key := rankerKey{at.Document, doc.Language, model.model.ID, model.stock.Edition()}
	ranker, ok := s.rankers.Get(key)
	if !ok {
		ranker, err = model.Ranker(ctx, doc)
		if absent, is := errors.AsType[*knowledge.AbsentError](err); is {
			return nil, refuse("%v", absent)
		} else if err != nil {
			return nil, err
		}
		s.rankers.Add(key, ranker)
	}
	for _, c := range ranker.Candidates(mentions, anaphor, limit) {
		candidates = append(candidates, Candidate(c))
	}
	return candidates, nil
}
