package project

import (
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// follow updates what is derived from a document's current layer: the index,
// and where links lead. The document is as it was before the entry.
func (s *Service) follow(tx *store.Tx, before Document, entry Entry) error {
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
		links, err = tx.EntityLinks(d.ID, append(touched, "")...)
		links = slices.DeleteFunc(links, func(link store.Link) bool { return link.Entity == "" && !mayRestore(entry.Change, link.Anchors) })
	}
	if err != nil || len(links) == 0 {
		return err
	}
	layer, err := s.currentLayer(tx, d)
	if err != nil {
		return err
	}
	for _, link := range links {
		switch entity := layer.Anchored(link.Anchors); {
		case entity == link.Entity:
			continue
		case entity == "" && layer.Entity(link.Entity) != nil:
			// The entity has outlived every anchor, and needs new ones for its next
			// merge. The old ones stay in front, for an undo.
			link.Anchors = append(link.Anchors, layer.Anchors(link.Entity)...)
		default:
			link.Entity = entity
		}
		if err := tx.PlaceLink(link); err != nil {
			return err
		}
	}
	return nil
}

// mayRestore reports whether a change can have brought back one of the anchors.
// Asking the layer would search all of it for each link that leads nowhere.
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
