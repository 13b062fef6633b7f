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
	api := humachi.New(r, config)
	s.projectAPI(api)
	s.documentAPI(api)
	s.schemeAPI(api)

	// These stream, which huma's typed bodies do not.
	r.Post("/projects/{project}/imports", raw(s.upload))
	r.Get("/projects/{project}/export", raw(s.download))
	r.Get("/documents/{document}/events", raw(s.events))
}

func raw(handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			failAPI(w, r, err)
		}
	}
}

type answer[T any] struct{ Body T }

// operation registers a route whose result is its JSON body.
func operation[In, Out any](api huma.API, method, path, id, summary string, handle func(context.Context, *In) (Out, error)) {
	route := huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, MaxBodyBytes: maxRequestSize}
	huma.Register(api, route, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, apiError(err)
		}
		return &answer[Out]{out}, nil
	})
}
