package project

import (
	"context"
	"errors"
	"time"

	"referent/internal/store"
	"referent/search"
)

// Query asks for entities.
type Query = search.Query

// Hits are a page of search results.
type Hits struct {
	Cards []Card `json:"cards"`
	Total int    `json:"total"`
	// Partial is set while the index is still catching up with a large change.
	Partial bool `json:"partial,omitempty"`
}

// Search finds entities of a project's current layers. It needs Start.
func (s *Service) Search(ctx context.Context, q Query) (Hits, error) {
	hits := Hits{Cards: []Card{}}
	// People expect to find what they have just done, but not to wait for a
	// whole import.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := s.CatchUp(brief); errors.Is(err, context.DeadlineExceeded) {
		hits.Partial = true
	} else if err != nil {
		return hits, err
	}
	keys, total, err := s.index.Search(ctx, q)
	if err != nil {
		return hits, err
	}
	hits.Total = total
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		for _, key := range keys {
			card, err := s.linkedCard(tx, q.Project, EntityRef(key))
			if errors.Is(err, ErrNotFound) {
				continue // Removed since it was indexed.
			} else if err != nil {
				return err
			}
			hits.Cards = append(hits.Cards, card)
		}
		return nil
	})
	return hits, err
}

func (s *Service) linkedCard(tx *store.Tx, project int64, ref EntityRef) (Card, error) {
	card, err := s.card(tx, ref)
	if err != nil {
		return card, err
	}
	memberships, err := tx.EntityMemberships(ref.Document, ref.Entity)
	if err != nil {
		return card, err
	}
	links, err := standings(tx, project, live(memberships))
	if len(links) > 0 {
		card.Link = &links[0]
	}
	return card, err
}
