package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// follow updates what is derived from a document's current layer: the index,
// and where links lead. The document is as it was before the entry.
func (s *Service) follow(tx *store.Tx, before Document, entry *Entry) error {
	d, err := tx.Document(before.ID)
	if err != nil {
		return err
	}
	var links []store.Link
	switch {
	case d.CurrentLayer != before.CurrentLayer:
		links, err = tx.DocumentLinks(d.ID)
	case d.CurrentLayer == entry.Layer:
		touched := touchedEntities(entry.Change)
		if err := tx.MarkChanged(d.ID, touched...); err != nil {
			return err
		}
		links, err = movableLinks(tx, d.ID, touched, entry.Change)
	}
	if err != nil || len(links) == 0 {
		return err
	}
	layer, err := s.currentLayer(tx, d)
	if err != nil {
		return err
	}
	for _, link := range links {
		if now := layer.Anchored(link.Anchors); now != link.Entity {
			entry.Relinked = append(entry.Relinked, link.Entity, now)
		}
		if err := place(tx, layer, link); err != nil {
			return err
		}
	}
	slices.Sort(entry.Relinked)
	entry.Relinked = slices.DeleteFunc(slices.Compact(entry.Relinked), func(id annotation.EntityID) bool { return id == "" })
	return nil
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

// place stores where a link leads in its document's current layer.
func place(tx *store.Tx, current *annotation.Layer, link store.Link) error {
	first := current.Mention(link.Anchors[0].Mention)
	loose := first == nil || first.Entity == "" || first.HeadOrSpan().Extent() != link.Anchors[0].Head
	switch entity := current.Anchored(link.Anchors); {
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
