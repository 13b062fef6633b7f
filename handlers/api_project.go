package handlers

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"referent/annotation"
	"referent/internal/project"
)

type newProject struct {
	Name   string `json:"name"`
	Scheme string `json:"scheme,omitempty" enum:"ace2005,arrau,plain" doc:"When absent, that of the first import."`
	Shared bool   `json:"shared,omitempty" doc:"Everyone edits one layer of each document, instead of one each."`
}

func (s *server) create(ctx context.Context, p newProject) (project.Project, error) {
	if p.Shared {
		return s.service.CreateSharedProject(ctx, p.Name, p.Scheme)
	}
	return s.service.CreateProject(ctx, p.Name, p.Scheme)
}

type preannotation struct {
	Documents []int64 `json:"documents,omitempty" doc:"When absent, all that have no mentions."`
}

func (s *server) projectAPI(api huma.API) {
	operation(api, http.MethodGet, "/projects", "listProjects", "List the projects",
		func(ctx context.Context, _ *struct{}) ([]project.Overview, error) { return s.service.Projects(ctx) })

	operation(api, http.MethodPost, "/projects", "createProject", "Make a project",
		func(ctx context.Context, in *struct{ Body newProject }) (project.Project, error) {
			return s.create(ctx, in.Body)
		})

	operation(api, http.MethodGet, "/projects/{project}/documents", "listDocuments", "List a project's documents by name",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			Name    string `query:"name" doc:"Part of the name."`
			Offset  int    `query:"offset" minimum:"0"`
			Limit   int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
		},
		) ([]project.Document, error) {
			if _, err := s.service.Project(ctx, in.Project); err != nil {
				return nil, err
			}
			return s.service.Documents(ctx, in.Project, in.Name, project.Page{Offset: in.Offset, Limit: in.Limit})
		})

	operation(api, http.MethodPost, "/projects/{project}/edits", "submit", "Make an edit, decide a link, or take either back",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			Body    project.Submission
		},
		) (project.Entry, error) {
			return s.service.Submit(ctx, userOf(ctx), in.Project, in.Body)
		})

	operation(api, http.MethodGet, "/projects/{project}/search", "search", "Find entities", s.search)

	operation(api, http.MethodGet, "/projects/{project}/corpus-entity", "getCorpusEntity", "Get a corpus entity with its members",
		func(ctx context.Context, in *struct {
			Project int64                     `path:"project"`
			ID      annotation.CorpusEntityID `query:"id" required:"true"`
			Offset  int                       `query:"offset" minimum:"0"`
			Limit   int                       `query:"limit" minimum:"1" maximum:"200" default:"50"`
		},
		) (project.CorpusEntityPage, error) {
			return s.service.CorpusEntity(ctx, in.Project, in.ID, project.Page{Offset: in.Offset, Limit: in.Limit})
		})

	s.jobAPI(api)
}

type searchInput struct {
	Project int64  `path:"project"`
	Words   string `query:"q" maxLength:"500"`
	AnyWord bool   `query:"any" doc:"Match any word of a name or a head, instead of all words."`
	Type    string `query:"type"`
	Subtype string `query:"subtype"`
	NotIn   int64  `query:"notIn" doc:"A document to leave out."`
	Offset  int    `query:"offset" minimum:"0" maximum:"1000000"`
	Limit   int    `query:"limit" minimum:"1" maximum:"200" default:"20"`
}

func (s *server) search(ctx context.Context, in *searchInput) (project.Hits, error) {
	if _, err := s.service.Project(ctx, in.Project); err != nil {
		return project.Hits{}, err
	}
	return s.service.Search(ctx, project.Query{
		Project: in.Project, Words: in.Words, AnyWord: in.AnyWord, Type: in.Type, Subtype: in.Subtype,
		NotIn: in.NotIn, Offset: in.Offset, Limit: in.Limit,
	})
}

func (s *server) jobAPI(api huma.API) {
	operation(api, http.MethodPost, "/projects/{project}/preannotations", "preannotate", "Start a job that suggests mentions and chains",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			Body    preannotation
		},
		) (project.Job, error) {
			return s.service.QueuePreannotation(ctx, in.Project, in.Body.Documents)
		})

	operation(api, http.MethodPost, "/projects/{project}/prelinks", "prelink", "Start a job that suggests links between documents",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
		},
		) (project.Job, error) {
			return s.service.QueuePrelinking(ctx, in.Project)
		})

	operation(api, http.MethodGet, "/jobs/{job}", "getJob", "Get a job's progress and outcome",
		func(ctx context.Context, in *struct {
			Job int64 `path:"job"`
		},
		) (project.Job, error) {
			return s.service.Job(ctx, in.Job)
		})
}
