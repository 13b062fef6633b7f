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
	access := who.access
	q.Annotator, q.Hidden, hits.Partial = access.only(user), who.hidden, who.partial
	keys, total, err := s.index.Search(ctx, q)
	if err != nil {
		return hits, err
	}
	hits.Total = total
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		for _, key := range keys {
			card, err := s.linkedCard(tx, access, user, key)
			if errors.Is(err, ErrNotFound) {
				continue // Removed, or no longer theirs to see, since it was indexed.
			} else if err != nil {
				return err
			}
			hits.Cards = append(hits.Cards, card)
		}
		return s.addLabelled(tx, user, q, &hits)
	})
	return hits, err
}

// addLabelled adds a member of each corpus entity whose label has the words,
// since a label need not be in any text. It does so when all hits fit one page.
func (s *Service) addLabelled(tx *store.Tx, user User, q Query, hits *Hits) error {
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
		cards, err := s.memberCards(tx, user, members[:min(len(members), 1)], entity)
		if err != nil {
			return err
		} else if len(cards) == 0 {
			continue
		}
		if card := cards[0]; cmp.Or(q.Type, card.Type) == card.Type && cmp.Or(q.Subtype, card.Subtype) == card.Subtype {
			hits.Cards, hits.Total = append(hits.Cards, card), hits.Total+1
		}
	}
	return nil
}

func (s *Service) linkedCard(tx *store.Tx, access Access, user User, key search.Key) (Card, error) {
	d, err := tx.Document(key.Document)
	if err != nil {
		return Card{}, err
	}
	// The index may be behind, and only the database says who sees what.
	if layer, err := visibleLayer(tx, access, user, d); err != nil || layer != key.Layer {
		return Card{}, cmp.Or(err, ErrNotFound)
	}
	card, cardErr := s.card(tx, d, key.Layer, key.Entity)
	memberships, err := entityMemberships(tx, d, key.Layer, key.Entity)
	if err := cmp.Or(cardErr, err); err != nil {
		return card, err
	}
	links, err := standings(tx, d.Project, live(memberships))
	if len(links) > 0 {
		card.Link = &links[0]
	}
	return card, err
}
