package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/store"
)

// importLayer stores an item as an annotator's finished layer.
func (s *Service) importLayer(ctx context.Context, p Project, item format.Item) error {
	if p.Shared {
		return refuse("in this project everyone edits one layer, so annotators cannot have their own")
	}
	var d Document
	s.editing.Lock()
	defer s.editing.Unlock()
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		if d, err = documentFor(tx, p.ID, item); err != nil {
			return err
		}
		owner, ownerErr := layerOwner(tx, p.ID, item.Annotator)
		layers, err := tx.Layers(d.ID)
		if err := cmp.Or(ownerErr, err); err != nil {
			return err
		}
		if layers.Find(store.Annotator, owner.ID).ID != 0 {
			return fmt.Errorf("%w: %s has annotated %q already, and that stays as it is", errSkipped, owner.Name, d.Name)
		}
		layer, err := s.refit(tx, d, layers, item)
		if err != nil {
			return err
		}
		if _, err := tx.AddOwnedLayer(d.ID, store.Annotator, owner.ID, withoutIdentifiers(layer)); err != nil {
			return err
		}
		return cmp.Or(tx.SetAdjudicated(d.ID, false), s.follow(tx, d, &Entry{}), tx.SaveAssignment(Assignment{
			Document: d.ID, User: owner.ID, Given: true, Start: store.FromBlank, State: store.StateFinished, FinishedAt: time.Now().Unix(),
		}))
	})
	if err == nil {
		s.hub.publishToDocument(d, Reassigned)
		s.hub.publishToDocument(d, Replaced)
	}
	return err
}

// importSuggestions offers an item's mentions and chains as the resolver's would be.
func (s *Service) importSuggestions(ctx context.Context, project int64, item format.Item) error {
	var d Document
	var proposal *annotation.Layer
	if err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = documentFor(tx, project, item); err == nil {
			proposal, err = s.refit(tx, d, nil, item)
		}
		return err
	}); err != nil {
		return err
	}
	_, err := s.suggest(ctx, d, proposal)
	return err
}

// documentFor finds the document that an item annotates, or adds its bare text.
func documentFor(tx *store.Tx, project int64, item format.Item) (Document, error) {
	if err := adoptScheme(tx, project, item.Scheme); err != nil {
		return Document{}, err
	}
	d, err := tx.Twin(project, item.Document)
	if errors.Is(err, ErrNotFound) {
		// Tools rename files.
		d, err = tx.OnlyWithText(project, item.Document.Text)
	}
	if !errors.Is(err, ErrNotFound) {
		return d, err
	}
	if d, err = tx.DocumentNamed(project, item.Document.Name); err == nil {
		return d, refuse("the project's document %q has another text: %s", d.Name, firstDifference(tx, d, item.Document.Text))
	} else if !errors.Is(err, ErrNotFound) {
		return d, err
	}
	id, err := tx.AddDocument(project, item.Document.Name, item.Document, annotation.Contents{})
	if err != nil {
		return d, err
	}
	return tx.Document(id)
}

func firstDifference(tx *store.Tx, d Document, theirs annotation.Text) string {
	const shown = 25
	ours, err := tx.BareText(d.ID)
	if err != nil {
		return err.Error()
	}
	for {
		ours, theirs = trimLeftSpace(ours), trimLeftSpace(theirs)
		if len(ours) == 0 || len(theirs) == 0 || ours[0] != theirs[0] {
			return fmt.Sprintf("where it has %q, this file has %q", string(ours[:min(len(ours), shown)]), string(theirs[:min(len(theirs), shown)]))
		}
		ours, theirs = ours[1:], theirs[1:]
	}
}

func trimLeftSpace(text annotation.Text) annotation.Text {
	for len(text) > 0 && unicode.IsSpace(text[0]) {
		text = text[1:]
	}
	return text
}

// refit puts an item's layer on a stored document. A mention whose id stands for
// other words in one of the layers gets a new one, since links, comments and what
// the source files carry all go by id.
func (s *Service) refit(tx *store.Tx, d Document, layers store.Layers, item format.Item) (*annotation.Layer, error) {
	places := map[annotation.MentionID]annotation.Range{}
	for _, stored := range layers {
		contents, err := tx.Contents(stored.ID)
		if err != nil {
			return nil, err
		}
		for _, m := range contents.Mentions {
			places[m.ID] = m.Span.Extent()
		}
	}
	text, err := tx.BareText(d.ID)
	if err != nil {
		return nil, err
	}
	layer, err := format.Refit(item, text, func(m *annotation.Mention) annotation.MentionID {
		if place, taken := places[m.ID]; taken && place != m.Span.Extent() && !place.Overlaps(m.Span.Extent()) {
			return m.ID + annotation.MentionID("_"+newID()[:6])
		}
		return m.ID
	})
	if err != nil {
		return nil, refuse("its annotation does not fit the white space of the project's %q: %v", d.Name, err)
	}
	return layer, nil
}

// layerOwner is the member with a name, or else a stand-in, which leaves the name
// free for that person's own account.
func layerOwner(tx *store.Tx, project int64, name string) (User, error) {
	name, err := cleanName("an annotator", name)
	if err != nil {
		return User{}, err
	}
	if user, err := tx.UserNamed(name); err == nil {
		if standing, err := tx.Standing(project, user.ID); err != nil || standing.Role != "" {
			return user, err
		}
	}
	standIn := User{StandIn: true, Name: catalog.UniqueName(name+" (imported)", func(name string) bool {
		user, err := tx.UserNamed(name)
		return err == nil && !user.StandIn
	})}
	if known, err := tx.UserNamed(standIn.Name); err == nil {
		standIn = known
	} else if standIn.ID, err = tx.AddUser(standIn); err != nil {
		return standIn, err
	}
	return standIn, tx.SetRole(project, standIn.ID, Annotator)
}
