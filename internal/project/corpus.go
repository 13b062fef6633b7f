package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// CorpusEntities lists the corpus entities whose labels contain part, those with
// most members first. With onlyOpen, they must have a link to review.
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

// CorpusEntity finds a corpus entity by id. Its members show as the user sees
// their documents.
func (s *Service) CorpusEntity(ctx context.Context, user User, project int64, id annotation.CorpusEntityID, page Page) (CorpusEntityPage, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (result CorpusEntityPage, err error) {
		if result.CorpusEntitySummary, err = tx.CorpusEntitySummary(project, id); err != nil {
			return result, err
		}
		members, err := tx.Members(project, id, page)
		if err != nil {
			return result, err
		}
		result.Cards, err = s.memberCards(tx, user, members, result.CorpusEntitySummary)
		return result, err
	})
}

// memberCards leaves out the members that are only in layers kept from the user.
func (s *Service) memberCards(tx *store.Tx, user User, members []store.Membership, of CorpusEntitySummary) ([]Card, error) {
	cards := []Card{}
	for _, m := range members {
		d, err := tx.Document(m.Document)
		if err != nil {
			return nil, err
		}
		access, accessErr := accessTo(tx, user, d.Project)
		layer, err := visibleLayer(tx, access, user, d)
		if err := cmp.Or(accessErr, err); err != nil {
			return nil, err
		}
		seen := []store.Membership{m}
		if layer != d.CurrentLayer {
			links, err := tx.EntityLinks(d.ID, m.Entity)
			if err != nil {
				return nil, err
			}
			links = slices.DeleteFunc(links, func(l store.Link) bool { return l.CorpusEntity != m.CorpusEntity })
			if seen, err = membershipsInStored(tx, d, layer, links); err != nil {
				return nil, err
			}
		}
		if len(seen) > 0 {
			card, err := s.card(tx, d, layer, seen[0].Entity)
			if err != nil {
				return nil, err
			}
			card.Link = &Standing{card.Entity, m.State, of}
			cards = append(cards, card)
		}
	}
	return cards, nil
}

// Standings lists where the entities of a layer stand with corpus entities, the
// confirmed links first. It lists only the named entities, if there are any.
func (s *Service) Standings(ctx context.Context, user User, at At, entities ...annotation.EntityID) ([]Standing, error) {
	d, err := store.Get(ctx, s.store, func(tx *store.Tx) (*desk, error) { return openDesk(tx, user, at) })
	if err != nil || d.practice() {
		return []Standing{}, err
	}
	var memberships []store.Membership
	if d.layer.ID == d.document.CurrentLayer {
		memberships, err = store.Get(ctx, s.store, func(tx *store.Tx) ([]store.Membership, error) { return currentMemberships(tx, at.Document, entities) })
	} else {
		err = s.readLayer(ctx, user, at, func(tx *store.Tx, _ *desk, layer *annotation.Layer) error {
			links, err := tx.DocumentLinks(at.Document)
			memberships = slices.DeleteFunc(membershipsIn(layer, links), func(m store.Membership) bool {
				return len(entities) > 0 && !slices.Contains(entities, m.Entity)
			})
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Standing, error) { return standings(tx, d.document.Project, memberships) })
}
