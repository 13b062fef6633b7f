package handlers

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"strings"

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
	entity, entityErr := s.service.CorpusEntity(r.Context(), place.User, place.Project.ID, corpusEntityOf(r), page)
	profile, err := s.service.Profile(r.Context(), place.User, place.Project.ID, corpusEntityOf(r))
	if err := cmp.Or(entityErr, err); err != nil {
		return err
	}
	entity.Cards = cut(&pager, entity.Cards, pageSize)
	return show(w, r, web.CorpusEntity(web.CorpusEntityView{CorpusEntityPage: entity, Profile: profile, Place: place, Pager: pager, Outcome: outcome,
		Titles: s.service.TitlesFor(entity.CorpusEntity, profile)}))
}

func (s *server) showOtherCorpusEntities(w http.ResponseWriter, r *http.Request, place web.Place) (err error) {
	var others []project.CorpusEntitySummary
	typed := strings.TrimSpace(r.FormValue("label"))
	if typed != "" {
		if others, err = s.service.CorpusEntities(r.Context(), place.Project.ID, typed, false, project.Page{Limit: 9}); err != nil {
			return err
		}
	}
	others = slices.DeleteFunc(others, func(other project.CorpusEntitySummary) bool { return other.ID == corpusEntityOf(r) })
	return show(w, r, web.OtherCorpusEntities(place, others, typed))
}

func corpusEntityOf(r *http.Request) annotation.CorpusEntityID {
	return annotation.CorpusEntityID(r.URL.Query().Get("id"))
}

func (s *server) editCorpusEntity(w http.ResponseWriter, r *http.Request, place web.Place) error {
	entity, err := s.service.CorpusEntity(r.Context(), place.User, place.Project.ID, corpusEntityOf(r), project.Page{Limit: 1})
	if err != nil {
		return err
	}
	submission, message := corpusEntitySubmission(r, entity.CorpusEntity)
	submission.ID = rand.Text()
	outcome := web.Outcome{Message: message}
	entry, err := s.service.Submit(r.Context(), place.User, place.Project.ID, submission)
	if problem := refusal(err); problem != "" {
		outcome.Message = problem
		if taken, ok := errors.AsType[*project.IdentifierTaken](err); ok {
			outcome.Rival = &taken.By
		}
	} else if err != nil {
		return err
	} else if !entry.Change.Empty() && submission.Revert == "" {
		outcome.Undo = entry.ID
		if submission.Regrouping != nil {
			outcome.Made = entry.Change.CorpusEntities[0].After
		}
	}
	return s.renderCorpusEntity(w, r, place, outcome)
}

// corpusEntitySubmission reads a form of an entity's page, and says what it will have done.
func corpusEntitySubmission(r *http.Request, entity annotation.CorpusEntity) (sub project.Submission, message string) {
	identifier := annotation.Identifier{Resource: r.PostFormValue("resource"), ID: r.PostFormValue("identifier")}
	identified := func(identifiers []annotation.Identifier) *project.Description {
		return &project.Description{CorpusEntity: entity.ID, Label: entity.Label, Text: entity.Description, Identifiers: &identifiers}
	}
	switch action := r.PostFormValue("action"); action {
	case "confirm", "reject":
		sub.Document, sub.Layer = number(r.PostFormValue("document")), project.LayerName(r.PostFormValue("layer"))
		sub.Decision = &project.Decision{Entity: annotation.EntityID(r.PostFormValue("entity")), CorpusEntity: entity.ID, Same: action == "confirm"}
		return sub, "Link " + action + "ed."
	case "describe":
		sub.Description = &project.Description{CorpusEntity: entity.ID, Label: r.PostFormValue("label"), Text: r.PostFormValue("description")}
		return sub, "Saved."
	case "identify":
		sub.Description = identified(append(entity.Identifiers, identifier))
		return sub, "Identifier added."
	case "unidentify":
		sub.Description = identified(slices.DeleteFunc(entity.Identifiers, func(other annotation.Identifier) bool { return other == identifier }))
		return sub, "Identifier removed."
	case "merge":
		sub.Merger = &project.Merger{From: annotation.CorpusEntityID(r.PostFormValue("other")), Into: entity.ID}
		return sub, "Merged."
	case "split":
		group := project.Group{Label: strings.TrimSpace(r.PostFormValue("label"))}
		for _, member := range r.PostForm["member"] {
			document, id, _ := strings.Cut(member, "/")
			group.Entities = append(group.Entities, project.EntityRef{Document: number(document), Entity: annotation.EntityID(id)})
		}
		sub.Regrouping = &project.Regrouping{Groups: []project.Group{group}}
		return sub, "Split off as a new entity."
	default:
		sub.Revert = r.PostFormValue("edit")
		return sub, "Undone."
	}
}
