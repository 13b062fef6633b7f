package project

import (
	"cmp"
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

// searcher is what one search may find.
type searcher struct {
	access Access
	hidden []int64
	// partial is set when the index is behind.
	partial bool
}

func (s *Service) prepareSearch(ctx context.Context, user User, project int64) (who searcher, err error) {
	if who.access, err = s.Authorize(ctx, user, Scope{Project: project}, Annotator); err != nil {
		return who, err
	}
	if who.hidden, err = store.Get(ctx, s.store, func(tx *store.Tx) ([]int64, error) { return who.access.withheld(tx, user, project) }); err != nil {
		return who, err
	}
	// People expect to find what they have just done, but not to wait for a
	// whole import.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	err = s.CatchUp(brief)
	if who.partial = errors.Is(err, context.DeadlineExceeded); who.partial {
		err = nil
	}
	return who, err
}

// Search finds the best entities of a project's current layers or, for a user from whom
// other people's are kept, of those that they work on. It needs Start.
func (s *Service) Search(ctx context.Context, user User, q Query) (Hits, error) {
	hits := Hits{Cards: []Card{}}
	who, err := s.prepareSearch(ctx, user, q.Project)
	if err != nil {
		return hits, err
	}
	q.Annotator, q.Hidden, hits.Partial = who.access.only(user), who.hidden, who.partial
	keys, total, err := s.index.Search(ctx, q)
	if err != nil {
		return hits, err
	}
	hits.Total = total
	hits.Cards, err = store.Get(ctx, s.store, func(tx *store.Tx) ([]Card, error) { return s.linkedCards(tx, who.access, user, q.Project, keys) })
	return hits, err
}

// linkedCards leaves out the entities that are gone, or no longer the user's to
// see, since they were indexed.
func (s *Service) linkedCards(tx *store.Tx, access Access, user User, project int64, keys []search.Key) ([]Card, error) {
	cards := []Card{}
	var linked []int
	var memberships []store.Membership
	for _, key := range keys {
		card, own, err := s.visibleCard(tx, access, user, key)
		if errors.Is(err, ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		if own = live(own); len(own) > 0 {
			linked, memberships = append(linked, len(cards)), append(memberships, own[0])
		}
		cards = append(cards, card)
	}
	// Together, since many hits are often of one large corpus entity.
	links, err := standings(tx, project, memberships)
	if err != nil {
		return nil, err
	}
	for i, at := range linked {
		cards[at].Link = &links[i]
	}
	return cards, nil
}

func (s *Service) visibleCard(tx *store.Tx, access Access, user User, key search.Key) (Card, []store.Membership, error) {
	d, err := tx.Document(key.Document)
	if err != nil {
		return Card{}, nil, err
	}
	// The index may be behind, and only the database says who sees what.
	if layer, err := visibleLayer(tx, access, user, d); err != nil || layer != key.Layer {
		return Card{}, nil, cmp.Or(err, ErrNotFound)
	}
	card, cardErr := s.card(tx, d, key.Layer, key.Entity)
	memberships, err := entityMemberships(tx, d, key.Layer, key.Entity)
	return card, memberships, cmp.Or(cardErr, err)
}
