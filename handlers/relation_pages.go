package handlers

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strconv"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showRelations(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderRelations(w, r, place, web.Report{})
}

func (s *server) renderRelations(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	// Jobs come first: once one shows as ended, its model must be in the list.
	jobs, jobsErr := s.service.Jobs(r.Context(), place.Project.ID)
	models, modelsErr := s.service.RelationModels(r.Context(), place.Project.ID)
	material, err := s.service.RelationMaterial(r.Context(), place.Project.ID)
	if err := cmp.Or(jobsErr, modelsErr, err); err != nil {
		return err
	}
	jobs = slices.DeleteFunc(jobs, func(job project.Job) bool { return job.Kind != project.RelationsJob })
	return render(w, r, statusOf(report), web.Relations(place, models, material, jobs, report))
}

func (s *server) changeRelations(w http.ResponseWriter, r *http.Request, place web.Place) error {
	err := parseModelForm(r)
	if err != nil {
		return err
	}
	ctx, id := r.Context(), place.Project.ID
	model, unnamed := strconv.ParseInt(r.PostFormValue("model"), 10, 64)
	if unnamed != nil {
		model = -1
	}
	switch action := r.PostFormValue("action"); action {
	case "suggest":
		_, err = s.service.QueueRelationSuggestions(ctx, id)
	case "train":
		_, err = s.service.QueueRelationTraining(ctx, id, project.RelationTraining{Harvest: r.PostFormValue("harvest") != ""})
	case "use":
		err = s.service.UseRelationModel(ctx, id, model)
	case "delete":
		err = s.service.RemoveRelationModel(ctx, id, model)
	case "upload":
		err = withFile(r, func(name string, file io.Reader) error { return s.service.AddRelationModel(ctx, id, name, file) })
	default:
		err = unknownAction(action)
	}
	if problem := refusal(err); problem != "" {
		return s.renderRelations(w, r, place, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return redirect(w, r, place.URL("relations"))
}

func (s *server) showTies(w http.ResponseWriter, r *http.Request, place web.Place) error {
	ties, err := s.service.Ties(r.Context(), place.User, place.Project.ID, corpusEntityOf(r))
	if err != nil {
		return err
	}
	return show(w, r, web.Ties(place, ties))
}
