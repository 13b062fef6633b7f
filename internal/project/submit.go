package project

import (
	"context"
	"errors"
	"time"

	"referent/annotation"
	"referent/internal/store"
)

// Submission is one action of a user, and one step of undo. It holds Edits, a
// Decision, a Description, a Revert or a Restore.
type Submission struct {
	ID       string `json:"id" minLength:"1" maxLength:"64" doc:"Made by the client. Sending it again changes nothing, and gets the same answer."`
	Client   string `json:"client,omitempty" maxLength:"64" doc:"The window or program. Its edits never conflict with each other."`
	Document int64  `json:"document,omitempty" doc:"Needed for edits and decisions."`
	Revision int64  `json:"revision,omitempty" doc:"The revision of the layer that the edits were made against."`

	Edits       []annotation.Edit `json:"edits,omitempty" doc:"Changes to the user's layer, made all or none."`
	Decision    *Decision         `json:"decision,omitempty"`
	Description *Description      `json:"description,omitempty"`
	Revert      string            `json:"revert,omitempty" doc:"The id of a submission to take back."`
	Restore     *int64            `json:"restore,omitempty" doc:"A revision to return the whole layer to."`
}

// errUnchanged rolls back a submission that turns out to do nothing.
var errUnchanged = errors.New("nothing changed")

// Submit checks, stores and announces an action. When it returns without an
// error, the action is on disk. An action that changes nothing is not logged.
func (s *Service) Submit(ctx context.Context, user User, project int64, sub Submission) (Entry, error) {
	entry := Entry{ID: sub.ID, Project: project, Document: sub.Document, Author: user.ID, Client: sub.Client, Time: time.Now().Unix()}
	if sub.ID == "" {
		return Entry{}, refuse("a submission needs an id")
	}
	repeated := false

	s.editing.Lock()
	defer s.editing.Unlock()
	err := s.writeLayers(ctx, func(tx *store.Tx) error {
		earlier, err := tx.Entry(project, sub.ID)
		if repeated, err = exists(err); err != nil {
			return err
		} else if repeated && earlier.Author != user.ID {
			return refuse("the id %q belongs to another edit", sub.ID)
		} else if repeated {
			entry = earlier
			return nil
		}
		if err := s.perform(tx, &entry, sub); err != nil {
			return err
		}
		if entry.Change.Empty() {
			return errUnchanged
		}
		return tx.Log(entry, sub)
	})
	switch {
	case errors.Is(err, errUnchanged):
		entry.Revision = 0
		return entry, nil
	case err != nil:
		return Entry{}, err
	case !repeated:
		s.hub.publishEntry(entry)
	}
	return entry, nil
}

func (s *Service) perform(tx *store.Tx, entry *Entry, sub Submission) error {
	given := 0
	for _, has := range []bool{len(sub.Edits) > 0, sub.Decision != nil, sub.Description != nil, sub.Revert != "", sub.Restore != nil} {
		if has {
			given++
		}
	}
	switch {
	case given != 1:
		return refuse("a submission holds just one of edits, a decision, a description, a revert and a restore")
	case sub.Revert != "":
		return s.revert(tx, entry, sub.Revert)
	case sub.Restore != nil:
		entry.Action = "restore"
		return s.changeOwnLayer(tx, entry, func(stored store.Layer, layer *annotation.Layer) (annotation.Change, error) {
			return rewind(tx, stored, layer, *sub.Restore)
		})
	case sub.Description != nil:
		entry.Action, entry.Document = "describe-corpus-entity", 0
		return describe(tx, entry, *sub.Description)
	case sub.Decision != nil:
		entry.Action = "decide"
		return s.decide(tx, entry, *sub.Decision)
	}
	entry.Action = string(sub.Edits[0].Op)
	return s.changeOwnLayer(tx, entry, func(stored store.Layer, layer *annotation.Layer) (annotation.Change, error) {
		return applyUnlessInConflict(tx, stored, layer, sub)
	})
}

func (s *Service) revert(tx *store.Tx, entry *Entry, id string) error {
	old, err := tx.Entry(entry.Project, id)
	var working store.Layer
	if err == nil && old.Layer != 0 {
		working, err = tx.WorkingLayer(old.Document, entry.Author)
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && !mayRevert(old, entry.Author, working) {
		return refuse("you have made no edit with the id %q", id)
	} else if err != nil {
		return err
	}
	entry.Action, entry.Reverts, entry.Document = "revert", id, old.Document
	if old.Layer == 0 {
		return s.revertLinks(tx, entry, old.Change)
	}
	return s.changeOwnLayer(tx, entry, func(_ store.Layer, layer *annotation.Layer) (annotation.Change, error) {
		change, err := layer.Revert(old.Change)
		if err != nil {
			return change, refuse("%v", err)
		}
		return change, nil
	})
}

// logOwn logs a change that Referent made itself, if it changed anything.
func logOwn(tx *store.Tx, entry Entry) error {
	if entry.Change.Empty() {
		return nil
	}
	entry.ID, entry.Time = newID(), time.Now().Unix()
	return tx.Log(entry, nil)
}
