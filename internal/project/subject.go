package project

import (
	"cmp"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

const personOrigin = "person"

var errPracticeLink = refuse("links between documents are not part of a practice task")

// subject is an entity that a decision is about.
type subject struct {
	document    int64
	label, kind string
	anchors     []annotation.Anchor
	links       []annotation.Link
	// member is its corpus entity, or empty.
	member annotation.CorpusEntityID
}

// findSubject looks in the layer at a desk, and then in the one that its user
// finds by searching. With searched, it looks in that one first.
func (s *Service) findSubject(tx *store.Tx, at *desk, ref EntityRef, searched bool) (subject, error) {
	visible, err := visibleLayer(tx, at.access, at.user, at.document)
	if err != nil {
		return subject{}, err
	}
	order := []int64{at.layer.ID, visible}
	if searched {
		slices.Reverse(order)
	}
	for _, id := range order {
		stored := at.layers.WithID(id)
		switch layer, err := s.layer(tx, at.document, stored); {
		case err != nil:
			return subject{}, err
		case layer.Entity(ref.Entity) == nil:
		case stored.Kind == store.Practice:
			return subject{}, errPracticeLink
		default:
			return s.subjectIn(tx, at.document, id, layer, ref.Entity)
		}
	}
	return subject{}, refuse("%s no longer has the entity %q", at.document.Name, ref.Entity)
}

// searchedSubject finds an entity in the layer that a user finds by searching.
func (s *Service) searchedSubject(tx *store.Tx, access Access, user User, project int64, ref EntityRef) (subject, error) {
	d, err := documentIn(tx, project, ref.Document)
	if err != nil {
		return subject{}, err
	}
	if visible, err := visibleLayer(tx, access, user, d); err != nil {
		return subject{}, err
	} else if visible == d.CurrentLayer {
		if found, err := s.currentSubject(tx, d, ref.Entity); !errors.Is(err, ErrNotFound) {
			return found, err
		}
	}
	at, err := openDesk(tx, user, At{Document: d.ID})
	if err != nil {
		return subject{}, err
	}
	return s.findSubject(tx, at, ref, true)
}

// currentSubject looks in the current layer, at a cost that does not grow with it.
func (s *Service) currentSubject(tx *store.Tx, d Document, id annotation.EntityID) (subject, error) {
	part, err := tx.LoadEntities(d, d.CurrentLayer, id)
	if err != nil || part.Entity(id) == nil {
		return subject{}, cmp.Or(err, ErrNotFound)
	}
	return s.subjectIn(tx, d, d.CurrentLayer, part, id)
}

func (s *Service) subjectIn(tx *store.Tx, d Document, stored int64, layer *annotation.Layer, id annotation.EntityID) (subject, error) {
	doc, textErr := s.text(tx, d.ID)
	links, err := linksOf(tx, d, stored, layer, id)
	if err := cmp.Or(textErr, err); err != nil {
		return subject{}, err
	}
	label, err := sharedLabel(tx, d, stored, layer, doc.Text, id)
	if err != nil {
		return subject{}, err
	}
	found := subject{document: d.ID, label: label, kind: layer.Entity(id).Type, anchors: layer.Anchors(id)}
	var rejected []annotation.CorpusEntityID
	for _, link := range links {
		found.links = append(found.links, link.Link)
		if link.State == annotation.LinkRejected {
			rejected = append(rejected, link.CorpusEntity)
		}
	}
	for _, link := range found.links {
		if link.State == annotation.LinkConfirmed {
			found.member = link.CorpusEntity
			break
		}
		if found.member == "" && !slices.Contains(rejected, link.CorpusEntity) {
			found.member = link.CorpusEntity
		}
	}
	return found, nil
}

// linksOf lists the links that show on an entity of a layer. The current layer
// may group the same mentions otherwise, and has no say in another.
func linksOf(tx *store.Tx, d Document, stored int64, layer *annotation.Layer, id annotation.EntityID) ([]store.Link, error) {
	if stored == d.CurrentLayer {
		return tx.EntityLinks(d.ID, id)
	}
	links, err := tx.DocumentLinks(d.ID)
	anchored := layer.Anchorer()
	return slices.DeleteFunc(links, func(link store.Link) bool { return anchored(link.Anchors) != id }), err
}

// sharedLabel names a corpus entity after an entity. The whole team reads it, so
// from a private layer it takes words of the text, and not a name that was typed.
func sharedLabel(tx *store.Tx, d Document, stored int64, layer *annotation.Layer, text annotation.Text, id annotation.EntityID) (string, error) {
	if typed := layer.Entity(id).Name; typed != "" {
		if private, err := keptFromSome(tx, d, stored); err != nil || !private {
			return typed, err
		}
	}
	return layer.Wording(text, id), nil
}

func (sub subject) owns(link store.Link) bool {
	return slices.ContainsFunc(sub.links, func(own annotation.Link) bool { return own.ID == link.ID })
}

func (sub subject) decide(entry *Entry, target annotation.CorpusEntityID, state annotation.LinkState) {
	change := annotation.Decide(sub.links, annotation.Link{
		ID: newID(), Document: sub.document, Anchors: sub.anchors,
		CorpusEntity: target, State: state, Origin: personOrigin, DecidedBy: entry.Author,
	})
	entry.Change.Links = append(entry.Change.Links, change.Links...)
}
