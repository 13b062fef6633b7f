package project

import (
	"cmp"
	"slices"
	"strings"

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

// Description gives a corpus entity its label and description.
type Description struct {
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity"`
	Label        string                    `json:"label"`
	Text         string                    `json:"text,omitempty" maxLength:"2000"`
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
		target, err = s.meet(tx, d.user, entry, own, decision)
	} else {
		_, err = tx.CorpusEntity(entry.Project, target)
	}
	if err != nil {
		return err
	}
	switch {
	case !decision.Same:
		own.decide(entry, target, annotation.LinkRejected)
	case own.member == "" || own.member == target:
		own.decide(entry, target, annotation.LinkConfirmed)
	default:
		if err := move(tx, entry, own, target, decision.Merge); err != nil {
			return err
		}
	}
	return s.saveLinks(tx, entry)
}

// meet returns the corpus entity in which own is to meet, or never to meet, the
// decision's other entity, and puts that other entity in it.
func (s *Service) meet(tx *store.Tx, user User, entry *Entry, own subject, decision Decision) (annotation.CorpusEntityID, error) {
	if *decision.Other == (EntityRef{entry.Document, decision.Entity}) {
		return "", refuse("an entity cannot be linked to itself")
	}
	elsewhere, err := deskIn(tx, user, entry.Project, At{Document: decision.Other.Document})
	if err != nil {
		return "", err
	}
	other, err := s.findSubject(tx, elsewhere, *decision.Other, true)
	if err != nil {
		return "", err
	}
	target := other.member
	if target != "" && !decision.Same {
		return target, nil
	}
	if decision.Same {
		target = cmp.Or(target, own.member)
	}
	if target == "" {
		target = annotation.CorpusEntityID(newID())
		made := &annotation.CorpusEntity{ID: target, Label: other.label, Type: other.kind}
		entry.Change.CorpusEntities = append(entry.Change.CorpusEntities, annotation.Delta[annotation.CorpusEntity]{After: made})
	}
	other.decide(entry, target, annotation.LinkConfirmed)
	return target, nil
}

// move confirms own in target, away from the corpus entity that it is in. With
// merge, every link and identifier of that one comes along.
func move(tx *store.Tx, entry *Entry, own subject, target annotation.CorpusEntityID, merge bool) error {
	links, linksErr := tx.LinksTo(entry.Project, own.member)
	from, fromErr := tx.CorpusEntity(entry.Project, own.member)
	into, intoErr := tx.CorpusEntity(entry.Project, target)
	if err := cmp.Or(linksErr, fromErr, intoErr); err != nil {
		return err
	}
	// A corpus entity that stands for nothing but own always comes along, so
	// that what is "not the same" as own stays so.
	shared := slices.ContainsFunc(links, func(link store.Link) bool { return link.State != annotation.LinkRejected && !own.owns(link) })
	if !merge && (shared || len(from.Identifiers) > 0) {
		own.decide(entry, target, annotation.LinkConfirmed)
		return nil
	}
	for _, link := range links {
		moved := link.Link
		moved.CorpusEntity = target
		if own.owns(link) {
			moved.State, moved.DecidedBy = annotation.LinkConfirmed, entry.Author
			moved.Verdicts = withVerdict(moved.Verdicts, entry.Author, moved.State)
		}
		entry.Change.Links = append(entry.Change.Links, annotation.Delta[annotation.Link]{Before: &link.Link, After: &moved})
	}
	if len(from.Identifiers) > 0 {
		emptied, joined := from, into
		emptied.Identifiers, joined.Identifiers = nil, slices.Concat(into.Identifiers, from.Identifiers)
		entry.Change.CorpusEntities = []annotation.Delta[annotation.CorpusEntity]{{Before: &from, After: &emptied}, {Before: &into, After: &joined}}
	}
	return nil
}

func describe(tx *store.Tx, entry *Entry, description Description) error {
	before, err := tx.CorpusEntity(entry.Project, description.CorpusEntity)
	if err != nil {
		return err
	}
	after := before
	after.Description = strings.TrimSpace(description.Text)
	if after.Label, err = cleanName("a corpus entity", description.Label); err != nil {
		return err
	}
	entry.Change.CorpusEntities = ifChanged(nil, &before, &after)
	return tx.SaveCorpusChange(entry.Project, entry.Change, nil)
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
		if err != nil {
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
