package project

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// CorpusEntities lists the corpus entities whose labels contain part, those in
// most documents first. With onlyOpen, they must have a link to review.
func (s *Service) CorpusEntities(ctx context.Context, project int64, part string, onlyOpen bool, page Page) ([]CorpusEntitySummary, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]CorpusEntitySummary, error) {
		return tx.CorpusEntities(project, part, onlyOpen, page)
	})
}

// CorpusEntityPage is a corpus entity with a page of the entities linked to it,
// the rejected ones included.
type CorpusEntityPage struct {
	CorpusEntitySummary
	Cards []Card `json:"cards"`
}

// CorpusEntity finds a corpus entity by id.
func (s *Service) CorpusEntity(ctx context.Context, project int64, id annotation.CorpusEntityID, page Page) (CorpusEntityPage, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (result CorpusEntityPage, err error) {
		if result.CorpusEntitySummary, err = tx.CorpusEntitySummary(project, id); err != nil {
			return result, err
		}
		members, err := tx.Members(project, id, page)
		if err != nil {
			return result, err
		}
		result.Cards, err = mapAll(members, func(m store.Membership) (Card, error) {
			card, err := s.card(tx, EntityRef{m.Document, m.Entity})
			card.Link = &Standing{m.Entity, m.State, result.CorpusEntitySummary}
			return card, err
		})
		return result, err
	})
}

// Standings lists where the entities of a document stand with corpus entities,
// the confirmed links first. It lists only the named entities, if there are any.
func (s *Service) Standings(ctx context.Context, document int64, entities ...annotation.EntityID) ([]Standing, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Standing, error) {
		d, err := tx.Document(document)
		if err != nil {
			return nil, err
		}
		lists, err := mapAll(entities, func(id annotation.EntityID) ([]store.Membership, error) { return tx.EntityMemberships(document, id) })
		memberships := slices.Concat(lists...)
		if len(entities) == 0 {
			memberships, err = tx.DocumentMemberships(document)
		}
		if err != nil {
			return nil, err
		}
		return standings(tx, d.Project, memberships)
	})
}
