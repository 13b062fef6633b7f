package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"referent/internal/store"
)

// noteWork moves the states on for an edit at a desk. An edit of a finished
// document, such as one that waited offline, reopens it and is never refused.
func noteWork(tx *store.Tx, d *desk) error {
	if d.writes == store.Adjudicated {
		return nil
	}
	if err := d.unsettle(tx); err != nil {
		return err
	}
	return d.changeTasks(tx, d.task, func(a *Assignment) {
		if a.State == store.StateFinished {
			a.State = store.StateReopened
		} else if a.User == d.user.ID && a.State == store.StateToDo {
			a.State = store.StateStarted
		}
	})
}

// unsettle sends a document back to adjudication when an annotator's layer is new or changed.
func (d *desk) unsettle(tx *store.Tx) error {
	if d.writes != store.Annotator || d.document.State != store.StateAdjudicated {
		return nil
	}
	return tx.SetAdjudicated(d.document.ID, false)
}

// changeTasks changes an assignment, which it makes if there is none, and those
// of everyone who edits the same layer.
func (d *desk) changeTasks(tx *store.Tx, task Assignment, change func(*Assignment)) error {
	tasks := []Assignment{task}
	for _, other := range d.assignments {
		if d.document.Shared && other.User != task.User && !task.Practice && !other.Practice {
			tasks = append(tasks, other)
		}
	}
	for _, old := range tasks {
		a := old
		a.Document, a.State = d.document.ID, cmp.Or(a.State, store.StateToDo)
		a.Start = cmp.Or(a.Start, startOf(d.layers, d.layer))
		if change(&a); a != old {
			if err := tx.SaveAssignment(a); err != nil {
				return err
			}
		}
	}
	return nil
}

// Finish says that a user is done with a document. A practice task gets its score.
func (s *Service) Finish(ctx context.Context, user User, document int64) error {
	var d *desk
	s.editing.Lock()
	defer s.editing.Unlock()
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{Document: document}); err != nil {
			return err
		}
		if d.writes == "" {
			return forbid("%s", d.closed)
		}
		// Having found nothing to change is an annotation too.
		if d.layer.Kind != d.writes {
			if d.layer, err = tx.Fork(d.layer, d.writes, d.owner()); err != nil {
				return err
			}
			if err := cmp.Or(s.follow(tx, d.document, &Entry{}), d.unsettle(tx)); err != nil {
				return err
			}
		}
		score := d.task.Score
		if d.task.Practice && score == nil {
			doc, sources, err := s.loadSources(tx, d.document, store.Layers{d.layer, d.layers.Find(store.Adjudicated, 0)})
			if err != nil {
				return err
			}
			scores, err := scoreAgainst(doc, sources[0], sources[1])
			if err != nil {
				return err
			}
			score = &scores.CoNLL
		}
		return d.changeTasks(tx, d.task, func(a *Assignment) {
			if a.State != store.StateFinished {
				a.State, a.FinishedAt, a.Score = store.StateFinished, time.Now().Unix(), score
			}
		})
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Reassigned)
	}
	return err
}

// Reopen puts a finished document back in the queue of owner, who is the user
// unless that is a lead or an adjudicator.
func (s *Service) Reopen(ctx context.Context, user User, document, owner int64) error {
	var d *desk
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{Document: document}); err != nil {
			return err
		}
		if owner != user.ID && !d.access.Role.AtLeast(Adjudicator) {
			return forbid("you can reopen only your own documents")
		}
		task := d.assignments.Of(owner)
		if task.State != store.StateFinished {
			return nil
		}
		return d.changeTasks(tx, task, func(a *Assignment) {
			if a.State == store.StateFinished {
				a.State = store.StateReopened
			}
		})
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Reassigned)
	}
	return err
}

// Task is a document in someone's queue, with the counts of their own layer.
type Task struct {
	Document   Document   `json:"document"`
	Assignment Assignment `json:"assignment"`
}

// Queue is what waits for a user in one project.
type Queue struct {
	Tasks        []Task     `json:"tasks" doc:"Practice first, then what is begun, then the rest; the finished ones last."`
	ToAdjudicate []Document `json:"toAdjudicate" doc:"For leads and adjudicators: documents whose annotators have all finished, or whose adjudication has begun."`
}

// Queue lists what waits for a user in a project.
func (s *Service) Queue(ctx context.Context, user User, project int64) (Queue, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Queue, error) {
		queue := Queue{ToAdjudicate: []Document{}}
		access, accessErr := accessTo(tx, user, project)
		assignments, err := tx.UserAssignments(project, user.ID)
		if err := cmp.Or(accessErr, err); err != nil {
			return queue, err
		}
		if queue.Tasks, err = mapAll(assignments, func(a Assignment) (Task, error) {
			d, err := tx.Document(a.Document)
			if err == nil {
				d, err = asWorkedOn(tx, user, d)
			}
			return Task{d, a}, err
		}); err != nil {
			return queue, err
		}
		slices.SortStableFunc(queue.Tasks, func(a, b Task) int { return cmp.Compare(urgency(b.Assignment), urgency(a.Assignment)) })
		if access.Role.AtLeast(Adjudicator) {
			queue.ToAdjudicate, err = tx.DocumentsToAdjudicate(project)
		}
		return queue, err
	})
}

func urgency(a Assignment) int {
	if a.Practice && a.State != store.StateFinished {
		return 4
	}
	return slices.Index([]State{store.StateFinished, store.StateToDo, store.StateStarted, store.StateReopened}, a.State)
}

// asWorkedOn gives a document the counts of a user's own layer.
func asWorkedOn(tx *store.Tx, user User, d Document) (Document, error) {
	layers, layersErr := tx.Layers(d.ID)
	assignments, err := tx.Assignments(d.ID)
	l := layers.Working(assignments.Of(user.ID))
	d.Mentions, d.Open, d.Entities, d.CurrentLayer, d.CurrentKind, d.CurrentOwner = l.Mentions, l.Open, l.Entities, l.ID, l.Kind, l.Owner
	return d, cmp.Or(layersErr, err)
}
