package handlers

import (
	"context"
	"net/http"

	"referent/annotation"
	"referent/internal/project"
)

type preannotation struct {
	Documents []int64 `json:"documents,omitempty" doc:"When absent, all that have no mentions."`
}

func (a api) projectOperations() {
	s := a.service
	operation(a, anyone, http.MethodGet, "/projects", "listProjects", "List your projects",
		func(ctx context.Context, _ *struct{}) ([]project.Overview, error) {
			return s.Projects(ctx, userOf(ctx))
		})

	operation(a, anyone, http.MethodPost, "/projects", "createProject", "Make a project",
		func(ctx context.Context, in *struct{ Body project.NewProject }) (project.Project, error) {
			return s.CreateProject(ctx, userOf(ctx), in.Body)
		})

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/documents", "listDocuments", "List a project's documents by name",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			Name    string `query:"name" doc:"Part of the name."`
			Offset  int    `query:"offset" minimum:"0"`
			Limit   int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
		},
		) ([]project.Document, error) {
			return s.Documents(ctx, userOf(ctx), in.Project, in.Name, project.Page{Offset: in.Offset, Limit: in.Limit})
		})

	operation(a, project.Annotator, http.MethodPost, "/projects/{project}/edits", "submit", "Make an edit, answer a question, decide a link, or take one back",
		func(ctx context.Context, in *projectBody[project.Submission]) (project.Entry, error) {
			return s.Submit(ctx, userOf(ctx), in.Project, in.Body)
		})

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/corpus-entity", "getCorpusEntity", "Get a corpus entity with its members",
		func(ctx context.Context, in *struct {
			Project int64                     `path:"project"`
			ID      annotation.CorpusEntityID `query:"id" required:"true"`
			Offset  int                       `query:"offset" minimum:"0"`
			Limit   int                       `query:"limit" minimum:"1" maximum:"200" default:"50"`
		},
		) (project.CorpusEntityPage, error) {
			return s.CorpusEntity(ctx, userOf(ctx), in.Project, in.ID, project.Page{Offset: in.Offset, Limit: in.Limit})
		})
}

func (a api) jobOperations() {
	s := a.service
	operation(a, project.Lead, http.MethodPost, "/projects/{project}/preannotations", "preannotate", "Start a job that suggests mentions and chains",
		func(ctx context.Context, in *projectBody[preannotation]) (project.Job, error) {
			return s.QueuePreannotation(ctx, in.Project, in.Body.Documents)
		})

	operation(a, project.Lead, http.MethodGet, "/jobs/{job}", "getJob", "Get a job's progress and outcome",
		func(ctx context.Context, in *struct {
			Job int64 `path:"job"`
		},
		) (project.Job, error) {
			return s.Job(ctx, in.Job)
		})
}
