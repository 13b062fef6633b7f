package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"referent/internal/store"
)

// series is one action that takes several submissions, in one transaction. They
// are logged as ID.1, ID.2 and so on.
type series struct {
	*Service
	tx      *store.Tx
	user    User
	project int64
	id      string
	entries []Entry
	desks   []*desk
}

// submitSeries returns the ids of the steps that changed something. With an id
// that it has had before, it returns the same and changes nothing.
func (s *Service) submitSeries(ctx context.Context, user User, project int64, id string, plan func(*series) error) (steps []string, err error) {
	r := &series{Service: s, user: user, project: project, id: id}
	s.editing.Lock()
	defer s.editing.Unlock()
	err = s.writeLayers(ctx, func(tx *store.Tx) error {
		r.tx = tx
		if steps, err = r.stepsOf(id); err != nil || len(steps) > 0 {
			return err
		}
		return plan(r)
	})
	if err != nil {
		return nil, err
	}
	for i, entry := range r.entries {
		s.hub.publishEntry(entry, r.desks[i])
		steps = append(steps, entry.ID)
	}
	return steps, nil
}

func stepID(series string, before int) string { return fmt.Sprint(series, ".", before+1) }

// stepsOf lists the steps of one of the user's series.
func (r *series) stepsOf(id string) ([]string, error) {
	steps := []string{}
	for {
		entry, err := r.tx.Entry(r.project, stepID(id, len(steps)))
		if found, err := exists(err); !found {
			return steps, err
		} else if entry.Author != r.user.ID {
			return nil, refuse("the id %q belongs to another edit", id)
		}
		steps = append(steps, entry.ID)
	}
}

func (r *series) submit(sub Submission) error {
	sub.ID = stepID(r.id, len(r.entries))
	entry := Entry{ID: sub.ID, Project: r.project, Document: sub.Document, Author: r.user.ID, Time: time.Now().Unix()}
	d, err := r.perform(r.tx, r.user, &entry, sub)
	if err != nil || entry.Change.Empty() {
		return err
	}
	r.entries, r.desks = append(r.entries, entry), append(r.desks, d)
	return r.tx.Log(entry, sub)
}

// revert takes back the steps of a series, but for those that later work has overtaken.
func (r *series) revert(id string) error {
	steps, err := r.stepsOf(id)
	if err != nil {
		return err
	}
	var refused error
	for _, step := range slices.Backward(steps) {
		err := r.submit(Submission{Revert: step})
		if _, isRefusal := errors.AsType[*Refusal](err); isRefusal {
			refused = err
		} else if err != nil {
			return err
		}
	}
	if len(r.entries) == 0 {
		return cmp.Or(refused, refuse("you have saved nothing with the id %q", id))
	}
	return nil
}
