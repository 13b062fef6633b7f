package handlers

import (
	"context"
	"net/http"
	"time"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showDashboard(w http.ResponseWriter, r *http.Request, place web.Place) error {
	now := time.Now()
	board, err := s.service.Dashboard(r.Context(), place.Project.ID, now)
	if err != nil {
		return err
	}
	return show(w, r, web.Dashboard(web.DashboardView{Place: place, Dashboard: board, Now: now}))
}

func (s *server) showAgreementTrend(w http.ResponseWriter, r *http.Request, place web.Place) error {
	trend, err := s.service.AgreementTrend(r.Context(), place.Project.ID)
	if err != nil {
		return err
	}
	return show(w, r, web.AgreementTrend(place, trend, time.Now()))
}

func (a api) dashboardOperations() {
	operation(a, project.Adjudicator, http.MethodGet, "/projects/{project}/dashboard", "getDashboard", "Measure a project's progress, pace and corpus",
		func(ctx context.Context, in *projectInput) (project.Dashboard, error) {
			return a.service.Dashboard(ctx, in.Project, time.Now())
		})

	operation(a, project.Adjudicator, http.MethodGet, "/projects/{project}/dashboard/agreement", "getAgreementTrend", "Measure agreement over time",
		func(ctx context.Context, in *projectInput) (project.AgreementTrend, error) {
			return a.service.AgreementTrend(ctx, in.Project)
		})
}
