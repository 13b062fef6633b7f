package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/demo"
	"referent/internal/format/catalog"
	"referent/internal/language"
	"referent/internal/store"
)

// AddDemo makes the project "Demo", pre-linked, unless it has documents already.
func (s *Service) AddDemo(ctx context.Context) error {
	p, err := s.EnsureProject(ctx, "Demo")
	if err != nil {
		return err
	}
	if started, err := store.Get(ctx, s.store, func(tx *store.Tx) (bool, error) { return tx.HasDocuments(p.ID) }); started || err != nil {
		return err
	}
	if err := s.SetLanguage(ctx, p.ID, language.English); err != nil {
		return err
	}
	items, itemsErr := demo.Items()
	disputes, disputesErr := demo.Disputes()
	labellers, err := mapAll(demo.Labellers, func(name string) (User, error) { return s.addStandIn(ctx, p.ID, name) })
	if err := cmp.Or(itemsErr, disputesErr, err); err != nil {
		return err
	}
	for _, item := range items {
		if _, _, err := s.importItem(ctx, p.ID, item); err != nil {
			return err
		}
	}
	for _, dispute := range disputes {
		if err := s.addDispute(ctx, p.ID, dispute, labellers); err != nil {
			return err
		}
	}
	_, err = s.Prelink(ctx, p.ID, Prelinking{Method: LearnedMethod}, func(int, int) {})
	return err
}

func (s *Service) addStandIn(ctx context.Context, project int64, name string) (user User, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user = User{StandIn: true, Name: catalog.UniqueName(name, func(name string) bool {
			_, err := tx.UserNamed(name)
			return err == nil
		})}
		if user.ID, err = tx.AddUser(user); err != nil {
			return err
		}
		return tx.SetRole(project, user.ID, Annotator)
	})
	return user, err
}

// addDispute does what a team would: assign, annotate, finish and adjudicate.
func (s *Service) addDispute(ctx context.Context, project int64, dispute demo.Dispute, labellers []User) error {
	name, _, err := s.importItem(ctx, project, dispute.Item)
	if err != nil {
		return err
	}
	d, err := store.Get(ctx, s.store, func(tx *store.Tx) (Document, error) { return tx.DocumentNamed(project, name) })
	if err != nil {
		return err
	}
	for i, user := range labellers {
		if _, err := s.Assign(ctx, project, Assigning{Documents: []int64{d.ID}, Users: []int64{user.ID}, Start: store.FromBlank}); err != nil {
			return err
		}
		if _, err := s.Submit(ctx, user, project, Submission{ID: newID(), Document: d.ID, Edits: additions(dispute.Layers[i])}); err != nil {
			return err
		}
		if err := s.Finish(ctx, user, d.ID); err != nil {
			return err
		}
	}
	if !dispute.Settled {
		return nil
	}
	adjudicator := labellers[0]
	adjudicator.Admin = true
	return s.sideWith(ctx, adjudicator, d)
}

// additions are the edits that make a layer from nothing.
func additions(layer *annotation.Layer) (edits []annotation.Edit) {
	for _, m := range layer.Mentions() {
		edit := annotation.Edit{Op: annotation.OpAdd, Mention: m}
		if entity := layer.Entity(m.Entity); entity != nil {
			edit.Values.Type = &entity.Type
		}
		edits = append(edits, edit)
	}
	return edits
}

// sideWith adjudicates a document as the adjudicator's own layer has it.
func (s *Service) sideWith(ctx context.Context, adjudicator User, d Document) error {
	if err := s.Adjudicate(ctx, adjudicator, d.ID, nil); err != nil {
		return err
	}
	adjudication, err := s.Adjudication(ctx, adjudicator, d.ID)
	if err != nil {
		return err
	}
	answers := Submission{ID: newID(), Document: d.ID, Layer: Adjudicated}
	for _, q := range adjudication.Questions {
		for _, o := range q.Options {
			if slices.Contains(o.From, adjudicator.Name) {
				answers.Answers = append(answers.Answers, Answer{Question: q.ID, Option: o.ID})
			}
		}
	}
	if _, err := s.Submit(ctx, adjudicator, d.Project, answers); err != nil {
		return err
	}
	return s.FinishAdjudication(ctx, adjudicator, d.ID)
}
