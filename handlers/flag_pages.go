package handlers

import (
	"net/http"

	"referent/annotation"
	"referent/internal/project"
	"referent/web"
)

func (s *server) showFlags(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 30
	pager, page := paging(r, pageSize)
	doubts, err := s.service.Doubts(r.Context(), place.User, place.Project.ID, page)
	if err != nil {
		return err
	}
	doubts = cut(&pager, doubts, pageSize)
	return show(w, r, web.Flags(place, doubts, pager))
}

func (s *server) replyToFlag(w http.ResponseWriter, r *http.Request, place web.Place) error {
	comment := project.Comment{
		ID: r.PostFormValue("id"), Mention: annotation.MentionID(r.PostFormValue("mention")), Text: r.PostFormValue("text"),
		ThreadOwner: number(r.PostFormValue("owner")),
	}
	if err := s.service.AddComment(r.Context(), place.User, number(r.PostFormValue("document")), comment); err != nil {
		return err
	}
	return s.showFlags(w, r, place)
}
