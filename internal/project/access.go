package project

import (
	"cmp"
	"context"
	"slices"

	"referent/internal/store"
)

// Role is what someone may do in a project.
type Role = store.Role

// The roles. Each may do all that the one before it may.
const (
	Annotator   = store.AnnotatorRole
	Adjudicator = store.AdjudicatorRole
	Lead        = store.LeadRole
)

// Roles lists the roles, the least first.
var Roles = store.Roles

// Access is what one user may do and see in one project.
type Access struct {
	Role Role `json:"role" enum:"annotator,adjudicator,lead"`
	// SeesAll is unset for an annotator from whom the others' layers are kept.
	SeesAll bool `json:"seesAll" doc:"Whether you see other people's layers."`
}

// only returns the user to whose work a view is limited, or 0 for no limit.
func (a Access) only(user User) int64 {
	if a.SeesAll {
		return 0
	}
	return user.ID
}

// during keeps the answers of a practice task from an annotator until they have
// a score, even where layers are shared.
func (a Access) during(task Assignment) Access {
	if a.Role == Annotator && task.Practice && task.Score == nil {
		a.SeesAll = false
	}
	return a
}

// withheld lists the documents of which a user sees less than of the project's others.
func (a Access) withheld(tx *store.Tx, user User, project int64) (documents []int64, err error) {
	if a.Role != Annotator || !a.SeesAll {
		return nil, nil
	}
	assignments, err := tx.UserAssignments(project, user.ID)
	for _, task := range assignments {
		if a.during(task) != a {
			documents = append(documents, task.Document)
		}
	}
	return documents, err
}

// accessTo hides from outsiders that a project exists. An administrator leads
// every project.
func accessTo(tx *store.Tx, user User, project int64) (Access, error) {
	standing, err := tx.Standing(project, user.ID)
	if user.Admin {
		standing.Role = Lead
	}
	if err == nil && standing.Role == "" {
		err = ErrNotFound
	}
	return Access{standing.Role, standing.Open || standing.Role.AtLeast(Adjudicator)}, err
}

// Scope names a project by its id, or by one of its documents or jobs.
type Scope struct{ Project, Document, Job int64 }

// Authorize returns a user's access to a project in which they have at least a
// role. Every route calls it. Methods that take a user then decide which layers
// that user gets.
func (s *Service) Authorize(ctx context.Context, user User, scope Scope, least Role) (Access, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Access, error) {
		project, err := scope.project(tx)
		if err != nil {
			return Access{}, err
		}
		if project == noProject && user.Admin {
			return Access{Lead, true}, nil
		}
		access, err := accessTo(tx, user, project)
		if err == nil && !access.Role.AtLeast(least) {
			err = forbid("that is for this project's %s", map[Role]string{Lead: "leads", Adjudicator: "leads and adjudicators"}[least])
		}
		return access, err
	})
}

func (scope Scope) project(tx *store.Tx) (int64, error) {
	switch {
	case scope.Project != 0:
		return scope.Project, nil
	case scope.Document != 0:
		d, err := tx.Document(scope.Document)
		return d.Project, err
	default:
		job, err := tx.Job(scope.Job)
		return job.Project, err
	}
}

// visibleLayer returns the layer by which a user searches and links a document:
// the current one, unless other people's are kept from them.
func visibleLayer(tx *store.Tx, access Access, user User, d Document) (int64, error) {
	if access.Role.AtLeast(Adjudicator) {
		return d.CurrentLayer, nil
	}
	assignments, err := tx.Assignments(d.ID)
	task := assignments.Of(user.ID)
	if err != nil || access.during(task).SeesAll {
		return d.CurrentLayer, err
	}
	layers, err := tx.Layers(d.ID)
	return layers.Working(task).ID, err
}

// keptFromSome reports whether a layer is people's work that some member of its
// project may not see.
func keptFromSome(tx *store.Tx, d Document, layer int64) (bool, error) {
	standing, standingErr := tx.Standing(d.Project, 0)
	team, teamErr := tx.Team(d.Project)
	layers, err := tx.Layers(d.ID)
	kind := layers.WithID(layer).Kind
	return !standing.Open && kind != store.Imported && kind != store.Resolver &&
		slices.ContainsFunc(team, func(m Member) bool { return m.Role == Annotator }), cmp.Or(standingErr, teamErr, err)
}
