package handlers

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"

	"github.com/go-chi/chi/v5"

	"referent/internal/agreement"
	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/web"
)

// agreementRoutes are under /projects/{project}.
func (s *server) agreementRoutes(r chi.Router) {
	r.Get("/agreement", s.projectPage(project.Adjudicator, s.showAgreement))
	r.Get("/agreement.csv", s.projectPage(project.Adjudicator, s.downloadAgreement))
	r.Get("/agreement/disagreements", s.projectPage(project.Adjudicator, s.showDisagreements))
}

func agreementView(r *http.Request, place web.Place) web.AgreementView {
	return web.AgreementView{Place: place, Query: project.AgreementQuery{
		Project:        place.Project.ID,
		Chains:         cmp.Or(agreement.Condition(r.FormValue("chains")), agreement.Inclusive),
		FollowPointers: r.FormValue("followPointers") == "true",
		Unfinished:     r.FormValue("unfinished") == "true",
	}}
}

func (s *server) showAgreement(w http.ResponseWriter, r *http.Request, place web.Place) error {
	view, measure := agreementView(r, place), r.FormValue("measure")
	measured, err := s.service.Agreement(r.Context(), view.Query, measure)
	if err != nil {
		return err
	}
	return show(w, r, web.Agreement(view, measured, measure, r.FormValue("documents") == "all"))
}

func (s *server) downloadAgreement(w http.ResponseWriter, r *http.Request, place web.Place) error {
	measured, err := s.service.Agreement(r.Context(), agreementView(r, place).Query, agreement.MASI)
	if err != nil {
		return err
	}
	// Without a byte order mark, Excel misreads every name outside ASCII.
	table := bytes.NewBufferString("\ufeff")
	if err := measured.WriteCSV(table); err != nil {
		return err
	}
	name := catalog.FileName(place.Project.Name) + "-agreement.csv"
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = table.WriteTo(w) // It fails only when the client has gone.
	return nil
}

func (s *server) showDisagreements(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 30
	view := agreementView(r, place)
	selection, err := selectionOf(r.FormValue("annotator"), r.FormValue("other"), r.FormValue("kind"))
	if err != nil {
		return err
	}
	query := project.DisagreementQuery{
		AgreementQuery: view.Query, Selection: selection,
		Measure: cmp.Or(r.FormValue("measure"), agreement.MASI), Document: r.FormValue("document"),
	}
	pager, page := paging(r, pageSize)
	found, err := s.service.Disagreements(r.Context(), query, page)
	if err != nil {
		return err
	}
	found.List = cut(&pager, found.List, pageSize)
	return show(w, r, web.Disagreements(view, query, found, pager))
}

func selectionOf(annotator, other, kindKey string) (agreement.Selection, error) {
	kind, err := agreement.ParseKind(kindKey)
	switch {
	case err != nil:
		return agreement.Selection{}, &project.Refusal{Message: err.Error()}
	case annotator+other != "" && (annotator == "" || other == "" || annotator == other):
		return agreement.Selection{}, &project.Refusal{Message: "name two different annotators as annotator and other, or neither"}
	default:
		return agreement.Selection{Pair: agreement.NewPair(annotator, other), Kind: kind}, nil
	}
}
