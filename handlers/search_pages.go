package handlers

import (
	"errors"
	"log/slog"
	"net/http"
	"slices"

	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/search"
	"referent/web"
)

var (
	views  = []search.View{search.Entities, search.Mentions, search.Documents, search.CorpusEntities}
	orders = []search.Order{search.Best, search.ByLeft, search.ByMention, search.ByRight}
)

// choice takes the first of the choices for an empty value.
func choice[T ~string](r *http.Request, name string, choices []T) (T, error) {
	value := T(r.FormValue(name))
	if value == "" {
		return choices[0], nil
	} else if !slices.Contains(choices, value) {
		return value, &project.Refusal{Message: "there is no " + name + " “" + string(value) + "”"}
	}
	return value, nil
}

func findingOf(r *http.Request) (project.Finding, error) {
	view, viewErr := choice(r, "view", views)
	order, err := choice(r, "sort", orders)
	return project.Finding{Project: idParameter(r, "project"), Query: r.FormValue("q"), View: view, Order: order}, errors.Join(viewErr, err)
}

func (s *server) showSearch(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 25
	finding, err := findingOf(r)
	if err != nil {
		return err
	}
	v := web.SearchView{Place: place, Finding: finding}
	if written := writeQuery(r.Form); written != "" {
		v.Query = search.Narrow(v.Query, written)
		return redirect(w, r, v.Address())
	}
	results, err := s.service.Find(r.Context(), place.User, finding)
	if errors.As(err, &v.Mistake) {
		return render(w, r, http.StatusUnprocessableEntity, web.Search(v))
	} else if err != nil {
		return err
	}
	pager, page := paging(r, pageSize)
	if v.Found, err = results.Page(r.Context(), project.Page{Offset: page.Offset, Limit: pageSize}); err != nil {
		return err
	}
	v.Pager = pager
	v.Pager.More = page.Offset+pageSize < v.Found.Total
	return show(w, r, web.Search(v))
}

func (s *server) downloadResults(w http.ResponseWriter, r *http.Request) error {
	finding, err := findingOf(r)
	if err != nil {
		return err
	}
	place, err := s.place(r, finding.Project)
	if err != nil {
		return err
	}
	results, err := s.service.Find(r.Context(), place.User, finding)
	if err != nil {
		return err
	}
	if results.Partial() {
		return &project.Refusal{Message: "new documents are still being indexed, so the file would lack some results. Try again shortly", Conflict: true}
	}
	asAttachment(w, "text/csv; charset=utf-8", catalog.FileName(place.Project.Name)+"-"+string(finding.View)+".csv")
	if err := results.WriteCSV(r.Context(), w); err != nil {
		slog.Warn("a download of search results ended early", "error", err)
		panic(http.ErrAbortHandler) // The download must fail, and not look whole.
	}
	return nil
}
