package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

// These come out of the store as they are.
type (
	// Assignment is one person's work on one document.
	Assignment = store.Assignment
	// State is how far an assignment or a document has come.
	State = store.State
	// Start is what an annotator finds in a document when they begin.
	Start = store.Start
)

// Assigning gives documents to members of a project.
type Assigning struct {
	Documents []int64  `json:"documents,omitempty" doc:"When absent, all that nobody has and that are not adjudicated."`
	Users     []int64  `json:"users" minItems:"1"`
	Sharing   *Sharing `json:"sharing,omitempty" doc:"When absent, each user gets each document."`
	Start     Start    `json:"start,omitempty" enum:"suggestions,imported,blank" doc:"What they start from; suggestions by default."`
	Practice  bool     `json:"practice,omitempty" doc:"As practice tasks, which must be adjudicated documents."`
}

// Assigned counts what an Assigning added.
type Assigned struct {
	Documents   int `json:"documents"`
	Assignments int `json:"assignments"`
}

// Assign makes all the assignments or none.
func (s *Service) Assign(ctx context.Context, project int64, plan Assigning) (result Assigned, err error) {
	plan.Start, plan.Users = cmp.Or(plan.Start, store.FromSuggestions), slices.Compact(slices.Sorted(slices.Values(plan.Users)))
	var changed []Document
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		p, projectErr := tx.Project(project)
		team, teamErr := tx.Team(project)
		all, documentsErr := tx.Documents(project, "", Page{})
		existing, err := tx.ProjectAssignments(project)
		if err := cmp.Or(projectErr, teamErr, documentsErr, err, plan.check(p, team)); err != nil {
			return err
		}
		documents, err := plan.pick(all, existing)
		if err != nil {
			return err
		}
		for i, users := range plan.distribute(documents, workloads(all, existing)) {
			before := result.Assignments
			for _, user := range users {
				added, err := s.assign(tx, documents[i], existing[documents[i].ID].Of(user), plan)
				if err != nil {
					return err
				} else if added {
					result.Assignments++
				}
			}
			if result.Assignments > before {
				changed = append(changed, documents[i])
			}
		}
		return nil
	})
	if err != nil {
		return Assigned{}, err
	}
	result.Documents = len(changed)
	for _, d := range changed {
		s.hub.reassigned(d, plan.Users...)
	}
	return result, nil
}

func (plan Assigning) check(p Project, team []Member) error {
	for _, user := range plan.Users {
		if !slices.ContainsFunc(team, func(m Member) bool { return m.ID == user }) {
			return refuse("the account %d is not in this project's team", user)
		}
	}
	switch sharing := plan.Sharing; {
	case len(plan.Users) == 0:
		return refuse("choose at least one person")
	case !slices.Contains([]Start{store.FromSuggestions, store.FromImported, store.FromBlank}, plan.Start):
		return refuse("annotators start from suggestions, imported or blank, and not from %q", plan.Start)
	case plan.Practice && len(plan.Documents) == 0:
		return refuse("choose the adjudicated documents to practise on")
	case p.Shared && !plan.Practice && plan.Start != store.FromSuggestions:
		return refuse("in a shared project everyone edits one layer, so all start from what is there, with suggestions")
	case sharing == nil:
		return nil
	case sharing.Overlap < 0 || sharing.Overlap > 100:
		return refuse("the overlap is a share of the documents, from 0 to 100 percent")
	case sharing.Overlap > 0 && len(plan.Users) < 2:
		return refuse("an overlap needs at least two people")
	case sharing.Overlap > 0 && (sharing.Copies < 2 || sharing.Copies > len(plan.Users)):
		return refuse("an overlapping document goes to between 2 and %d of the chosen people", len(plan.Users))
	}
	return nil
}

// pick returns the documents to assign, in the order of their names.
func (plan Assigning) pick(all []Document, existing map[int64]store.Assignments) ([]Document, error) {
	named := map[int64]bool{}
	for _, id := range plan.Documents {
		named[id] = true
	}
	documents := slices.DeleteFunc(slices.Clone(all), func(d Document) bool {
		if len(named) > 0 {
			return !named[d.ID]
		}
		return d.State == store.StateAdjudicated || slices.ContainsFunc(existing[d.ID], func(a Assignment) bool { return !a.Practice })
	})
	switch {
	case len(documents) < len(named):
		return nil, refuse("some of those documents are not in this project")
	case len(documents) == 0:
		return nil, refuse("every document is assigned or adjudicated already")
	}
	return documents, nil
}

