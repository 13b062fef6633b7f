package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/pprof"

	"github.com/VictoriaMetrics/metrics"

	"referent/handlers"
	"referent/internal/project"
)

type monitorFlags struct {
	LogFormat   string      `env:"LOG_FORMAT" enum:"text,json" default:"text" placeholder:"FORMAT" help:"Of the log on standard error: text or json."`
	LogRequests bool        `env:"LOG_REQUESTS" help:"Log each request, by its route and without what it holds."`
	MetricsAddr addressFlag `env:"METRICS_ADDR" placeholder:"HOST:PORT" help:"Where to serve Prometheus metrics and profiles, to anyone who can connect."`
}

func (f monitorFlags) startLogging(con *console) {
	var handler slog.Handler = slog.NewTextHandler(con.stderr, nil)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(con.stderr, nil)
	}
	slog.SetDefault(slog.New(handler))
}

// monitor counts and logs requests, and serves the metrics.
type monitor struct {
	monitorFlags
	service  *project.Service
	schedule project.Schedule
	requests *metrics.Set
}

func newMonitor(flags monitorFlags, service *project.Service, schedule project.Schedule) *monitor {
	metrics.ExposeMetadata(true)
	return &monitor{flags, service, schedule, metrics.NewSet()}
}

func (m *monitor) observe(r handlers.Served) {
	if m.LogRequests {
		slog.Info("request", "method", r.Method, "route", r.Route, "status", r.Status, "ms", r.Took.Milliseconds(), "sender", r.Sender)
	}
	if r.Status == 0 {
		return
	}
	// The method is left out, since a sender can make up any number of them.
	m.requests.GetOrCreateCounter(fmt.Sprintf(`referent_requests_total{route=%q,status="%d"}`, r.Route, r.Status)).Inc()
	m.requests.GetOrCreatePrometheusHistogram(fmt.Sprintf(`referent_request_duration_seconds{route=%q}`, r.Route)).Update(r.Took.Seconds())
}

func (m *monitor) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", m.writeMetrics)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	mux.Handle("GET /debug/pprof/goroutine", pprof.Handler("goroutine"))
	return mux
}

func (m *monitor) writeMetrics(w http.ResponseWriter, r *http.Request) {
	vitals, err := m.service.Vitals(r.Context(), m.schedule)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4")
	metrics.WriteGaugeUint64(w, fmt.Sprintf("referent_build_info{version=%q}", version()), 1)
	metrics.WriteGaugeUint64(w, "referent_sockets", uint64(vitals.Sockets))
	metrics.WriteGaugeUint64(w, "referent_jobs_active", uint64(vitals.ActiveJobs))
	metrics.WriteGaugeUint64(w, "referent_last_backup_timestamp_seconds", uint64(max(vitals.LastBackup.Unix(), 0)))
	m.requests.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
}
