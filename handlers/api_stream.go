package handlers

import (
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/project"
)

// stream describes a route that takes or gives a file, which huma's typed bodies would hold in memory.
type stream struct {
	method, path, id, summary string
	// query has the name and the meaning of each parameter.
	query [][2]string
	// takes and gives are media types, of the request and of an answer that is not JSON.
	takes, gives string
	status       int
	// answer is a value of the type of a JSON answer.
	answer any
}

const (
	multipartType = "multipart/form-data"
	zipType       = "application/zip"
	bytesType     = "application/octet-stream"
)

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

// stream registers a plain handler, and describes it as huma would.
func (a api) stream(least project.Role, route stream, handle handler) {
	a.router.Method(route.method, route.path, raw(a.as(least, handle)))

	op, schemas := a.route(least, route.method, route.path, route.id, route.summary), a.described.Components.Schemas
	for _, match := range pathParameter.FindAllStringSubmatch(route.path, -1) {
		op.Parameters = append(op.Parameters, &huma.Param{Name: match[1], In: "path", Required: true, Schema: &huma.Schema{Type: "string"}})
	}
	for _, parameter := range route.query {
		op.Parameters = append(op.Parameters, &huma.Param{Name: parameter[0], In: "query", Description: parameter[1], Schema: &huma.Schema{Type: "string"}})
	}
	file := &huma.Schema{Type: "string", Format: "binary"}
	if body := file; route.takes != "" {
		if route.takes == multipartType {
			body = &huma.Schema{Type: "object", Properties: map[string]*huma.Schema{"files": {Type: "array", Items: file}}}
		}
		op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{route.takes: {Schema: body}}}
	}
	content := map[string]*huma.MediaType{}
	if route.answer != nil {
		content["application/json"] = &huma.MediaType{Schema: schemas.Schema(reflect.TypeOf(route.answer), true, "")}
	} else if route.gives != "" {
		content[route.gives] = &huma.MediaType{Schema: file}
	}
	op.Responses = map[string]*huma.Response{
		strconv.Itoa(route.status): {Description: http.StatusText(route.status), Content: content},
		"default": {Description: "Error", Content: map[string]*huma.MediaType{
			"application/problem+json": {Schema: schemas.Schema(reflect.TypeFor[huma.ErrorModel](), true, "")},
		}},
	}
	a.described.AddOperation(&op)
}

func sendJSON(w http.ResponseWriter, status int, value any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(value)
}
