package handlers

import (
	"crypto/rand"
	"net/http"

	"referent/annotation"
	"referent/internal/project"
	"referent/web"
)

func (s *server) showCorpusEntities(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 50
	pager, page := paging(r, pageSize)
	filter, onlyOpen := r.FormValue("label"), r.FormValue("open") != ""
	entities, err := s.service.CorpusEntities(r.Context(), place.Project.ID, filter, onlyOpen, page)
	if err != nil {
		return err
	}
	entities = cut(&pager, entities, pageSize)
	return show(w, r, web.CorpusEntities(place, entities, filter, onlyOpen, pager))
}

func (s *server) showCorpusEntity(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderCorpusEntity(w, r, place, web.Outcome{})
}

func (s *server) renderCorpusEntity(w http.ResponseWriter, r *http.Request, place web.Place, outcome web.Outcome) error {
	const pageSize = 50
	pager, page := paging(r, pageSize)
	entity, err := s.service.CorpusEntity(r.Context(), place.User, place.Project.ID, corpusEntityOf(r), page)
	if err != nil {
		return err
	}
	entity.Cards = cut(&pager, entity.Cards, pageSize)
	return show(w, r, web.CorpusEntity(place, entity, outcome, pager))
}

func corpusEntityOf(r *http.Request) annotation.CorpusEntityID {
	return annotation.CorpusEntityID(r.URL.Query().Get("id"))
}

func (s *server) editCorpusEntity(w http.ResponseWriter, r *http.Request, place web.Place) error {
	submission := project.Submission{ID: rand.Text(), Document: number(r.PostFormValue("document"))}
	outcome := web.Outcome{Undo: submission.ID}
	switch action := r.PostFormValue("action"); action {
	case "confirm", "reject":
		outcome.Message = "Link " + action + "ed."
		submission.Layer = project.LayerName(r.PostFormValue("layer"))
		submission.Decision = &project.Decision{
			Entity: annotation.EntityID(r.PostFormValue("entity")), CorpusEntity: corpusEntityOf(r), Same: action == "confirm",
		}
	case "describe":
		outcome.Message = "Saved."
		submission.Description = &project.Description{
			CorpusEntity: corpusEntityOf(r), Label: r.PostFormValue("label"), Text: r.PostFormValue("description"),
		}
	case "undo":
		submission.Revert, outcome = r.PostFormValue("edit"), web.Outcome{Message: "Undone."}
	}
	entry, err := s.service.Submit(r.Context(), place.User, place.Project.ID, submission)
	if problem := refusal(err); problem != "" {
		outcome = web.Outcome{Message: problem}
	} else if err != nil {
		return err
	} else if entry.Change.Empty() {
		outcome.Undo = ""
	}
	return s.renderCorpusEntity(w, r, place, outcome)
}
