// Package handlers is Referent's HTTP surface: pages, /api/v1 and the
// WebSocket. A handler reads its input, makes one call and answers.
package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/project"
	"referent/static"
)

const (
	maxFormSize = 64 << 10

	contentPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

type server struct {
	service *project.Service
}

// New returns the application over a service that has been started.
func New(service *project.Service) http.Handler {
	s := &server{service}
	router := chi.NewRouter()
	router.Use(
		middleware.Recoverer,
		middleware.SetHeader("Content-Security-Policy", contentPolicy),
		middleware.SetHeader("X-Content-Type-Options", "nosniff"),
		middleware.SetHeader("Referrer-Policy", "same-origin"),
		// The Back button must never show annotation as it once was.
		middleware.SetHeader("Cache-Control", "no-store"),
		http.NewCrossOriginProtection().Handler,
		middleware.Compress(1),
	)
	router.NotFound(s.page(func(http.ResponseWriter, *http.Request) error { return project.ErrNotFound }))
	router.Handle(static.Prefix+"*", static.Handler())
	router.Route("/api/v1", s.apiRoutes)
	router.Group(s.pageRoutes)
	router.Group(s.schemeRoutes)
	return router
}

func (s *server) pageRoutes(r chi.Router) {
	r.Use(middleware.RequestSize(maxFormSize))
	r.Get("/welcome/{secret}", s.page(s.useLink))
	r.Get("/sign-in", s.page(s.showSignIn))
	r.Post("/sign-in", s.page(s.signIn))

	r = r.With(s.requireUser(s.failPage))
	r.Post("/sign-out", s.page(s.signOut))
	r.Get("/account", s.page(s.showAccount))
	r.Post("/account", s.page(s.updateAccount))
	r.Get("/", s.page(s.showProjects))
	r.Post("/projects", s.page(s.createProject))
	r.Get("/documents/{document}", s.page(s.showEditor))
	r.Route("/projects/{project}", func(r chi.Router) {
		r.Get("/", s.projectPage(s.showDocuments))
		r.Get("/import", s.projectPage(s.showImport))
		r.Get("/jobs", s.projectPage(s.showJobs))
		r.Post("/jobs/{job}/dismiss", s.projectPage(s.dismissJob))
		r.Post("/preannotate", s.projectPage(s.preannotate))
		r.Post("/prelink", s.projectPage(s.prelink))
		r.Get("/search", s.projectPage(s.showSearch))
		r.Get("/export", s.projectPage(s.showExport))
		r.Get("/export/losses", s.projectPage(s.showLosses))
		r.Get("/flags", s.projectPage(s.showFlags))
		r.Post("/flags", s.projectPage(s.replyToFlag))
		r.Get("/entities", s.projectPage(s.showCorpusEntities))
		r.Get("/entity", s.projectPage(s.showCorpusEntity))
		r.Post("/entity", s.projectPage(s.editCorpusEntity))
	})
}
