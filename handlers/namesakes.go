package handlers

import (
	"context"
	"net/http"
	"strings"

	"referent/internal/project"
	"referent/web"
)

func showNamesakes(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return show(w, r, web.Namesakes(place, strings.TrimSpace(r.FormValue("name"))))
}

type namesakesInput struct {
	Project    int64  `path:"project"`
	Name       string `query:"name" required:"true" maxLength:"200"`
	Strictness int    `query:"strictness" minimum:"-8" maximum:"8" doc:"Above 0 gives more groups, and below it fewer."`
}

type savedSteps struct {
	Steps []string `json:"steps" doc:"The ids of the submissions that it took. There are none when nothing changed."`
}

func (a api) namesakeOperations() {
	const path = "/projects/{project}/who-is-who"
	operation(a, project.Annotator, http.MethodGet, path, "getWhoIsWho", "Sort the documents that say a name by who is meant",
		func(ctx context.Context, in *namesakesInput) ([]project.Namesake, error) {
			return a.service.Namesakes(ctx, userOf(ctx), in.Project, in.Name, in.Strictness)
		})
	operation(a, project.Annotator, http.MethodPost, path, "saveWhoIsWho", "Save such groups as corpus entities, or take that back",
		func(ctx context.Context, in *projectBody[project.WhoIsWho]) (savedSteps, error) {
			steps, err := a.service.SaveWhoIsWho(ctx, userOf(ctx), in.Project, in.Body)
			return savedSteps{steps}, err
		})
}
