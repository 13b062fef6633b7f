package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// Happening is one step in the history of a layer.
type Happening struct {
	ID       string `json:"id"`
	Revision int64  `json:"revision" doc:"The layer's after the step; 0 for a cross-document decision."`
	Action   string `json:"action"`
	Time     int64  `json:"time" doc:"Seconds since 1970."`
	Author   string `json:"author,omitempty" doc:"Absent for Referent itself."`

	Mentions  int                  `json:"mentions" doc:"How many mentions it was about."`
	Mention   annotation.MentionID `json:"mention,omitempty" doc:"One of them, a name if there is one."`
	Values    annotation.Values    `json:"values,omitzero" doc:"What it set."`
	Readings  []annotation.Reading `json:"readings,omitempty"`
	Span      annotation.Span      `json:"span,omitempty" doc:"That mention's."`
	Entity    annotation.EntityID  `json:"entity,omitempty" doc:"The entity that it described, or put them in."`
	NewEntity bool                 `json:"newEntity,omitempty"`
	Rulings   []annotation.Ruling  `json:"rulings,omitempty" doc:"The answers that it gave, the first ten."`
	Relations int                  `json:"relations,omitempty" doc:"How many relations it changed."`
	Relation  *annotation.Relation `json:"relation,omitempty" doc:"The first of them."`

	Reverted   bool `json:"reverted,omitempty"`
	Revertible bool `json:"revertible,omitempty" doc:"Whether you can revert it."`
}

// Timeline lists who did what to a layer, the newest first.
func (s *Service) Timeline(ctx context.Context, user User, at At, page Page) ([]Happening, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Happening, error) {
		d, err := openDesk(tx, user, at)
		if err != nil || d.borrowed() {
			return []Happening{}, err
		}
		steps, stepsErr := tx.Timeline(d.layer, page)
		reverts, err := tx.Reverts(at.Document)
		// A revert counts unless it has been reverted itself, which comes later.
		reverted := map[string]bool{}
		for _, pair := range slices.Backward(reverts) {
			reverted[pair[1]] = reverted[pair[1]] || !reverted[pair[0]]
		}
		happenings := make([]Happening, len(steps))
		for i, step := range steps {
			if step.Layer == 0 && step.Author != user.ID && !d.access.SeesAll {
				step.Edit = annotation.Edit{} // Links are the team's, but this names an entity of its author's layer.
			}
			happenings[i] = summarise(step)
			happenings[i].Reverted = reverted[step.ID]
			happenings[i].Revertible = d.writes != "" && !reverted[step.ID] && mayRevert(step.Entry, user.ID, d.layer)
		}
		return happenings, cmp.Or(stepsErr, err)
	})
}

// mayRevert allows people's entries in the working layer, and one's own on links.
func mayRevert(entry Entry, user int64, working store.Layer) bool {
	if entry.Layer == 0 {
		return entry.Author == user
	}
	return entry.Author != 0 && entry.Layer == working.ID
}

func summarise(step store.Step) Happening {
	h := Happening{
		ID: step.ID, Revision: step.Revision, Action: step.Action, Time: step.Time, Author: step.AuthorName,
		Entity: cmp.Or(step.Edit.Into, step.Edit.Entity), Values: step.Edit.Values, Readings: step.Edit.Readings,
	}
	named := map[annotation.MentionID]bool{}
	for _, id := range step.Edit.Mentions {
		named[id] = true
	}
	var shown *annotation.Mention
	for _, delta := range step.Change.Mentions {
		m := delta.Record()
		// Other mentions had only their pointers repaired.
		if len(named) > 0 && !named[m.ID] || step.Edit.Op == annotation.OpMerge && cmp.Or(delta.Before, m).Entity != step.Edit.Entity {
			continue
		}
		if h.Mentions++; shown == nil || shown.Level != annotation.Name && m.Level != annotation.Pronoun {
			shown = m
			h.Mention, h.Span, h.Entity = m.ID, m.Span, cmp.Or(m.Entity, h.Entity)
		}
	}
	for _, delta := range step.Change.Rulings {
		if delta.After != nil && len(h.Rulings) < 10 {
			h.Rulings = append(h.Rulings, *delta.After)
		}
	}
	if h.Relations = len(step.Change.Relations); h.Relations > 0 {
		h.Relation = step.Change.Relations[0].Record()
	}
	h.NewEntity = slices.ContainsFunc(step.Change.Entities, func(d annotation.Delta[annotation.Entity]) bool { return d.Before == nil })
	return h
}

// PastLayer returns a layer as it was at a revision.
func (s *Service) PastLayer(ctx context.Context, user User, at At, revision int64) (WorkingLayer, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (WorkingLayer, error) {
		d, err := openDesk(tx, user, at)
		if err != nil {
			return WorkingLayer{}, err
		}
		if d.borrowed() {
			return WorkingLayer{}, forbid("you can see the adjudicated layer only as it is now")
		}
		p, projectErr := tx.Project(d.document.Project)
		layer, err := tx.LoadLayer(d.document, d.layer.ID)
		if err := cmp.Or(projectErr, err); err != nil {
			return WorkingLayer{}, err
		}
		_, err = rewind(tx, d.layer, layer, revision)
		return WorkingLayer{Contents: layer.Contents(), LayerState: LayerState{revision, p.Scheme, []Entry{}, d.describe()}}, err
	})
}

func rewind(tx *store.Tx, stored store.Layer, layer *annotation.Layer, revision int64) (annotation.Change, error) {
	if revision < 0 || revision > stored.Revision {
		return annotation.Change{}, refuse("this layer has revisions 0 to %d, and none numbered %d", stored.Revision, revision)
	}
	changes, err := tx.ChangesSince(stored, revision)
	if err != nil {
		return annotation.Change{}, err
	}
	return layer.Rewind(changes)
}
