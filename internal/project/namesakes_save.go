package project

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/people"
	"referent/internal/store"
	"referent/internal/words"
)

// WhoIsWho says which documents mean which bearer of a name, or takes that back.
type WhoIsWho struct {
	ID     string   `json:"id" minLength:"1" maxLength:"48" doc:"Made by the client. Sending it again changes nothing."`
	Name   string   `json:"name,omitempty" maxLength:"200"`
	Groups []Bearer `json:"groups,omitempty"`
	Out    []int64  `json:"out,omitempty" doc:"Documents to take out of the corpus entities that they are confirmed in."`
	Revert string   `json:"revert,omitempty" doc:"In place of the rest: the id of an earlier request to take back."`
}

// Bearer is the documents that mean one bearer of a name.
type Bearer struct {
	Documents []int64                   `json:"documents" minItems:"1"`
	Into      annotation.CorpusEntityID `json:"into,omitempty" doc:"When absent, a new corpus entity."`
	Label     string                    `json:"label,omitempty" doc:"When absent, the corpus entity's own, or the name as a document has it."`
}

// SaveWhoIsWho makes corpus entities of groups, all or none. It marks the name
// in the documents that have no mention of it. It returns the ids of its steps,
// which are ordinary submissions.
func (s *Service) SaveWhoIsWho(ctx context.Context, user User, project int64, w WhoIsWho) ([]string, error) {
	if w.Revert != "" && len(w.Groups)+len(w.Out) > 0 {
		return nil, refuse("a revert holds no groups")
	} else if w.Revert != "" {
		return s.submitSeries(ctx, user, project, w.ID, func(steps *series) error { return steps.revert(w.Revert) })
	}
	name, err := people.ParseName(w.Name)
	if err = cmp.Or(err, w.check()); err != nil {
		return nil, refuse("%v", err)
	}
	return s.submitSeries(ctx, user, project, w.ID, func(steps *series) error {
		if err := steps.takeOut(name, w.Out); err != nil {
			return err
		}
		groups, err := mapAll(w.Groups, func(b Bearer) (Group, error) { return steps.groupOf(name, b) })
		if err != nil || len(groups) == 0 {
			return err
		}
		return steps.submit(Submission{Regrouping: &Regrouping{Groups: groups}})
	})
}

func (w WhoIsWho) check() error {
	documents := slices.Clone(w.Out)
	for _, group := range w.Groups {
		documents = append(documents, group.Documents...)
	}
	if len(documents) > people.MaxPages {
		return refuse("up to %s can be saved at once", words.Count(people.MaxPages, "document"))
	}
	slices.Sort(documents)
	for i := 1; i < len(documents); i++ {
		if documents[i] == documents[i-1] {
			return refuse("document %d is named twice", documents[i])
		}
	}
	return nil
}

func (r *series) takeOut(name people.Name, documents []int64) error {
	leaving := map[annotation.CorpusEntityID][]EntityRef{}
	for _, document := range documents {
		if n, err := r.naming(r.tx, r.user, r.project, document, name); err != nil {
			return err
		} else if n.Confirmed != "" {
			leaving[n.Confirmed] = append(leaving[n.Confirmed], EntityRef{document, n.Entity})
		}
	}
	for _, from := range slices.Sorted(maps.Keys(leaving)) {
		if err := r.submit(Submission{Regrouping: &Regrouping{From: from, Out: leaving[from]}}); err != nil {
			return err
		}
	}
	return nil
}

// groupOf makes the edits that must come before a group can be saved.
func (r *series) groupOf(name people.Name, b Bearer) (Group, error) {
	group := Group{Into: b.Into, Label: b.Label}
	for _, document := range b.Documents {
		n, err := r.naming(r.tx, r.user, r.project, document, name)
		if err == nil && n.Entity == "" {
			n.Entity, err = r.mark(n)
		}
		if err != nil {
			return group, err
		}
		group.Entities = append(group.Entities, EntityRef{document, n.Entity})
	}
	if b.Into == "" || b.Label == "" {
		return group, nil
	}
	entity, err := r.tx.CorpusEntity(r.project, b.Into)
	if err != nil || entity.Label == b.Label {
		return group, err
	}
	return group, r.submit(Submission{Description: &Description{CorpusEntity: b.Into, Label: b.Label, Text: entity.Description}})
}

// mark makes a person of the one place that the user was shown.
func (r *series) mark(n Naming) (annotation.EntityID, error) {
	if n.Closed != "" {
		return "", forbid("%s cannot be saved: %s", n.DocumentName, n.Closed)
	}
	person, err := personType(r.tx, r.project)
	if err != nil {
		return "", err
	}
	m := &annotation.Mention{
		ID: annotation.MentionID("m" + newID()), Span: n.span, Level: annotation.Name, Entity: annotation.EntityID("e" + newID()),
	}
	add := annotation.Edit{Op: annotation.OpAdd, Mention: m, Values: annotation.Values{Type: &person}}
	return m.Entity, r.submit(Submission{Document: n.Document, Revision: n.revision, Edits: []annotation.Edit{add}})
}

func personType(tx *store.Tx, project int64) (string, error) {
	p, err := tx.Project(project)
	if err != nil || p.Scheme == nil {
		return "", err
	}
	return p.Scheme.Translate("person"), nil
}
