package handlers

import (
	"cmp"
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"referent/annotation"
	"referent/handlers/internal/input"
	"referent/internal/project"
	"referent/web"
)

func (s *server) linkingRoutes(r chi.Router) {
	r.Get("/review", s.projectPage(project.Annotator, s.showReview))
	r.Get("/linking", s.projectPage(project.Lead, s.showLinking))
	r.Post("/linking", s.projectPage(project.Lead, s.changeLinking))
	r.Post("/prelink", s.projectPage(project.Lead, s.prelink))
}

func (s *server) showReview(w http.ResponseWriter, r *http.Request, place web.Place) error {
	jobs, jobsErr := s.service.Jobs(r.Context(), place.Project.ID)
	linking, err := s.service.Linking(r.Context(), place.Project.ID)
	if err := cmp.Or(jobsErr, err); err != nil {
		return err
	}
	for _, job := range jobs {
		if job.Kind == project.PrelinkJob && job.Active() {
			linking.Unlinked = 0 // They are being linked.
		}
	}
	return show(w, r, web.Review(place, linking))
}

func (s *server) showLinking(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderLinking(w, r, place, web.Report{})
}

func (s *server) renderLinking(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	jobs, jobsErr := s.service.Jobs(r.Context(), place.Project.ID)
	linking, err := s.service.Linking(r.Context(), place.Project.ID)
	if err := cmp.Or(jobsErr, err); err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Linking(place, linking, jobsOfKind(jobs, project.PrelinkJob), report))
}

func (s *server) changeLinking(w http.ResponseWriter, r *http.Request, place web.Place) (err error) {
	ctx, id := r.Context(), place.Project.ID
	switch action := r.PostFormValue("action"); action {
	case "blind":
		blind := project.Blind{Share: int(number(r.PostFormValue("share"))), Reviewers: int(number(r.PostFormValue("reviewers")))}
		if err = s.service.SetBlind(ctx, id, blind); err == nil {
			return s.renderLinking(w, r, place, web.Report{Message: "Saved."})
		}
	case "train":
		_, err = s.service.QueueLinkerTraining(ctx, id)
	case "own", "builtin":
		err = s.service.UseOwnLinker(ctx, id, action == "own")
	}
	if problem := refusal(err); problem != "" {
		return s.renderLinking(w, r, place, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return redirect(w, r, place.URL("linking"))
}

func (s *server) prelink(w http.ResponseWriter, r *http.Request, place web.Place) error {
	linking, err := s.service.Linking(r.Context(), place.Project.ID)
	if err == nil {
		_, err = s.service.QueuePrelinking(r.Context(), place.Project.ID, project.Prelinking{Method: cmp.Or(r.PostFormValue("method"), linking.NextMethod())})
	}
	if then := r.PostFormValue("then"); err == nil && (then == "review" || then == "linking") {
		return redirect(w, r, place.URL(then))
	}
	return backToDocuments(w, r, place, err)
}

type linkerChoice struct {
	Own bool `json:"own" doc:"The linker that was trained here, rather than the built-in one."`
}

func (a api) linkingOperations() {
	s := a.service
	operation(a, project.Annotator, http.MethodPost, "/projects/{project}/review", "nextReview", "Take the next item of a queue of links between documents",
		func(ctx context.Context, in *projectBody[project.ReviewRequest]) (project.ReviewStep, error) {
			return s.NextReview(ctx, userOf(ctx), in.Project, in.Body)
		})

	listing(a, project.Annotator, "/projects/{project}/corpus-entities", "listCorpusEntities", "List corpus entities, those with most members first",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			Label   string `query:"label" doc:"Part of the label."`
			Open    bool   `query:"open" doc:"Only those with suggested links."`
			input.Paging
		}, page project.Page,
		) ([]project.CorpusEntitySummary, error) {
			return s.CorpusEntities(ctx, in.Project, in.Label, in.Open, page)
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

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/corpus-entity/profile", "getProfile", "Get a corpus entity's names, and what occurs with it",
		func(ctx context.Context, in *struct {
			Project int64                     `path:"project"`
			ID      annotation.CorpusEntityID `query:"id" required:"true"`
		},
		) (project.Profile, error) {
			return s.Profile(ctx, userOf(ctx), in.Project, in.ID)
		})

	linking := func(ctx context.Context, id int64, err error) (project.Linking, error) {
		if err != nil {
			return project.Linking{}, err
		}
		return s.Linking(ctx, id)
	}
	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/linking", "getLinking", "Get the settings and the progress of linking",
		func(ctx context.Context, in *projectInput) (project.Linking, error) {
			return s.Linking(ctx, in.Project)
		})

	operation(a, project.Lead, http.MethodPut, "/projects/{project}/linking/blind", "setBlindReview", "Say how much of the review is blind",
		func(ctx context.Context, in *projectBody[project.Blind]) (project.Linking, error) {
			return linking(ctx, in.Project, s.SetBlind(ctx, in.Project, in.Body))
		})

	operation(a, project.Lead, http.MethodPut, "/projects/{project}/linking/linker", "chooseLinker", "Switch between the project's own linker and the built-in one",
		func(ctx context.Context, in *projectBody[linkerChoice]) (project.Linking, error) {
			return linking(ctx, in.Project, s.UseOwnLinker(ctx, in.Project, in.Body.Own))
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/linking/trainings", "trainLinker", "Start a job that trains the linker on people's decisions",
		func(ctx context.Context, in *projectInput) (project.Job, error) {
			return s.QueueLinkerTraining(ctx, in.Project)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/prelinks", "prelink", "Start a job that suggests links between documents",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			Body    *project.Prelinking
		},
		) (project.Job, error) {
			return s.QueuePrelinking(ctx, in.Project, *cmp.Or(in.Body, &project.Prelinking{}))
		})
}
