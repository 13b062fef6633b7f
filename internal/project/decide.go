package project

import (
	"cmp"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// EntityRef names an entity of a document.
type EntityRef struct {
	Document int64               `json:"document"`
	Entity   annotation.EntityID `json:"entity"`
}

// Decision says that an entity of the submission's document is, or is not, a
// corpus entity or an entity of another document.
type Decision struct {
	Entity       annotation.EntityID       `json:"entity"`
	Same         bool                      `json:"same"`
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty"`
	Other        *EntityRef                `json:"other,omitempty" doc:"In place of corpusEntity."`
	Merge        bool                      `json:"merge,omitempty" doc:"With same: bring along all that the entity is linked to, instead of leaving it."`
}

func (s *Service) decide(tx *store.Tx, d *desk, entry *Entry, decision Decision) error {
	if d.practice() {
		return errPracticeLink
	}
	own, err := s.findSubject(tx, d, EntityRef{entry.Document, decision.Entity}, false)
	if err != nil {
		return err
	}
	target := decision.CorpusEntity
	if decision.Other != nil {
		other, err := s.otherSubject(tx, d.user, entry, decision)
		if err != nil {
			return err
		}
		target = meet(entry, own, other, decision.Same)
	} else if _, err := tx.CorpusEntity(entry.Project, target); err != nil {
		return err
	}
	if err := relate(tx, entry, own, target, decision.Same, decision.Merge); err != nil {
		return err
	}
	return s.saveLinks(tx, entry)
}

func (s *Service) otherSubject(tx *store.Tx, user User, entry *Entry, decision Decision) (subject, error) {
	if *decision.Other == (EntityRef{entry.Document, decision.Entity}) {
		return subject{}, refuse("an entity cannot be linked to itself")
	}
	elsewhere, err := deskIn(tx, user, entry.Project, At{Document: decision.Other.Document})
	if err != nil {
		return subject{}, err
	}
	return s.findSubject(tx, elsewhere, *decision.Other, true)
}

// relate says that own is, or is not, target.
func relate(tx *store.Tx, entry *Entry, own subject, target annotation.CorpusEntityID, same, whole bool) error {
	switch {
	case !same:
		own.decide(entry, target, annotation.LinkRejected)
	case own.member == "" || own.member == target:
		own.decide(entry, target, annotation.LinkConfirmed)
	default:
		return move(tx, entry, own, target, whole)
	}
	return nil
}

// meet returns the corpus entity in which own is to meet, or never to meet,
// other, and puts other in it.
func meet(entry *Entry, own, other subject, same bool) annotation.CorpusEntityID {
	target := other.member
	if target != "" && !same {
		return target
	}
	if same {
		target = cmp.Or(target, own.member)
	}
	if target == "" {
		target = annotation.CorpusEntityID(newID())
		made := &annotation.CorpusEntity{ID: target, Label: other.label, Type: other.kind}
		entry.Change.CorpusEntities = append(entry.Change.CorpusEntities, annotation.Delta[annotation.CorpusEntity]{After: made})
	}
	other.decide(entry, target, annotation.LinkConfirmed)
	return target
}

// move confirms own in target, away from the corpus entity that it is in. With
// whole, every link and identifier of that one comes along.
func move(tx *store.Tx, entry *Entry, own subject, target annotation.CorpusEntityID, whole bool) error {
	links, linksErr := tx.LinksTo(entry.Project, own.member)
	from, fromErr := tx.CorpusEntity(entry.Project, own.member)
	if err := cmp.Or(linksErr, fromErr); err != nil {
		return err
	}
	// A corpus entity that stands for nothing but own always comes along, so
	// that what is "not the same" as own stays so.
	shared := slices.ContainsFunc(links, func(link store.Link) bool { return link.State != annotation.LinkRejected && !own.owns(link) })
	if !whole && (shared || len(from.Identifiers) > 0) {
		own.decide(entry, target, annotation.LinkConfirmed)
		return nil
	}
	return carryOver(tx, entry, Merger{From: own.member, Into: target}, func(link store.Link, moved *annotation.Link) {
		if own.owns(link) {
			moved.State, moved.DecidedBy = annotation.LinkConfirmed, entry.Author
			moved.Verdicts = withVerdict(moved.Verdicts, entry.Author, moved.State)
		}
	})
}

// saveLinks stores the cross-document change of an entry, with each new link
// placed in its document's current layer.
func (s *Service) saveLinks(tx *store.Tx, entry *Entry) error {
	if err := tx.SaveCorpusChange(entry.Project, entry.Change, func(*annotation.Link) annotation.EntityID { return "" }); err != nil {
		return err
	}
	for _, delta := range entry.Change.Links {
		if delta.Before != nil {
			continue
		}
		d, err := tx.Document(delta.After.Document)
		if errors.Is(err, ErrNotFound) {
			continue // It is in the trash, and its links are placed if it comes back.
		} else if err != nil {
			return err
		}
		current, err := s.layerWithID(tx, d, d.CurrentLayer)
		if err != nil {
			return err
		}
		if err := place(tx, current, store.Link{Link: *delta.After}, current.Anchored(delta.After.Anchors)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) publishLinks(project int64) {
	s.hub.publish(project, func(*listener) Event { return Event{Kind: Linked} })
}
