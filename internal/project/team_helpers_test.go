package project

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/store"
)

// member makes an ordinary account with a role in the project.
func (f *fixture) member(name string, role Role) *fixture {
	check(f.AddUser(f.Context(), name))
	check(f.SetRole(f.Context(), f.project, name, role))
	return f.as(read(f, func(tx *store.Tx) (User, error) { return tx.UserNamed(name) }))
}

func (f fixture) inSharedProject() *fixture {
	f.project = must(f.CreateProject(f.Context(), f.user, NewProject{Name: unique("shared "), Shared: true})).ID
	return &f
}

func (f *fixture) tryAssigning(plan Assigning, to ...*fixture) (Assigned, error) {
	for _, person := range to {
		plan.Users = append(plan.Users, person.user.ID)
	}
	return f.Assign(f.Context(), f.project, plan)
}

func (f *fixture) give(document int64, start Start, to ...*fixture) Assigned {
	return must(f.tryAssigning(Assigning{Documents: []int64{document}, Start: start}, to...))
}

func (f *fixture) finish(document int64) { check(f.Finish(f.Context(), f.user, document)) }

func (f *fixture) desk(document int64, layer LayerName) Desk {
	return must(f.Desk(f.Context(), f.user, At{document, layer}))
}

// states gives a document's state, and then each assignment's by name.
func (f *fixture) states(document int64) string {
	states := []string{string(must(f.Document(f.Context(), document)).State)}
	for _, a := range read(f, func(tx *store.Tx) (store.Assignments, error) { return tx.Assignments(document) }) {
		states = append(states, a.UserName+":"+string(a.State))
	}
	return strings.Join(states, " ")
}

// window listens to a layer. Each call of its result lists the kinds of event
// since the last, and "closed" once it has been ended.
func (f *fixture) window(document int64, layer LayerName) func() string {
	events, stop, err := f.Listen(f.Context(), f.user, At{document, layer})
	check(err)
	f.Cleanup(stop)
	return func() string {
		var kinds []string
		for {
			select {
			case event, open := <-events:
				if !open {
					return strings.Join(append(kinds, "closed"), " ")
				}
				kinds = append(kinds, string(event.Kind))
			default:
				return strings.Join(kinds, " ")
			}
		}
	}
}

// grouping spells the chains of a stored layer without its ids: a letter for each
// mention, the same within an entity, and "?" after an ambiguous one.
func (f *fixture) grouping(document int64, name LayerName) (letters string) {
	d, id := must(f.Document(f.Context(), document)), f.desk(document, name).Layer.ID
	var entities []annotation.EntityID
	for _, m := range read(f, func(tx *store.Tx) (*annotation.Layer, error) { return tx.LoadLayer(d, id) }).Mentions() {
		if !slices.Contains(entities, m.Entity) {
			entities = append(entities, m.Entity)
		}
		if letters += string(rune('a' + slices.Index(entities, m.Entity))); m.Ambiguous() {
			letters += "?"
		}
	}
	return letters
}

func rename(entity annotation.EntityID, name string) annotation.Edit {
	return annotation.Edit{Op: annotation.OpDescribeEntity, Entity: entity, Values: annotation.Values{Name: &name}}
}

func doubt(mentions ...annotation.MentionID) annotation.Edit {
	return annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: mentions, Values: annotation.Values{Doubtful: new(true)}}
}

// settle adjudicates a document with every answer from one layer.
func (f *fixture) settle(document int64, from string) {
	check(f.Adjudicate(f.Context(), f.user, document, nil))
	for _, q := range f.openQuestions(document) {
		must(f.choose(document, q, from))
	}
	check(f.FinishAdjudication(f.Context(), f.user, document))
}

func (f *fixture) openQuestions(document int64) []*Question {
	layer := f.desk(document, Adjudicated).Layer.ID
	rulings := read(f, func(tx *store.Tx) (annotation.Contents, error) { return tx.Contents(layer) }).Rulings
	return slices.DeleteFunc(slices.Clone(must(f.Adjudication(f.Context(), f.user, document)).Questions), func(q *Question) bool {
		return slices.ContainsFunc(rulings, func(r annotation.Ruling) bool { return r.ID == q.ID })
	})
}

// answering takes the option that a layer has, or else from as the option itself.
func answering(document int64, q *Question, from string) Submission {
	answer := Answer{Question: q.ID, Option: from}
	for _, option := range q.Options {
		if slices.Contains(option.From, from) {
			answer.Option = option.ID
		}
	}
	return Submission{Document: document, Layer: Adjudicated, Answers: []Answer{answer}}
}

func (f *fixture) choose(document int64, q *Question, from string) (Entry, error) {
	return f.try(answering(document, q, from))
}
