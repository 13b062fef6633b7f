// Package handlers is Referent's HTTP surface: pages, /api/v1 and the
// WebSocket. A handler reads its input, makes one call and answers.
package handlers

import (
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/project"
	"referent/internal/signon"
	"referent/static"
)

const (
	maxFormSize = 64 << 10

	contentPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

// Options say how the application is reached. The zero value suits one computer.
type Options struct {
	// Site is the address that people use. Its path must have been given to web.Mount.
	Site *url.URL
	// BehindProxy says that only a proxy can connect, so its word on the sender holds.
	BehindProxy bool
	// RequestRate is how many requests an account may make in a second, over ten seconds. 0 is no limit.
	RequestRate int
	// SignOn is nil without single sign-on, which needs Site.
	SignOn *signon.Provider
	// Observe, when set, hears of each request.
	Observe func(Served)
}

type server struct {
	Options
	limits  limits
	service *project.Service
	// described is the OpenAPI document, which the routes of the API write.
	described *huma.OpenAPI
}

// New returns the application over a service that has been started.
func New(service *project.Service, options Options) http.Handler {
	s := &server{Options: options, limits: newLimits(options.RequestRate), service: service}
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, errOtherOrigin) }))
	router := chi.NewRouter()
	router.Use(
		s.observe,
		middleware.SetHeader("Content-Security-Policy", contentPolicy),
		middleware.SetHeader("X-Content-Type-Options", "nosniff"),
		middleware.SetHeader("Referrer-Policy", "same-origin"),
		// The Back button must never show annotation as it once was.
		middleware.SetHeader("Cache-Control", "no-store"),
		sameOrigin.Handler,
		middleware.Compress(1),
	)
	router.NotFound(s.page(func(http.ResponseWriter, *http.Request) error { return project.ErrNotFound }))
	router.Handle(static.Prefix+"*", static.Handler())
	router.Get("/healthz", raw(s.showHealth))
	router.Route(apiRoot, s.apiRoutes)
	router.Group(s.pageRoutes)
	router.Group(s.schemeRoutes)
	router.Group(s.modelRoutes)
	router.Group(s.releaseRoutes)
	return underPrefix(router)
}

func (s *server) pageRoutes(r chi.Router) {
	r.Use(middleware.RequestSize(maxFormSize))
	r.Get("/welcome/{secret}", s.page(s.useLink))
	r.Get("/sign-in", s.page(s.showSignIn))
	r.Post("/sign-in", s.page(s.signIn))
	r.Get("/sign-on", s.page(s.beginSignOn))
	r.Get(SignOnReturn, s.page(s.finishSignOn))
	r.Get("/join/{secret}", s.page(s.showInvitation))
	r.Post("/join/{secret}", s.page(s.acceptInvitation))

	r = r.With(s.requireUser(s.failPage))
	r.Post("/sign-out", s.page(s.signOut))
	r.Get("/account", s.page(s.showAccount))
	r.Post("/account", s.page(s.updateAccount))
	r.Post("/sign-out/others", s.page(s.signOutOthers))
	r.Get("/account/tokens", s.page(s.showTokens))
	r.Post("/account/tokens", s.page(s.changeTokens))
	r.Get("/api", s.page(s.showReference))
	r.Get("/", s.page(s.showProjects))
	r.Post("/projects", s.page(s.createProject))
	r.Post("/trash", s.page(s.restoreProject))
	r.Get("/arrival", s.page(asAdministrator(showArrival)))
	r.Get("/accounts", s.page(asAdministrator(s.showAccounts)))
	r.Post("/accounts", s.page(asAdministrator(s.changeAccounts)))
	r.Get("/documents/{document}", s.documentPage(project.Annotator, s.showEditor))
	r.Get("/documents/{document}/layers", s.documentPage(project.Annotator, s.showLayers))
	r.Post("/documents/{document}/adjudication", s.documentPage(project.Adjudicator, s.startOrDiscardAdjudication))
	r.Post("/documents/{document}/trial", s.documentPage(project.Adjudicator, s.tryResolver))
	r.Route("/projects/{project}", func(r chi.Router) {
		r.Get("/", s.projectPage(project.Annotator, s.showDocuments))
		r.Get("/search", s.projectPage(project.Annotator, s.showSearch))
		r.Get("/flags", s.projectPage(project.Annotator, s.showFlags))
		r.Get("/who-is-who", s.projectPage(project.Annotator, showNamesakes))
		r.Post("/flags", s.projectPage(project.Annotator, s.replyToFlag))
		r.Get("/entities", s.projectPage(project.Annotator, s.showCorpusEntities))
		r.Get("/entity", s.projectPage(project.Annotator, s.showCorpusEntity))
		r.Post("/entity", s.projectPage(project.Annotator, s.editCorpusEntity))
		r.Get("/entity/others", s.projectPage(project.Annotator, s.showOtherCorpusEntities))
		r.Get("/entity/relations", s.projectPage(project.Annotator, s.showTies))
		s.linkingRoutes(r)

		r.Get("/dashboard", s.projectPage(project.Adjudicator, s.showDashboard))
		r.Get("/dashboard/agreement", s.projectPage(project.Adjudicator, s.showAgreementTrend))
		r.Get("/assignments", s.projectPage(project.Adjudicator, s.showAssignments))
		r.Post("/assignments", s.projectPage(project.Lead, s.changeAssignments))
		s.agreementRoutes(r)
		r.Get("/team", s.projectPage(project.Lead, s.showTeam))
		r.Post("/team", s.projectPage(project.Lead, s.changeTeam))

		r.Get("/trash", s.projectPage(project.Lead, s.showTrash))
		r.Post("/trash", s.projectPage(project.Lead, s.changeTrash))
		r.Get("/import", s.projectPage(project.Lead, s.showImport))
		r.Get("/languages", s.projectPage(project.Lead, s.showLanguages))
		r.Post("/languages", s.projectPage(project.Lead, s.changeLanguages))
		r.Get("/jobs", s.projectPage(project.Lead, s.showJobs))
		r.Post("/jobs/{job}/dismiss", s.projectPage(project.Lead, s.dismissJob))
		r.Get("/jobs/{job}/preview", s.projectPage(project.Lead, s.showPreview))
		r.Post("/jobs/{job}/preview", s.projectPage(project.Lead, s.confirmImport))
		r.Post("/preannotate", s.projectPage(project.Lead, s.preannotate))
		r.Get("/knowledge", s.projectPage(project.Lead, s.showKnowledge))
		r.Post("/knowledge", s.projectPage(project.Lead, s.changeKnowledge))
		r.Get("/export", s.projectPage(project.Lead, s.showExport))
		r.Get("/export/losses", s.projectPage(project.Lead, s.showLosses))
	})
}
