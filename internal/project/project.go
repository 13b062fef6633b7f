package project

import (
	"cmp"
	"context"
	"errors"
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

// CreateProject makes an empty project with a built-in scheme. With no scheme
// named, it takes that of the first files imported.
func (s *Service) CreateProject(ctx context.Context, name, scheme string) (Project, error) {
	return s.createProject(ctx, name, scheme, false)
}

// CreateSharedProject is CreateProject for a team that edits one layer of each
// document together, instead of one each.
func (s *Service) CreateSharedProject(ctx context.Context, name, scheme string) (Project, error) {
	return s.createProject(ctx, name, scheme, true)
}

func (s *Service) createProject(ctx context.Context, name, scheme string, shared bool) (p Project, err error) {
	p.Shared = shared
	if p.Name, err = cleanName("a project", name); err != nil {
		return p, err
	}
	if p.Scheme, err = annotation.BuiltinScheme(cmp.Or(scheme, openScheme)); err != nil {
		return p, refuse("%v", err)
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.ProjectNamed(p.Name)
		if taken, err := exists(err); err != nil {
			return err
		} else if taken {
			return refuse("there is already a project named %q", p.Name)
		}
		p.ID, err = tx.AddProject(p)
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
	p, createErr := s.CreateProject(ctx, name, "")
	if createErr == nil {
		return p, nil
	}
	p, err := s.ProjectNamed(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return p, createErr
	}
	return p, err
}

// Overview is a project with its counts.
type Overview struct {
	Project
	Totals Totals `json:"totals"`
}

func overview(tx *store.Tx, p Project) (Overview, error) {
	totals, err := tx.Totals(p.ID)
	return Overview{p, totals}, err
}

// Project finds a project by id.
func (s *Service) Project(ctx context.Context, id int64) (Overview, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Overview, error) {
		p, err := tx.Project(id)
		if err != nil {
			return Overview{}, err
		}
		return overview(tx, p)
	})
}

// Projects lists all projects by name.
func (s *Service) Projects(ctx context.Context) ([]Overview, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Overview, error) {
		projects, err := tx.Projects()
		if err != nil {
			return nil, err
		}
		return mapAll(projects, func(p Project) (Overview, error) { return overview(tx, p) })
	})
}

// Documents lists by name the documents of a project whose names contain part.
func (s *Service) Documents(ctx context.Context, project int64, part string, page Page) ([]Document, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Document, error) { return tx.Documents(project, part, page) })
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
