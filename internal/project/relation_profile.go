package project

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/relation"
	"referent/internal/store"
)

// Ties are a corpus entity's relations, summed over its documents.
type Ties struct {
	// List has those that most documents state first, and More counts the rest.
	List []*Tie `json:"list"`
	More int    `json:"more"`
	// Sample is how many members were looked at, and 0 when all were.
	Sample int `json:"sample"`
}

// Tie is one relation between a corpus entity and something else.
type Tie struct {
	relation.Label
	// Inward is set when the relation leads from the other to the corpus entity.
	Inward bool `json:"inward"`
	// Other is a label. CorpusEntity is empty unless the other is linked to one.
	Other        string                    `json:"other"`
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty"`
	// Confirmed is set when a person stands behind it in any of its Documents.
	Confirmed bool `json:"confirmed"`
	Documents int  `json:"documents"`
	// Where is a document that states it, a confirmed one if there is any.
	Where TiePlace `json:"where"`
}

// TiePlace is the corpus entity's mention in a relation.
type TiePlace struct {
	Document     int64                `json:"document"`
	Layer        int64                `json:"layer"`
	DocumentName string               `json:"documentName"`
	Mention      annotation.MentionID `json:"mention"`
}

// Ties lists the relations of a corpus entity's members, in the layers that the user sees.
func (s *Service) Ties(ctx context.Context, user User, project int64, id annotation.CorpusEntityID) (Ties, error) {
	const shown = 20
	return store.Get(ctx, s.store, func(tx *store.Tx) (ties Ties, err error) {
		summary, summaryErr := tx.CorpusEntitySummary(project, id)
		members, membersErr := tx.SurestMembers(project, id, true, profiledMembers)
		cards, err := s.memberCards(tx, user, members, summary)
		if err := cmp.Or(summaryErr, membersErr, err); err != nil {
			return ties, err
		}
		var stated []Tie
		for _, card := range cards {
			own, err := s.tiesOf(tx, card)
			if err != nil {
				return ties, err
			}
			stated = append(stated, own...)
		}
		if summary.Members > len(members) {
			ties.Sample = len(members)
		}
		all := sumTies(stated)
		ties.List, ties.More = all[:min(len(all), shown)], max(len(all)-shown, 0)
		return ties, nil
	})
}

func (s *Service) tiesOf(tx *store.Tx, card Card) (ties []Tie, err error) {
	const most = 50
	relations, err := tx.EntityRelations(card.Layer, card.Entity, most)
	if err != nil || len(relations) == 0 {
		return nil, err
	}
	var others []annotation.EntityID
	for _, r := range relations {
		tie := Tie{
			Label: relation.Label{Type: r.Type, Subtype: r.Subtype}, Confirmed: r.Status == annotation.Confirmed,
			Where: TiePlace{card.Document, card.Layer, card.DocumentName, r.From},
		}
		if r.ToEntity == card.Entity {
			r.ToEntity, tie.Where.Mention, tie.Inward = r.FromEntity, r.To, !tie.Symmetric()
		}
		ties, others = append(ties, tie), append(others, r.ToEntity)
	}
	d, documentErr := tx.Document(card.Document)
	doc, textErr := s.text(tx, card.Document)
	layer, layerErr := tx.LoadEntities(d, card.Layer, others...)
	memberships, err := membershipsOfSome(tx, d, card.Layer, others)
	if err := cmp.Or(documentErr, textErr, layerErr, err); err != nil {
		return nil, err
	}
	for i, other := range others {
		ties[i].Other = layer.Label(doc.Text, other)
		if j := slices.IndexFunc(memberships, func(m store.Membership) bool { return m.Entity == other }); j >= 0 {
			linked, err := tx.CorpusEntity(d.Project, memberships[j].CorpusEntity)
			if err != nil {
				return nil, err
			}
			ties[i].Other, ties[i].CorpusEntity = linked.Label, linked.ID
		}
	}
	return ties, nil
}

// membershipsOfSome lists at least those of some entities of a layer, without the rejected ones.
func membershipsOfSome(tx *store.Tx, d Document, layer int64, entities []annotation.EntityID) ([]store.Membership, error) {
	if layer == d.CurrentLayer {
		memberships, err := currentMemberships(tx, d.ID, entities)
		return live(memberships), err
	}
	links, linksErr := tx.DocumentLinks(d.ID)
	memberships, err := membershipsInStored(tx, d, layer, links)
	return live(memberships), cmp.Or(linksErr, err)
}

// sumTies takes others that are linked to nothing for the same when their labels are.
func sumTies(stated []Tie) (sums []*Tie) {
	type key struct {
		relation.Label
		inward       bool
		other        string
		corpusEntity annotation.CorpusEntityID
	}
	known, counted := map[key]*Tie{}, map[key]map[int64]bool{}
	for _, tie := range stated {
		k := key{tie.Label, tie.Inward, strings.ToLower(tie.Other), tie.CorpusEntity}
		if known[k] == nil {
			known[k], counted[k], sums = &tie, map[int64]bool{}, append(sums, &tie)
		} else if tie.Confirmed && !known[k].Confirmed {
			*known[k] = tie
		}
		counted[k][tie.Where.Document] = true
		known[k].Documents = len(counted[k])
	}
	slices.SortStableFunc(sums, func(a, b *Tie) int { return cmp.Or(b.Documents-a.Documents, cmp.Compare(a.Type, b.Type)) })
	return sums
}
