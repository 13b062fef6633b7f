package project

import (
	"cmp"
	"context"
	"errors"
	"slices"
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
		return s.addLabelled(tx, q, &hits)
	})
	return hits, err
}

// addLabelled adds a member of each corpus entity whose label has the words,
// since a label need not be in any text. It does so when all hits fit one page.
func (s *Service) addLabelled(tx *store.Tx, q Query, hits *Hits) error {
	if q.Words == "" || q.Offset > 0 || hits.Total >= q.Limit {
		return nil
	}
	entities, err := tx.CorpusEntities(q.Project, q.Words, false, Page{Limit: min(q.Limit-hits.Total, 5)})
	if err != nil {
		return err
	}
	for _, entity := range entities {
		if slices.ContainsFunc(hits.Cards, func(c Card) bool { return c.Link != nil && c.Link.CorpusEntity.ID == entity.ID }) {
			continue
		}
		members, err := tx.Members(q.Project, entity.ID, Page{Limit: 20})
		if err != nil {
			return err
		}
		members = slices.DeleteFunc(live(members), func(m store.Membership) bool { return m.Document == q.NotIn })
		if len(members) == 0 {
			continue
		}
		card, err := s.linkedCard(tx, q.Project, EntityRef{members[0].Document, members[0].Entity})
		if err != nil {
			return err
		}
		if cmp.Or(q.Type, card.Type) == card.Type && cmp.Or(q.Subtype, card.Subtype) == card.Subtype {
			hits.Cards, hits.Total = append(hits.Cards, card), hits.Total+1
		}
	}
	return nil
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
