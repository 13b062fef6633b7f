package project

import (
	"cmp"
	"reflect"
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

// subject is an entity that a decision is about.
type subject struct {
	document    int64
	label, kind string
	anchors     []annotation.Anchor
	links       []annotation.Link
	// member is its corpus entity, or empty.
	member annotation.CorpusEntityID
}

// findSubject looks in the user's own layer first, and then in the current one.
func (s *Service) findSubject(tx *store.Tx, entry *Entry, ref EntityRef) (subject, error) {
	d, err := documentIn(tx, entry.Project, ref.Document)
	if err != nil {
		return subject{}, err
	}
	layer, workingErr := s.workingLayer(tx, d, entry.Author)
	current, currentErr := s.currentLayer(tx, d)
	doc, textErr := s.text(tx, d.ID)
	if err := cmp.Or(workingErr, currentErr, textErr); err != nil {
		return subject{}, err
	}
	if layer.Entity(ref.Entity) == nil {
		layer = current
	}
	entity := layer.Entity(ref.Entity)
	if entity == nil {
		return subject{}, refuse("%s no longer has the entity %q", d.Name, ref.Entity)
	}
	found := subject{document: d.ID, label: layer.Label(doc.Text, entity.ID), kind: entity.Type, anchors: layer.Anchors(entity.ID)}
	placed := current.Anchored(found.anchors)
	if placed == "" {
		return found, nil
	}
	links, linksErr := tx.EntityLinks(d.ID, placed)
	memberships, err := tx.EntityMemberships(d.ID, placed)
	for _, link := range links {
		found.links = append(found.links, link.Link)
	}
	if memberships = live(memberships); len(memberships) > 0 {
		found.member = memberships[0].CorpusEntity
	}
	return found, cmp.Or(linksErr, err)
}

func (sub subject) decide(entry *Entry, target annotation.CorpusEntityID, state annotation.LinkState) {
	change := annotation.Decide(sub.links, annotation.Link{
		ID: newID(), Document: sub.document, Anchors: sub.anchors,
		CorpusEntity: target, State: state, Origin: "person", DecidedBy: entry.Author,
	})
	entry.Change.Links = append(entry.Change.Links, change.Links...)
}

func (s *Service) decide(tx *store.Tx, entry *Entry, decision Decision) error {
	own, err := s.findSubject(tx, entry, EntityRef{entry.Document, decision.Entity})
	if err != nil {
		return err
	}
	target := decision.CorpusEntity
	if decision.Other != nil {
		target, err = s.meet(tx, entry, own, decision)
	} else {
		_, err = tx.CorpusEntity(entry.Project, target)
	}
	if err != nil {
		return err
	}
	switch {
	case !decision.Same:
		own.decide(entry, target, annotation.LinkRejected)
	case decision.Merge && own.member != "" && own.member != target:
		if err := mergeCorpusEntities(tx, entry, own, target); err != nil {
			return err
		}
	default:
		own.decide(entry, target, annotation.LinkConfirmed)
	}
	return s.saveLinks(tx, entry)
}

// meet returns the corpus entity in which own is to meet, or never to meet, the
// decision's other entity, and puts that other entity in it.
func (s *Service) meet(tx *store.Tx, entry *Entry, own subject, decision Decision) (annotation.CorpusEntityID, error) {
	if *decision.Other == (EntityRef{entry.Document, decision.Entity}) {
		return "", refuse("an entity cannot be linked to itself")
	}
	other, err := s.findSubject(tx, entry, *decision.Other)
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

// mergeCorpusEntities moves every link and identifier of own's corpus entity to
// target, and confirms own's.
func mergeCorpusEntities(tx *store.Tx, entry *Entry, own subject, target annotation.CorpusEntityID) error {
	links, linksErr := tx.LinksTo(entry.Project, own.member)
	from, fromErr := tx.CorpusEntity(entry.Project, own.member)
	into, intoErr := tx.CorpusEntity(entry.Project, target)
	if err := cmp.Or(linksErr, fromErr, intoErr); err != nil {
		return err
	}
	for _, link := range links {
		moved := link.Link
		moved.CorpusEntity = target
		if slices.ContainsFunc(own.links, func(l annotation.Link) bool { return l.ID == link.ID }) {
			moved.State, moved.DecidedBy = annotation.LinkConfirmed, entry.Author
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

func ifChanged[T any](deltas []annotation.Delta[T], before, after *T) []annotation.Delta[T] {
	if reflect.DeepEqual(before, after) {
		return deltas
	}
	return append(deltas, annotation.Delta[T]{Before: before, After: after})
}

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
		entry.Change.Links = ifChanged(entry.Change.Links, current, delta.Undo(current))
	}
	if entry.Change.Empty() {
		return refuse("%v", annotation.ErrSuperseded)
	}
	return s.saveLinks(tx, entry)
}

// saveLinks stores the cross-document change of an entry, with each new link
// placed in its document's current layer.
func (s *Service) saveLinks(tx *store.Tx, entry *Entry) error {
	layers := map[int64]*annotation.Layer{}
	for _, delta := range entry.Change.Links {
		if document := delta.Record().Document; delta.Before == nil && layers[document] == nil {
			d, err := tx.Document(document)
			if err != nil {
				return err
			}
			if layers[document], err = s.currentLayer(tx, d); err != nil {
				return err
			}
		}
	}
	return tx.SaveCorpusChange(entry.Project, entry.Change, func(link *annotation.Link) annotation.EntityID {
		return layers[link.Document].Anchored(link.Anchors)
	})
}

func (s *Service) publishLinks(project int64) {
	s.hub.publish(project, func(*listener) Event { return Event{Kind: Linked} })
}
