package project

import (
	"reflect"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// revertLinks takes back a cross-document entry, and leaves later work standing.
func (s *Service) revertLinks(tx *store.Tx, entry *Entry, old annotation.Change) error {
	for _, delta := range old.CorpusEntities {
		if delta.Before == nil {
			continue // Without links it shows nowhere, and redo needs it.
		}
		current, err := tx.CorpusEntity(entry.Project, delta.Before.ID)
		if err != nil {
			return err
		}
		entry.Change.CorpusEntities = ifChanged(entry.Change.CorpusEntities, &current, delta.Undo(&current))
	}
	for _, delta := range old.Links {
		var current *annotation.Link
		link, err := tx.Link(delta.Record().ID)
		if found, err := exists(err); err != nil {
			return err
		} else if found {
			current = &link.Link
		}
		restored := delta.Undo(current)
		switch {
		case current == nil && wasDecision(delta):
			restored = delta.Before // Pre-linking has withdrawn what undo left as a suggestion.
		case current != nil && restored == nil && current.Document != entry.Document:
			if needed, err := builtUpon(tx, entry.Project, link, old); err != nil {
				return err
			} else if needed {
				continue
			}
		}
		entry.Change.Links = ifChanged(entry.Change.Links, current, restored)
	}
	if entry.Change.Empty() {
		return refuse("%v", annotation.ErrSuperseded)
	}
	return s.saveLinks(tx, entry)
}

// wasDecision reports whether a delta turned a decision back into a suggestion.
func wasDecision(d annotation.Delta[annotation.Link]) bool {
	return d.Before != nil && d.After != nil && d.Before.State != annotation.LinkSuggested && d.After.State == annotation.LinkSuggested
}

// builtUpon reports whether people have decided about link's corpus entity
// since old put link in it. They may have meant link's entity, which must stay.
func builtUpon(tx *store.Tx, project int64, link store.Link, old annotation.Change) (bool, error) {
	links, err := tx.LinksTo(project, link.CorpusEntity)
	later := links[slices.IndexFunc(links, func(l store.Link) bool { return l.ID == link.ID })+1:]
	return slices.ContainsFunc(later, func(l store.Link) bool {
		return l.DecidedBy != 0 && !slices.ContainsFunc(old.Links, func(d annotation.Delta[annotation.Link]) bool { return d.Record().ID == l.ID })
	}), err
}

func ifChanged[T any](deltas []annotation.Delta[T], before, after *T) []annotation.Delta[T] {
	if reflect.DeepEqual(before, after) {
		return deltas
	}
	return append(deltas, annotation.Delta[T]{Before: before, After: after})
}
