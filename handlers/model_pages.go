package handlers

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/project"
	"referent/internal/resolver"
	"referent/web"
)

func (s *server) modelRoutes(r chi.Router) {
	r.Use(middleware.RequestSize(project.MaxModelSize+maxFormSize), s.requireUser(s.failPage))
	r.Get("/projects/{project}/models", s.projectPage(project.Lead, s.showModels))
	r.Post("/projects/{project}/models", s.projectPage(project.Lead, s.changeModels))
	r.Get("/projects/{project}/relations", s.projectPage(project.Lead, s.showRelations))
	r.Post("/projects/{project}/relations", s.projectPage(project.Lead, s.changeRelations))
}

func (s *server) showModels(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderModels(w, r, place, web.Report{})
}

func (s *server) renderModels(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	// Jobs come first: once one shows as ended, its model must be in the list.
	jobs, jobsErr := s.service.Jobs(r.Context(), place.Project.ID)
	models, modelsErr := s.service.Models(r.Context(), place.Project.ID)
	material, err := s.service.Material(r.Context(), place.Project.ID)
	if err := cmp.Or(jobsErr, modelsErr, err); err != nil {
		return err
	}
	jobs = slices.DeleteFunc(jobs, func(job project.Job) bool { return job.Kind != project.TrainJob })
	return render(w, r, statusOf(report), web.Models(place, models, material, jobs, report))
}

// parseModelForm reads a form that may hold a model's file.
func parseModelForm(r *http.Request) error {
	const inMemory = 1 << 20
	err := r.ParseMultipartForm(inMemory)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return &http.MaxBytesError{Limit: project.MaxModelSize}
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return cutShort(err)
	}
	return nil
}

func (s *server) changeModels(w http.ResponseWriter, r *http.Request, place web.Place) error {
	err := parseModelForm(r)
	if err != nil {
		return err
	}
	ctx, id := r.Context(), place.Project.ID
	switch action := r.PostFormValue("action"); action {
	case "use":
		err = s.service.UseModel(ctx, id, r.PostFormValue("model"))
	case "delete":
		err = s.service.RemoveModel(ctx, id, r.PostFormValue("model"))
	case "train":
		training := project.Training{Recipe: r.PostFormValue("recipe"), Language: r.PostFormValue("language"), FinishedOnly: r.PostFormValue("imported") == ""}
		if err = withFile(r, func(name string, file io.Reader) (err error) {
			training.Recipe = name
			training.RecipeFile, err = io.ReadAll(io.LimitReader(file, resolver.MaxRecipeSize+1))
			if err == nil && len(training.RecipeFile) == 0 {
				err = &project.Refusal{Message: "the recipe " + name + " is empty"}
			}
			return err
		}); err == nil || errors.Is(err, errNoFile) {
			_, err = s.service.QueueTraining(ctx, id, training)
		}
	case "upload":
		err = withFile(r, func(name string, file io.Reader) error {
			_, err := s.service.AddModel(ctx, id, name, file)
			return err
		})
	default:
		err = unknownAction(action)
	}
	if problem := refusal(err); problem != "" {
		return s.renderModels(w, r, place, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return redirect(w, r, place.URL("models"))
}

var errNoFile = &project.Refusal{Message: "choose a file"}

func withFile(r *http.Request, use func(name string, file io.Reader) error) error {
	file, header, err := r.FormFile("file")
	if err != nil {
		return errNoFile
	}
	defer func() { _ = file.Close() }() // It was only read.
	return use(header.Filename, file)
}
