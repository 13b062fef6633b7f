package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// profiledMembers bounds the cost of a corpus entity that is in every document.
const profiledMembers = 150

// Profile sums up a corpus entity.
type Profile struct {
	Names      []NameCount `json:"names" doc:"The commonest first."`
	Companions []Companion `json:"companions" doc:"The corpus entities that occur with it."`
	// Sample is 0 when every member was looked at.
	Sample int `json:"sample,omitempty" doc:"How many members were looked at, if not all."`
}

// NameCount is a name, and how many members bear it.
type NameCount struct {
	Name    string `json:"name"`
	Members int    `json:"members"`
}

// Companion is a corpus entity that occurs with another.
type Companion = store.Companion

// Profile lists a corpus entity's names, in the layers that the user sees, and
// what occurs with it.
func (s *Service) Profile(ctx context.Context, user User, project int64, id annotation.CorpusEntityID) (Profile, error) {
	const companions = 12
	return store.Get(ctx, s.store, func(tx *store.Tx) (p Profile, err error) {
		summary, summaryErr := tx.CorpusEntitySummary(project, id)
		members, err := tx.SurestMembers(project, id, true, profiledMembers)
		if err := cmp.Or(summaryErr, err); err != nil {
			return p, err
		}
		if summary.Members > len(members) {
			p.Sample = len(members)
		}
		cards, cardsErr := s.memberCards(tx, user, members, summary)
		p.Names = countNames(cards)
		documents := make([]int64, len(members))
		for i, m := range members {
			documents[i] = m.Document
		}
		p.Companions, err = tx.Companions(project, id, documents, companions)
		return p, cmp.Or(cardsErr, err)
	})
}

func countNames(cards []Card) []NameCount {
	bearers := map[string]int{}
	for _, card := range cards {
		for _, name := range card.Names {
			bearers[name]++
		}
	}
	names := []NameCount{}
	for name, members := range bearers {
		names = append(names, NameCount{name, members})
	}
	slices.SortFunc(names, func(a, b NameCount) int { return cmp.Or(b.Members-a.Members, cmp.Compare(a.Name, b.Name)) })
	return names
}
