package handlers

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"referent/internal/project"
)

const maxRequestSize = 16 << 20

func (s *server) apiRoutes(r chi.Router) {
	r.Use(s.requireUser(failAPI))
	r.NotFound(raw(func(http.ResponseWriter, *http.Request) error { return project.ErrNotFound }))
	r.MethodNotAllowed(raw(func(http.ResponseWriter, *http.Request) error { return errWrongMethod }))

	config := huma.DefaultConfig("Referent", "1")
	config.Servers = []*huma.Server{{URL: "/api/v1"}}
	// The default docs page loads from another host, and the hooks add a
	// "$schema" key to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	a := api{s, humachi.New(r, config)}
	a.projectOperations()
	a.searchOperations()
	a.jobOperations()
	a.linkingOperations()
	a.documentOperations()
	a.schemeOperations()
	a.dashboardOperations()
	a.namesakeOperations()
	a.teamOperations()
	a.assignmentOperations()
	a.adjudicationOperations()
	a.modelOperations()
	a.relationOperations()
	a.languageOperations()
	a.agreementOperations()
	a.knowledgeOperations()

	// These stream, which huma's typed bodies do not.
	r.Post("/projects/{project}/imports", raw(s.as(project.Lead, s.upload)))
	r.Post("/knowledge", raw(asAdministrator(s.uploadKnowledge)))
	r.Get("/projects/{project}/export", raw(s.as(project.Lead, s.download)))
	r.Get("/projects/{project}/results.csv", raw(s.as(project.Annotator, s.downloadResults)))
	r.Post("/projects/{project}/models", raw(s.as(project.Lead, s.uploadModel)))
	r.Get("/projects/{project}/models/{model}", raw(s.as(project.Lead, s.downloadModel)))
	r.Get("/documents/{document}/events", raw(s.as(project.Annotator, s.events)))
}

func raw(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			failAPI(w, r, err)
		}
	}
}

type answer[T any] struct{ Body T }

// api is where operations are registered.
type api struct {
	*server
	huma huma.API
}

// route describes an operation for those who have at least a role. That is
// checked before the request is read.
func (a api) route(least project.Role, method, path, id, summary string) huma.Operation {
	route := huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, MaxBodyBytes: maxRequestSize}
	if least != anyone {
		route.Description = "Least role: " + string(least) + "."
	}
	route.Middlewares = huma.Middlewares{func(request huma.Context, next func(huma.Context)) {
		if err := a.authorize(request.Context(), request.Param, least); err != nil {
			status, message := explain(err)
			_ = huma.WriteErr(a.huma, request, status, message) // It fails only when the client has gone.
			return
		}
		next(request)
	}}
	return route
}

// operation registers a route whose result is its JSON body.
func operation[In, Out any](a api, least project.Role, method, path, id, summary string, handle func(context.Context, *In) (Out, error)) {
	huma.Register(a.huma, a.route(least, method, path, id, summary), func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, apiError(err)
		}
		return &answer[Out]{out}, nil
	})
}
