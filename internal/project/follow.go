package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// follow updates what is derived from a document's layers: the index, and where
// links lead in the current one. The document is as it was before the entry.
func (s *Service) follow(tx *store.Tx, before Document, entry *Entry) error {
	touched := touchedEntities(entry.Change)
	d, documentErr := tx.Document(before.ID)
	if err := cmp.Or(documentErr, tx.MarkChanged(before.ID, entry.Layer, toIndex(touched, entry.Change)...)); err != nil {
		return err
	}
	var links []store.Link
	var err error
	switch {
	case d.CurrentLayer != before.CurrentLayer:
		links, err = tx.DocumentLinks(d.ID)
	case d.CurrentLayer == entry.Layer:
		links, err = movableLinks(tx, d.ID, touched, entry.Change)
	}
	if err != nil {
		return err
	}
	if len(links) > 0 {
		if entry.Relinked, err = s.placeAll(tx, d, links); err != nil {
			return err
		}
	}
	if d.CurrentLayer != entry.Layer {
		// Links are placed only in the current layer, so any regrouped entity may have one.
		entry.Relinked = nil
		if linked, err := tx.HasLinks(d.ID); err != nil || !linked {
			return err
		}
		entry.Relinked = touchedEntities(annotation.Change{Mentions: slices.DeleteFunc(slices.Clone(entry.Change.Mentions), staysInEntity)})
	}
	return nil
}

func staysInEntity(d annotation.Delta[annotation.Mention]) bool {
	return d.Before != nil && d.After != nil && d.Before.Entity == d.After.Entity
}

// placeAll returns the entities that links have left or come to.
func (s *Service) placeAll(tx *store.Tx, d Document, links []store.Link) (moved []annotation.EntityID, err error) {
	layer, err := s.layerWithID(tx, d, d.CurrentLayer)
	if err != nil {
		return nil, err
	}
	anchored := layer.Anchorer()
	for _, link := range links {
		now := anchored(link.Anchors)
		if now != link.Entity {
			moved = append(moved, link.Entity, now)
		}
		if err := place(tx, layer, link, now); err != nil {
			return nil, err
		}
	}
	slices.Sort(moved)
	return slices.DeleteFunc(slices.Compact(moved), func(id annotation.EntityID) bool { return id == "" }), nil
}

// movableLinks lists the links that may lead elsewhere after a change.
func movableLinks(tx *store.Tx, document int64, touched []annotation.EntityID, change annotation.Change) ([]store.Link, error) {
	links, linksErr := tx.EntityLinks(document, touched...)
	loose, err := tx.LooseLinks(document)
	for _, link := range loose {
		if !slices.Contains(touched, link.Entity) && mayRestore(change, link.Anchors) {
			links = append(links, link)
		}
	}
	return links, cmp.Or(linksErr, err)
}

// place stores the entity that a link's anchors lead to in its document's current layer.
func place(tx *store.Tx, current *annotation.Layer, link store.Link, entity annotation.EntityID) error {
	first := current.Mention(link.Anchors[0].Mention)
	loose := first == nil || first.Entity == "" || first.HeadOrSpan().Extent() != link.Anchors[0].Head
	switch {
	case entity == link.Entity && loose == link.Loose:
		return nil
	case entity == "" && current.Entity(link.Entity) != nil:
		// The entity has outlived every anchor, and needs new ones for its next
		// merge. The old ones stay in front, for an undo.
		link.Anchors = append(link.Anchors, current.Anchors(link.Entity)...)
	default:
		link.Entity = entity
	}
	link.Loose = loose
	return tx.PlaceLink(link)
}

// mayRestore reports whether a change can have brought back one of the anchors.
// Asking the layer would search all of it for each link whose anchors are gone.
func mayRestore(change annotation.Change, anchors []annotation.Anchor) bool {
	return slices.ContainsFunc(change.Mentions, func(d annotation.Delta[annotation.Mention]) bool {
		return d.After != nil && slices.ContainsFunc(anchors, func(anchor annotation.Anchor) bool {
			return anchor.Mention == d.After.ID || anchor.Head == d.After.HeadOrSpan().Extent()
		})
	})
}

func touchedEntities(change annotation.Change) []annotation.EntityID {
	var ids []annotation.EntityID
	for _, d := range change.Mentions {
		for _, m := range []*annotation.Mention{d.Before, d.After} {
			if m != nil && m.Entity != "" {
				ids = append(ids, m.Entity)
			}
		}
	}
	for _, d := range change.Entities {
		ids = append(ids, d.Record().ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
