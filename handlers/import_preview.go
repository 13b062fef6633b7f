package handlers

import (
	"context"
	"net/http"
	"strings"

	"referent/internal/project"
	"referent/web"
)

// choicesIn leaves out a choice that is left to each document's likeliest reading.
func choicesIn(r *http.Request) map[string]string {
	choices := map[string]string{}
	for field := range r.Form {
		if key, found := strings.CutPrefix(field, web.ChoicePrefix); found && r.FormValue(field) != "" {
			choices[key] = r.FormValue(field)
		}
	}
	return choices
}

func parseChoices(written []string) (map[string]string, error) {
	choices := map[string]string{}
	for _, choice := range written {
		key, value, found := strings.Cut(choice, "=")
		if !found {
			return nil, &project.Refusal{Message: "a choice is written KEY=VALUE, and " + choice + " is not"}
		}
		choices[key] = value
	}
	return choices, nil
}

func (s *server) showPreview(w http.ResponseWriter, r *http.Request, place web.Place) error {
	job := idParameter(r, "job")
	preview, err := s.service.PreviewImport(r.Context(), place.Project.ID, job, choicesIn(r))
	if refusal(err) != "" {
		return redirect(w, r, place.URL("")) // As after the Back button.
	} else if err != nil {
		return err
	}
	return show(w, r, web.ImportPreview(place, job, preview))
}

func (s *server) confirmImport(w http.ResponseWriter, r *http.Request, place web.Place) error {
	_, err := s.service.ConfirmImport(r.Context(), place.Project.ID, idParameter(r, "job"), choicesIn(r))
	return backToDocuments(w, r, place, err)
}

type waitingImport struct {
	Project int64    `path:"project"`
	Job     int64    `path:"job" doc:"One whose outcome waits."`
	Choose  []string `query:"choose,explode" doc:"KEY=VALUE, for a choice."`
}

func (a api) importOperations() {
	a.stream(project.Lead, stream{
		method: http.MethodPost, path: "/projects/{project}/imports", id: "import", summary: "Start a job that imports files, whose names may hold folders",
		query: [][2]string{
			{"format", "When absent, it is recognised."},
			{"encoding", "That of files which declare none. When absent, UTF-8."},
			{"language", "That of the documents, whatever the files say."},
			{"as", "documents, annotators or suggestions. When absent, documents."},
			{"annotator", "With annotators, whose work all the files are."},
			{"choose", "KEY=VALUE, for a choice. It can be repeated."},
			{"preview", "With true, files that can mean several things wait for confirmImport."},
		},
		takes: multipartType, status: http.StatusAccepted, answer: project.Job{},
	}, a.upload)

	operation(a, project.Lead, http.MethodGet, "/projects/{project}/imports/{job}", "previewImport", "See how a waiting upload would be read",
		func(ctx context.Context, in *waitingImport) (project.Preview, error) {
			choices, err := parseChoices(in.Choose)
			if err != nil {
				return project.Preview{}, err
			}
			return a.service.PreviewImport(ctx, in.Project, in.Job, choices)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/imports/{job}", "confirmImport", "Start the job that imports a waiting upload",
		func(ctx context.Context, in *waitingImport) (project.Job, error) {
			choices, err := parseChoices(in.Choose)
			if err != nil {
				return project.Job{}, err
			}
			return a.service.ConfirmImport(ctx, in.Project, in.Job, choices)
		})
}
