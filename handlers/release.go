package handlers

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/internal/words"
	"referent/web"
)

func (s *server) releaseRoutes(r chi.Router) {
	// The form can list every document.
	r.Use(middleware.RequestSize(maxRequestSize), s.requireUser(s.failPage))
	r.Get("/projects/{project}/releases", s.projectPage(project.Lead, s.showReleases))
	r.Post("/projects/{project}/releases", s.projectPage(project.Lead, s.changeReleases))
}

func (s *server) showReleases(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderReleases(w, r, place, nil, web.Report{})
}

// renderReleases starts the form from the last release, unless a plan was refused.
func (s *server) renderReleases(w http.ResponseWriter, r *http.Request, place web.Place, refused *project.ReleasePlan, report web.Report) error {
	// Jobs come first: once one shows as ended, its release must be in the list.
	jobs, jobsErr := s.service.Jobs(r.Context(), place.Project.ID)
	releases, err := s.service.Releases(r.Context(), place.Project.ID)
	if err := cmp.Or(jobsErr, err, s.countInto(r, &place)); err != nil {
		return err
	}
	plan := project.ReleasePlan{Formats: []string{"corefud"}, Layers: []string{"current"}, Dev: 10, Test: 10}
	if refused != nil {
		plan = *refused
	} else if len(releases) > 0 {
		plan = releases[0].Plan
		plan.Name, plan.Reshare = "", false
	}
	return render(w, r, statusOf(report), web.Releases(place, releases, plan, jobsOfKind(jobs, project.ReleaseJob), report))
}

func (s *server) changeReleases(w http.ResponseWriter, r *http.Request, place web.Place) (err error) {
	plan := planIn(r)
	if id := r.PostFormValue("remove"); id != "" {
		err = s.service.RemoveRelease(r.Context(), place.Project.ID, number(id))
	} else {
		_, err = s.service.QueueRelease(r.Context(), place.Project.ID, plan)
	}
	if problem := refusal(err); problem != "" {
		return s.renderReleases(w, r, place, &plan, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return redirect(w, r, place.URL("releases"))
}

func planIn(r *http.Request) project.ReleasePlan {
	field := r.PostFormValue
	plan := project.ReleasePlan{
		Name: field("name"), Notes: field("notes"), Formats: r.PostForm["format"], Layers: r.PostForm["layer"],
		State: field("state"), Names: field("names"), Documents: words.Lines(field("documents")),
		Ambiguity: field("ambiguity"), Suggestions: field("suggestions"),
	}
	switch field("split") {
	case "shares":
		plan.Dev, plan.Test, plan.Reshare = int(number(field("dev"))), int(number(field("test"))), field("reshare") != ""
	case "names":
		plan.DevDocuments, plan.TestDocuments = words.Lines(field("devDocuments")), words.Lines(field("testDocuments"))
	}
	return plan
}

type releaseInput struct {
	Project int64 `path:"project"`
	Release int64 `path:"release"`
}

func (a api) releaseOperations() {
	s := a.service
	wholeListing(a, project.Lead, "/projects/{project}/releases", "listReleases", "List a project's releases, the newest first", s.Releases)

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/releases", "release", "Start a job that makes a release",
		func(ctx context.Context, in *projectBody[project.ReleasePlan]) (project.Job, error) {
			return s.QueueRelease(ctx, in.Project, in.Body)
		})

	a.stream(project.Lead, stream{
		method: http.MethodGet, path: "/projects/{project}/releases/{release}", id: "downloadRelease", summary: "Get a release's zip",
		gives: zipType, status: http.StatusOK,
	}, a.downloadRelease)

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/releases/{release}", "removeRelease", "Delete a release",
		func(ctx context.Context, in *releaseInput) (struct{}, error) {
			return struct{}{}, s.RemoveRelease(ctx, in.Project, in.Release)
		})
}

// downloadRelease states the length, so that a download which breaks off fails.
func (s *server) downloadRelease(w http.ResponseWriter, r *http.Request) error {
	p, projectErr := s.service.Project(r.Context(), userOf(r.Context()), idParameter(r, "project"))
	release, err := s.service.Release(r.Context(), p.ID, idParameter(r, "release"))
	if err := cmp.Or(projectErr, err); err != nil {
		return err
	}
	asAttachment(w, "application/zip", fmt.Sprintf("%s-%s.zip", catalog.FileName(p.Name), catalog.FileName(release.Plan.Name)))
	w.Header().Set("Content-Length", strconv.FormatInt(release.Size, 10))
	if err := s.service.CopyRelease(r.Context(), release, w); err != nil {
		panic(http.ErrAbortHandler)
	}
	return nil
}
