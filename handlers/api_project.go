package handlers

import (
	"context"
	"net/http"

	"referent/handlers/internal/input"
	"referent/internal/project"
)

type preannotation struct {
	Documents []int64 `json:"documents,omitempty" doc:"When absent, all that have no mentions."`
}

func (a api) projectOperations() {
	s := a.service
	operation(a, anyone, http.MethodGet, "/account", "getAccount", "Get the account that you act as",
		func(ctx context.Context, _ *struct{}) (project.User, error) { return userOf(ctx), nil })

	listing(a, anyone, "/projects", "listProjects", "List your projects",
		func(ctx context.Context, _ *struct{ input.Paging }, page project.Page) ([]project.Overview, error) {
			all, err := s.Projects(ctx, userOf(ctx))
			return within(all, page), err
		})

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}", "getProject", "Get a project, with your role and its totals",
		func(ctx context.Context, in *projectInput) (project.Overview, error) {
			return s.Project(ctx, userOf(ctx), in.Project)
		})

	operation(a, anyone, http.MethodPost, "/projects", "createProject", "Make a project",
		func(ctx context.Context, in *struct{ Body project.NewProject }) (project.Project, error) {
			return s.CreateProject(ctx, userOf(ctx), in.Body)
		})

	listing(a, project.Annotator, "/projects/{project}/documents", "listDocuments", "List a project's documents by name",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			Name    string `query:"name" doc:"Part of the name."`
			input.Paging
		}, page project.Page,
		) ([]project.Document, error) {
			return s.Documents(ctx, userOf(ctx), in.Project, in.Name, page)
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

	wholeListing(a, project.Lead, "/projects/{project}/jobs", "listJobs", "List the jobs that nobody has put away", s.Jobs)

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/jobs/{job}", "dismissJob", "Cancel a job, or put its report away",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			Job     int64 `path:"job"`
		},
		) (struct{}, error) {
			return struct{}{}, s.DismissJob(ctx, in.Project, in.Job)
		})
}
