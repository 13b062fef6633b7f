package project

import (
	"context"
	"errors"
	"slices"
	"time"

	"referent/annotation"
	"referent/internal/store"
)

// Submission is one action of a user, and one step of undo. It holds just one
// of the fields from Edits on.
type Submission struct {
	ID       string    `json:"id" minLength:"1" maxLength:"64" doc:"Made by the client. Sending it again changes nothing, and gets the same answer."`
	Client   string    `json:"client,omitempty" maxLength:"64" doc:"The window or program. Its edits never conflict with each other."`
	Document int64     `json:"document,omitempty" doc:"Needed for edits and decisions."`
	Layer    LayerName `json:"layer,omitempty" enum:"adjudicated" doc:"When absent, your own."`
	Revision int64     `json:"revision,omitempty" doc:"The revision of the layer that the edits were made against."`

	Edits       []annotation.Edit `json:"edits,omitempty" doc:"Changes to the user's layer, made all or none."`
	Answers     []Answer          `json:"answers,omitempty" doc:"To the questions of the adjudicated layer, taken all or none."`
	Decision    *Decision         `json:"decision,omitempty"`
	Description *Description      `json:"description,omitempty"`
	Regrouping  *Regrouping       `json:"regrouping,omitempty"`
	Merger      *Merger           `json:"merger,omitempty"`
	Review      *Review           `json:"review,omitempty"`
	Revert      string            `json:"revert,omitempty" doc:"The id of a submission to take back."`
	Restore     *int64            `json:"restore,omitempty" doc:"A revision to return the whole layer to."`
}

// errUnchanged rolls back a submission that turns out to do nothing.
var errUnchanged = errors.New("nothing changed")

// Submit checks, stores and announces an action. When it returns without an
// error, the action is on disk. An action that changes nothing is not logged.
func (s *Service) Submit(ctx context.Context, user User, project int64, sub Submission) (Entry, error) {
	if sub.ID == "" {
		return Entry{}, refuse("a submission needs an id")
	}
	entry := Entry{ID: sub.ID, Project: project, Document: sub.Document, Author: user.ID, Client: sub.Client, Time: time.Now().Unix()}
	repeated := false
	var d *desk
	err := s.commitWithOthers(ctx, func(tx *store.Tx) error {
		earlier, err := tx.Entry(project, sub.ID)
		if repeated, err = exists(err); err != nil {
			return err
		} else if repeated && earlier.Author != user.ID {
			return refuse("the id %q belongs to another edit", sub.ID)
		} else if repeated {
			entry = earlier
			return nil
		}
		if d, err = s.perform(tx, user, &entry, sub); err != nil {
			return err
		}
		if entry.Change.Empty() && !entry.Blind {
			return errUnchanged
		}
		return tx.Log(entry, sub)
	}, func() {
		if !repeated {
			s.hub.publishEntry(entry, d)
		}
	})
	switch {
	case errors.Is(err, errUnchanged):
		entry.Revision = 0
		return entry, nil
	case err != nil:
		return Entry{}, err
	}
	return withoutAnchors(entry), nil
}

// perform returns the desk at which the submission was made, if it was at one.
func (s *Service) perform(tx *store.Tx, user User, entry *Entry, sub Submission) (*desk, error) {
	given := 0
	for _, has := range []bool{
		len(sub.Edits) > 0, len(sub.Answers) > 0, sub.Decision != nil, sub.Description != nil,
		sub.Regrouping != nil, sub.Merger != nil, sub.Review != nil, sub.Revert != "", sub.Restore != nil,
	} {
		if has {
			given++
		}
	}
	switch {
	case given != 1:
		return nil, refuse("a submission holds just one of edits, answers, a decision, a description, a regrouping, a merger, a review, a revert and a restore")
	case slices.ContainsFunc(sub.Edits, func(e annotation.Edit) bool { return e.Op == annotation.OpRule }):
		return nil, refuse("a ruling is made by answering its question")
	case sub.Description != nil:
		entry.Action, entry.Document = "describe-corpus-entity", 0
		return nil, describe(tx, entry, *sub.Description)
	case sub.Review != nil:
		entry.Action, entry.Document = "review", 0
		return nil, s.review(tx, user, entry, *sub.Review)
	case sub.Merger != nil:
		entry.Action, entry.Document = "merge-corpus-entities", 0
		return nil, s.mergeCorpusEntities(tx, entry, *sub.Merger)
	case sub.Regrouping != nil:
		entry.Action, entry.Document = "regroup", 0
		subjects, err := s.subjects(tx, user, entry.Project, *sub.Regrouping)
		if err != nil {
			return nil, err
		}
		return nil, s.regroup(tx, entry, *sub.Regrouping, subjects)
	case sub.Revert != "":
		return s.revert(tx, user, entry, sub)
	}
	d, err := deskIn(tx, user, entry.Project, At{sub.Document, sub.Layer})
	if err != nil {
		return nil, err
	}
	switch {
	case sub.Decision != nil:
		entry.Action = "decide"
		return d, s.decide(tx, d, entry, *sub.Decision)
	case sub.Restore != nil:
		entry.Action = "restore"
		return d, s.changeAt(tx, entry, d, func(layer *annotation.Layer) (annotation.Change, error) {
			return rewind(tx, d.layer, layer, *sub.Restore)
		})
	case len(sub.Answers) > 0:
		entry.Action = "answer"
		return d, s.changeAt(tx, entry, d, func(layer *annotation.Layer) (annotation.Change, error) {
			change, err := s.answer(tx, d, layer, sub.Answers)
			if err != nil {
				return change, err
			}
			return change, checkUnseen(tx, d.layer, sub, change, nil)
		})
	}
	entry.Action = string(sub.Edits[0].Op)
	return d, s.changeAt(tx, entry, d, func(layer *annotation.Layer) (annotation.Change, error) {
		change, err := layer.Apply(sub.Edits...)
		return change, checkUnseen(tx, d.layer, sub, change, err)
	})
}

func deskIn(tx *store.Tx, user User, project int64, at At) (*desk, error) {
	d, err := openDesk(tx, user, at)
	if err == nil && d.document.Project != project {
		return nil, ErrNotFound
	}
	return d, err
}

func (s *Service) revert(tx *store.Tx, user User, entry *Entry, sub Submission) (*desk, error) {
	old, err := tx.Entry(entry.Project, sub.Revert)
	var d *desk
	var working store.Layer
	if err == nil && old.Document != 0 {
		if d, err = openDesk(tx, user, At{old.Document, sub.Layer}); err == nil {
			working = d.layer
		}
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && !mayRevert(old, user.ID, working) {
		return nil, refuse("you have made no edit with the id %q", sub.Revert)
	} else if err != nil {
		return nil, err
	}
	entry.Action, entry.Reverts, entry.Document = "revert", sub.Revert, old.Document
	if old.Layer == 0 {
		if entry.Blind, err = reopenReview(tx, old); err != nil {
			return nil, err
		}
		return d, s.revertLinks(tx, entry, old.Change)
	}
	return d, s.changeAt(tx, entry, d, func(layer *annotation.Layer) (annotation.Change, error) {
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
