package project

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/store"
)

// lone adds a document for each entity, given as "a Ann Lee", and returns where they are.
func (f *fixture) lone(entities ...string) map[string]EntityRef {
	refs := map[string]EntityRef{}
	for _, entity := range entities {
		id, name, _ := strings.Cut(entity, " ")
		refs[id] = EntityRef{f.add(id, "["+name+"|"+id+" PER] spoke."), annotation.EntityID(id)}
	}
	return refs
}

// hint puts a pair in the queue of missed links, as the linker would.
func (f *fixture) hint(a, b EntityRef, rank float64) {
	check(f.store.Write(f.Context(), func(tx *store.Tx) error {
		return errorOf(tx.PutPair(f.project, store.Pair{A: store.EntityRef(a), B: store.EntityRef(b), Probability: rank, Rank: rank}))
	}))
}

func (f *fixture) doubt(ref EntityRef, value float64) {
	check(f.store.Write(f.Context(), func(tx *store.Tx) error {
		return tx.SetDoubt(store.Doubt{Link: must(tx.EntityLinks(ref.Document, ref.Entity))[0].ID, Value: value})
	}))
}

func (f *fixture) step(request ReviewRequest) ReviewStep {
	return must(f.NextReview(f.Context(), f.user, f.project, request))
}

func (f *fixture) next(queue ReviewQueue) *ReviewItem {
	return f.step(ReviewRequest{Queue: queue}).Item
}

// asks gives the entities that an item asks about: "a b c" or "a=b".
func asks(item *ReviewItem) string {
	switch {
	case item == nil:
		return ""
	case item.Pair != nil:
		return string(item.Pair.Sides[0].Cards[0].Entity + "=" + item.Pair.Sides[1].Cards[0].Entity)
	}
	var ids []string
	for _, m := range item.Members.Asked {
		ids = append(ids, string(m.Entity))
	}
	return strings.Join(ids, " ")
}

// divided keeps the members of an item but those named. A single one is taken
// out, and several, as "b c", become a new entity.
func divided(item *ReviewItem, leaving ...string) *Review {
	answer := &Regrouping{From: item.Members.CorpusEntity.ID}
	groups := make([]Group, len(leaving)+1)
	groups[0].Into = answer.From
	for _, m := range item.Members.Asked {
		switch i := slices.IndexFunc(leaving, func(ids string) bool { return slices.Contains(strings.Fields(ids), string(m.Entity)) }); {
		case i >= 0 && leaving[i] == string(m.Entity):
			answer.Out = append(answer.Out, m.EntityRef)
		default:
			groups[i+1].Entities = append(groups[i+1].Entities, m.EntityRef)
		}
	}
	answer.Groups = slices.DeleteFunc(groups, func(g Group) bool { return len(g.Entities) == 0 })
	return &Review{Members: answer}
}

func (f *fixture) divide(item *ReviewItem, leaving ...string) Entry {
	return must(f.try(Submission{Review: divided(item, leaving...)}))
}

func (f *fixture) judge(item *ReviewItem, same bool) Entry {
	return must(f.try(Submission{Review: &Review{Pair: item.Pair.ID, Same: same}}))
}
