package handlers

import (
	"net/http"

	"referent/internal/knowledge/shelf"
	"referent/internal/project"
	"referent/web"
)

func (s *server) showKnowledge(w http.ResponseWriter, r *http.Request, place web.Place) error {
	known, err := s.service.Knowledge(r.Context(), place.User, place.Project.ID)
	if err != nil {
		return err
	}
	c := web.Comparison{First: r.FormValue("first"), Second: r.FormValue("second")}
	if c.First+c.Second != "" {
		c.Sources, err = s.service.ComparePhrases(r.Context(), place.Project.ID, c.First, c.Second)
		if c.Problem = refusal(err); err != nil && c.Problem == "" {
			return err
		}
	}
	return show(w, r, web.Knowledge(place, known, c))
}

func (s *server) changeKnowledge(w http.ResponseWriter, r *http.Request, place web.Place) (err error) {
	switch action, source := r.PostFormValue("action"), shelf.ID(r.PostFormValue("source")); {
	case action == "count":
		_, err = s.service.QueuePatternCount(r.Context(), place.Project.ID)
	case action == "remove" && source == shelf.OwnID:
		err = s.service.RemovePatternCounts(r.Context(), place.Project.ID)
	case action == "remove":
		err = s.service.RemoveStore(place.User, source)
	default:
		err = unknownAction(action)
	}
	return backToKnowledge(w, r, place, err)
}

func (s *server) showKnowledgeJobs(w http.ResponseWriter, r *http.Request, place web.Place) error {
	jobs, err := s.service.KnowledgeJobs(r.Context(), place.User, place.Project.ID)
	if err != nil {
		return err
	}
	return renderJobs(w, r, place, jobs, project.KnowledgeJob)
}

func (s *server) dismissKnowledgeJob(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return backToKnowledge(w, r, place, s.service.DismissKnowledgeJob(r.Context(), place.User, place.Project.ID, idParameter(r, "job")))
}

func backToKnowledge(w http.ResponseWriter, r *http.Request, place web.Place, err error) error {
	if err != nil {
		return err
	}
	return redirect(w, r, place.URL("knowledge"))
}
