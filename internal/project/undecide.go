package project

import (
	"cmp"
	"maps"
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
		restored := undoLink(delta, current, entry.Author)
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
	if entry.Change.Empty() && !entry.Blind {
		return refuse("%v", annotation.ErrSuperseded)
	}
	return s.saveLinks(tx, entry)
}

// undoLink takes back what an account did to a link. The other accounts' verdicts
// stay, and the link never keeps a state that nobody stands for any more.
func undoLink(delta annotation.Delta[annotation.Link], current *annotation.Link, account int64) *annotation.Link {
	undone := delta.Undo(current)
	if current == nil || delta.After == nil {
		return undone
	}
	link := *cmp.Or(undone, current)
	link.Verdicts = current.Verdicts
	if current.Verdicts[account] == delta.After.Verdicts[account] {
		link.Verdicts = withVerdict(current.Verdicts, account, cmp.Or(delta.Before, &annotation.Link{}).Verdicts[account])
	}
	if current.DecidedBy != delta.After.DecidedBy {
		link.State, link.DecidedBy = current.State, current.DecidedBy
	}
	switch {
	case undone == nil && len(link.Verdicts) == 0:
		return nil
	case link.Verdicts[link.DecidedBy] != "":
		link.State = link.Verdicts[link.DecidedBy]
	case len(link.Verdicts) > 0:
		link.DecidedBy = slices.Min(slices.Collect(maps.Keys(link.Verdicts)))
		link.State = link.Verdicts[link.DecidedBy]
	case link.DecidedBy == 0:
	case link.Origin == personOrigin:
		return nil
	case link.Origin == "import":
		link.State, link.DecidedBy = annotation.LinkConfirmed, 0
	default:
		link.State, link.DecidedBy = annotation.LinkSuggested, 0
	}
	return &link
}

// withVerdict returns a copy with an account's verdict, or without any for "".
func withVerdict(verdicts map[int64]annotation.LinkState, account int64, verdict annotation.LinkState) map[int64]annotation.LinkState {
	changed := map[int64]annotation.LinkState{}
	maps.Copy(changed, verdicts)
	if changed[account] = verdict; verdict == "" {
		delete(changed, account)
	}
	if len(changed) == 0 {
		return nil // As it comes out of the store.
	}
	return changed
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