// workloads counts the tokens that each user has yet to finish.
func workloads(documents []Document, assignments map[int64]store.Assignments) map[int64]int {
	tokens := map[int64]int{}
	for _, d := range documents {
		for _, a := range assignments[d.ID] {
			if a.State != store.StateFinished {
				tokens[a.User] += d.Tokens
			}
		}
	}
	return tokens
}

// assign reports whether it changed anything. Someone who has begun keeps their layer.
func (s *Service) assign(tx *store.Tx, d Document, old Assignment, plan Assigning) (bool, error) {
	layers, layersErr := tx.Layers(d.ID)
	user, err := tx.User(old.User)
	if err := cmp.Or(layersErr, err); err != nil {
		return false, err
	}
	a := old
	a.Document, a.Given, a.Practice, a.State = d.ID, true, plan.Practice, cmp.Or(old.State, store.StateToDo)
	switch {
	case plan.Practice && d.State != store.StateAdjudicated:
		return false, refuse("the document %s is not adjudicated, so it has no answers to practise against", d.Name)
	case plan.Practice && layers.Find(store.Annotator, user.ID).ID != 0:
		return false, refuse("it is no practice for %s, who has annotated %s", user.Name, d.Name)
	case old.State != "" && old.State != store.StateToDo && old.Practice != plan.Practice:
		return false, refuse("the document %s is begun as another kind of task; take it from %s first", d.Name, user.Name)
	}
	if layers.Working(a).Owner == user.ID {
		a.Start, a.State = cmp.Or(old.Start, startOf(layers, layers.Working(a))), cmp.Or(old.State, store.StateStarted)
	} else {
		a.Start = plan.Start
	}
	if a == old {
		return false, nil
	}
	if a.Start == store.FromBlank && layers.Find(store.Blank, 0).ID == 0 {
		id, err := tx.AddLayer(d.ID, store.Blank, annotation.Contents{})
		if err != nil {
			return false, err
		}
		layers = append(layers, store.Layer{ID: id, Document: d.ID, Kind: store.Blank})
	}
	working := layers.Working(a)
	if a.Practice && a.State == store.StateToDo {
		if err := s.checkPractice(tx, d, working, layers.Find(store.Adjudicated, 0)); err != nil {
			return false, err
		}
	}
	// Most assignments leave the search index as it is, and a large project would keep it busy.
	if working != layers.Working(old) {
		err = tx.MarkDocumentChanged(d.ID)
	}
	return true, cmp.Or(err, tx.SaveAssignment(a))
}

// checkPractice catches imported gold annotation that was adjudicated as it stood.
func (s *Service) checkPractice(tx *store.Tx, d Document, start, answers store.Layer) error {
	comparison, err := s.compare(tx, d, store.Layers{start, answers})
	switch {
	case err != nil || len(comparison.Questions) > 0:
		return err
	case answers.Mentions == 0:
		return refuse("%s has no mentions to practise on", d.Name)
	default:
		return refuse("in %s they would start from the answers; start them from the bare text", d.Name)
	}
}

// startOf says what a layer that exists was started from.
func startOf(layers store.Layers, l store.Layer) Start {
	if layers.WithID(l.Parent).Kind == store.Blank {
		return store.FromBlank
	}
	return store.FromSuggestions
}

// Unassign takes a document off someone's queue. What they annotated stays.
func (s *Service) Unassign(ctx context.Context, document, user int64) error {
	var d Document
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = tx.Document(document); err != nil {
			return err
		}
		return unassign(tx, document, user)
	})
	if err == nil {
		s.hub.reassigned(d, user)
	}
	return err
}

func unassign(tx *store.Tx, document, user int64) error {
	return cmp.Or(tx.RemoveAssignment(document, user), tx.MarkDocumentChanged(document))
}

// Allotment is a document with who has it.
type Allotment struct {
	Document    Document     `json:"document"`
	Assignments []Assignment `json:"assignments"`
}

// AllotmentFilter picks documents by who has them.
type AllotmentFilter = store.AllotmentFilter

// Allotments lists a project's documents by name, with their assignments.
func (s *Service) Allotments(ctx context.Context, project int64, filter AllotmentFilter, page Page) ([]Allotment, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Allotment, error) {
		documents, err := tx.AllottedDocuments(project, filter, page)
		if err != nil {
			return nil, err
		}
		return mapAll(documents, func(d Document) (Allotment, error) {
			assignments, err := tx.Assignments(d.ID)
			return Allotment{d, assignments}, err
		})
	})
}

// CountUnassigned counts the documents that are left to give out.
func (s *Service) CountUnassigned(ctx context.Context, project int64) (int, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (int, error) { return tx.CountUnassigned(project) })
}
