package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// currentMemberships lists those of some entities of a current layer, or of all.
func currentMemberships(tx *store.Tx, document int64, entities []annotation.EntityID) ([]store.Membership, error) {
	if len(entities) == 0 {
		return tx.DocumentMemberships(document)
	}
	lists, err := mapAll(entities, func(id annotation.EntityID) ([]store.Membership, error) { return tx.EntityMemberships(document, id) })
	return slices.Concat(lists...), err
}

// membershipsIn is what the store keeps for a current layer, for any other one.
// The confirmed ones come first.
func membershipsIn(layer *annotation.Layer, links []store.Link) (memberships []store.Membership) {
	anchored := layer.Anchorer()
	for _, link := range links {
		if entity := anchored(link.Anchors); entity != "" {
			memberships = append(memberships, store.Membership{Document: link.Document, Entity: entity, CorpusEntity: link.CorpusEntity, State: link.State})
		}
	}
	// A person's decision counts over a suggestion.
	weight := map[annotation.LinkState]int{annotation.LinkConfirmed: 2, annotation.LinkRejected: 1}
	slices.SortStableFunc(memberships, func(a, b store.Membership) int { return cmp.Compare(weight[b.State], weight[a.State]) })
	seen := map[store.Membership]bool{}
	return slices.DeleteFunc(memberships, func(m store.Membership) bool {
		m.State = ""
		repeated := seen[m]
		seen[m] = true
		return repeated
	})
}

func membershipsInStored(tx *store.Tx, d Document, layer int64, links []store.Link) ([]store.Membership, error) {
	if len(links) == 0 {
		return nil, nil
	}
	loaded, err := tx.LoadLayer(d, layer)
	if err != nil {
		return nil, err
	}
	return membershipsIn(loaded, links), nil
}

func layerMemberships(tx *store.Tx, d Document, layer int64) ([]store.Membership, error) {
	if layer == d.CurrentLayer {
		return tx.DocumentMemberships(d.ID)
	}
	links, linksErr := tx.DocumentLinks(d.ID)
	memberships, err := membershipsInStored(tx, d, layer, links)
	return memberships, cmp.Or(linksErr, err)
}

// entityMemberships lists those of an entity of any layer, the confirmed ones first.
func entityMemberships(tx *store.Tx, d Document, layer int64, entity annotation.EntityID) ([]store.Membership, error) {
	if layer == d.CurrentLayer {
		return tx.EntityMemberships(d.ID, entity)
	}
	memberships, err := layerMemberships(tx, d, layer)
	return slices.DeleteFunc(memberships, func(m store.Membership) bool { return m.Entity != entity }), err
}

func live(memberships []store.Membership) []store.Membership {
	return slices.DeleteFunc(memberships, func(m store.Membership) bool { return m.State == annotation.LinkRejected })
}
