package project

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

// Candidate is an entity that a mention may refer to.
type Candidate struct {
	Entity      annotation.EntityID  `json:"entity,omitempty" doc:"Absent for a new entity."`
	Antecedent  annotation.MentionID `json:"antecedent,omitempty"`
	Probability float64              `json:"probability"`
}

// Candidates ranks the entities that a mention may refer to, given the decisions
// in its layer. It is empty for a language with no model, for a task without
// suggestions, and for a mention that has gone since it was asked about.
func (s *Service) Candidates(ctx context.Context, user User, at At, mention annotation.MentionID, limit int) ([]Candidate, error) {
	model, err := resolver.Open(defaultModel)
	if err != nil {
		return nil, err
	}
	var doc *annotation.Document
	var mentions []*annotation.Mention
	if err := s.readLayer(ctx, user, at, func(tx *store.Tx, d *desk, layer *annotation.Layer) (err error) {
		if !d.unaided() {
			mentions = layer.Mentions()
		}
		doc, err = s.text(tx, at.Document)
		return err
	}); err != nil {
		return nil, err
	}
	anaphor := slices.IndexFunc(mentions, func(m *annotation.Mention) bool { return m.ID == mention })
	candidates := []Candidate{}
	if anaphor < 0 || !model.Supports(doc.Language) {
		return candidates, nil
	}
	prepared, ok := s.prepared.Get(at.Document)
	if !ok {
		if prepared, err = model.Prepare(ctx, doc); err != nil {
			return nil, err
		}
		s.prepared.Add(at.Document, prepared)
	}
	for _, c := range prepared.Candidates(mentions, anaphor, limit) {
		candidates = append(candidates, Candidate{c.Entity, c.Antecedent, c.Probability})
	}
	return candidates, nil
}
