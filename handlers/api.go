package handlers

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"referent/internal/format"
	"referent/internal/project"
	"referent/web"
)

const (
	apiRoot        = "/api/v1"
	maxRequestSize = 16 << 20
)

func (s *server) apiRoutes(r chi.Router) {
	r.Use(s.requireUser(failAPI))
	r.NotFound(raw(func(http.ResponseWriter, *http.Request) error { return project.ErrNotFound }))
	r.MethodNotAllowed(raw(func(http.ResponseWriter, *http.Request) error { return errWrongMethod }))

	config := huma.DefaultConfig("Referent", "1")
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Servers = []*huma.Server{{URL: web.Path(apiRoot)}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}}
	// The default docs page loads from another host, and the hooks add a
	// "$schema" key to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	s.described = config.OpenAPI
	all := api{server: s, huma: humachi.New(r, config), router: r}
	for _, topic := range []struct {
		title  string
		routes []func(api)
	}{
		{"Projects", []func(api){api.projectOperations, api.jobOperations, api.schemeOperations, api.languageOperations, api.trashOperations}},
		{"Import, export and releases", []func(api){api.importOperations, api.exportOperations, api.releaseOperations, api.archiveOperations}},
		{"Annotation", []func(api){api.documentOperations}},
		{"Search", []func(api){api.searchOperations}},
		{"Links between documents", []func(api){api.linkingOperations, api.namesakeOperations}},
		{"Teams", []func(api){api.teamOperations, api.assignmentOperations, api.dashboardOperations}},
		{"Agreement and adjudication", []func(api){api.agreementOperations, api.adjudicationOperations}},
		{"Models and knowledge", []func(api){api.modelOperations, api.relationOperations, api.knowledgeOperations}},
	} {
		all.topic, config.Tags = topic.title, append(config.Tags, &huma.Tag{Name: topic.title})
		for _, register := range topic.routes {
			register(all)
		}
	}
}

// schemaName keeps the types of package format apart from their namesakes.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	if t.PkgPath() == reflect.TypeFor[format.Choice]().PkgPath() {
		return "Format" + name
	}
	return name
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, apiRoot+"/") }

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
	huma   huma.API
	router chi.Router
	// topic is the heading under which they stand in the reference.
	topic string
}

// route describes an operation for those who have at least a role. That is
// checked before the request is read.
func (a api) route(least project.Role, method, path, id, summary string) huma.Operation {
	route := huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, Tags: []string{a.topic}, MaxBodyBytes: maxRequestSize}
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
