package project

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"referent/annotation"
	"referent/internal/store"
)

// openScheme is the scheme of a project that takes its first import's.
const openScheme = "plain"

// tidy makes names equal that look the same.
func tidy(name string) string { return norm.NFC.String(strings.Join(strings.Fields(name), " ")) }

func cleanName(of, name string) (string, error) {
	const longest = 200
	name = tidy(name)
	if name == "" || utf8.RuneCountInString(name) > longest {
		return "", refuse("%s needs a name of 1 to %d characters", of, longest)
	}
	return name, nil
}

// NewProject describes a project to make.
type NewProject struct {
	Name     string `json:"name"`
	Scheme   string `json:"scheme,omitempty" enum:"ace2005,arrau,plain" doc:"When absent, that of the first import."`
	Language string `json:"language,omitempty" doc:"A BCP 47 tag, for imported documents that name none."`
	Shared   bool   `json:"shared,omitempty" doc:"Everyone edits one layer of each document, instead of one each."`
}

// MayCreateProjects holds for administrators, and for those who lead a project.
func (s *Service) MayCreateProjects(ctx context.Context, user User) (bool, error) {
	if user.Admin {
		return true, nil
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (bool, error) { return tx.LeadsAny(user.ID) })
}

// CreateProject makes an empty project, which lead then leads.
func (s *Service) CreateProject(ctx context.Context, lead User, wanted NewProject) (Project, error) {
	if may, err := s.MayCreateProjects(ctx, lead); err != nil || !may {
		return Project{}, cmp.Or(err, forbid("only leads and administrators can make projects"))
	}
	return s.createProject(ctx, lead.ID, wanted)
}

// createProject with the lead 0 makes the administrators its leads.
func (s *Service) createProject(ctx context.Context, lead int64, wanted NewProject) (p Project, err error) {
	p.Shared = wanted.Shared
	if p.Name, err = cleanName("a project", wanted.Name); err != nil {
		return p, err
	}
	if p.Language, err = parseLanguage(wanted.Language); err != nil {
		return p, err
	}
	if p.Scheme, err = annotation.BuiltinScheme(cmp.Or(wanted.Scheme, openScheme)); err != nil {
		return p, refuse("%v", err)
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.ProjectNamed(p.Name)
		if taken, err := exists(err); err != nil {
			return err
		} else if taken {
			return refuse("there is already a project named %q", p.Name)
		}
		if p.ID, err = tx.AddProject(p); err != nil {
			return err
		}
		users, err := tx.Users()
		for _, user := range users {
			if user.ID == lead || lead == 0 && user.Admin {
				err = cmp.Or(err, tx.SetRole(p.ID, user.ID, Lead))
			}
		}
		return err
	})
	return p, err
}

// ProjectNamed finds a project by name.
func (s *Service) ProjectNamed(ctx context.Context, name string) (Project, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Project, error) { return tx.ProjectNamed(tidy(name)) })
}

// EnsureProject finds a project by name, or makes it.
func (s *Service) EnsureProject(ctx context.Context, name string) (Project, error) {
	p, createErr := s.createProject(ctx, 0, NewProject{Name: name})
	if createErr == nil {
		return p, nil
	}
	p, err := s.ProjectNamed(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return p, createErr
	}
	return p, err
}

// Overview is a project as one user sees it.
type Overview struct {
	Project
	Access Access `json:"access"`
	Totals Totals `json:"totals" doc:"Only documents and tokens, if you do not see other people's layers."`
}

func overview(tx *store.Tx, user User, p Project) (Overview, error) {
	access, err := accessTo(tx, user, p.ID)
	if err != nil {
		return Overview{}, err
	}
	totals, err := tx.Totals(p.ID)
	if !access.SeesAll {
		totals = Totals{Documents: totals.Documents, Tokens: totals.Tokens}
	}
	return Overview{p, access, totals}, err
}

// Project finds one of a user's projects by id.
func (s *Service) Project(ctx context.Context, user User, id int64) (Overview, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Overview, error) {
		p, err := tx.Project(id)
		if err != nil {
			return Overview{}, err
		}
		return overview(tx, user, p)
	})
}

// ProjectBrief is Project without the totals, which take a pass over all documents.
func (s *Service) ProjectBrief(ctx context.Context, user User, id int64) (Overview, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Overview, error) {
		p, projectErr := tx.Project(id)
		access, err := accessTo(tx, user, id)
		return Overview{Project: p, Access: access}, cmp.Or(projectErr, err)
	})
}

// Operator stands for whoever can reach the data folder, and so all that is in it.
var Operator = User{Admin: true}

// Projects lists a user's projects by name.
func (s *Service) Projects(ctx context.Context, user User) ([]Overview, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Overview, error) {
		projects, err := tx.Projects()
		overviews := []Overview{}
		for _, p := range projects {
			found, err := overview(tx, user, p)
			if member, err := exists(err); err != nil {
				return nil, err
			} else if member {
				overviews = append(overviews, found)
			}
		}
		return overviews, err
	})
}

// Documents lists by name the documents of a project whose names contain part,
// with the counts of the layers that the user sees.
func (s *Service) Documents(ctx context.Context, user User, project int64, part string, page Page) ([]Document, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Document, error) {
		access, accessErr := accessTo(tx, user, project)
		withheld, withheldErr := access.withheld(tx, user, project)
		documents, err := tx.Documents(project, part, page)
		if err := cmp.Or(accessErr, withheldErr, err); err != nil {
			return nil, err
		}
		return mapAll(documents, func(d Document) (Document, error) {
			if access.SeesAll && !slices.Contains(withheld, d.ID) {
				return d, nil
			}
			return asWorkedOn(tx, user, d)
		})
	})
}

// Document finds a document by id.
func (s *Service) Document(ctx context.Context, id int64) (Document, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Document, error) { return tx.Document(id) })
}

// Neighbours returns the ids of the documents before and after d, or 0.
func (s *Service) Neighbours(ctx context.Context, d Document) ([2]int64, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([2]int64, error) { return tx.Neighbours(d) })
}

func documentIn(tx *store.Tx, project, id int64) (Document, error) {
	d, err := tx.Document(id)
	if err == nil && d.Project != project {
		return Document{}, ErrNotFound
	}
	return d, err
}

func mapAll[A, B any](values []A, convert func(A) (B, error)) ([]B, error) {
	results := make([]B, len(values))
	for i, v := range values {
		var err error
		if results[i], err = convert(v); err != nil {
			return nil, err
		}
	}
	return results, nil
}
