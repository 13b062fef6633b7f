package web

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// This file reads the OpenAPI document for the page that shows it.

func operationsOn(api *huma.OpenAPI, topic string) (found []*huma.Operation) {
	for _, route := range slices.Sorted(maps.Keys(api.Paths)) {
		item := api.Paths[route]
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Delete} {
			if op != nil && slices.Contains(op.Tags, topic) {
				found = append(found, op)
			}
		}
	}
	return found
}

// successOf returns the status of an operation's answer, and its content by media type.
func successOf(op *huma.Operation) (status string, content map[string]*huma.MediaType) {
	status = slices.Min(slices.Collect(maps.Keys(op.Responses)))
	return status, op.Responses[status].Content
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func schemaName(s *huma.Schema) string { return path.Base(s.Ref) }

func valuesOf(s *huma.Schema) *huma.Schema {
	values, _ := s.AdditionalProperties.(*huma.Schema)
	return values
}

// limitsOf says in words what a schema allows beyond its type.
func limitsOf(s *huma.Schema) string {
	var limits []string
	if values := cmp.Or(s.Items, s).Enum; len(values) > 0 {
		limits = append(limits, "One of: "+strings.Join(strings.Fields(strings.Trim(fmt.Sprint(values), "[]")), ", ")+".")
	}
	if s.Minimum != nil && s.Maximum != nil {
		limits = append(limits, fmt.Sprintf("From %.0f to %.0f.", *s.Minimum, *s.Maximum))
	}
	if s.MaxLength != nil {
		limits = append(limits, fmt.Sprintf("At most %d characters.", *s.MaxLength))
	}
	if s.Default != nil {
		limits = append(limits, fmt.Sprintf("By default %v.", s.Default))
	}
	return strings.Join(limits, " ")
}
