package handlers

import (
	"net/http"
	"slices"
	"strings"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showSearch(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 20
	pager, page := paging(r, pageSize)
	query := project.Query{
		Project: place.Project.ID, Words: strings.TrimSpace(r.FormValue("q")), Type: r.FormValue("type"),
		Offset: page.Offset, Limit: pageSize,
	}
	// The form may still hold the subtype of the type chosen before.
	if subtype := r.FormValue("subtype"); slices.Contains(place.Subtypes(query.Type), subtype) {
		query.Subtype = subtype
	}
	hits, err := s.service.Search(r.Context(), place.User, query)
	if err != nil {
		return err
	}
	pager.More = page.Offset+pageSize < hits.Total
	return show(w, r, web.Search(place, query, hits, pager))
}
