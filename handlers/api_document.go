package handlers

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"referent/annotation"
	"referent/internal/project"
)

type documentInput struct {
	Document int64 `path:"document"`
}

type candidatesInput struct {
	Document int64                `path:"document"`
	Mention  annotation.MentionID `query:"mention" required:"true"`
	Limit    int                  `query:"limit" minimum:"1" maximum:"50" default:"8"`
}

func (s *server) documentAPI(api huma.API) {
	operation(api, http.MethodGet, "/documents/{document}/text", "getText", "Get a document's text, tokens and sentences",
		func(ctx context.Context, in *documentInput) (project.Text, error) {
			return s.service.Text(ctx, in.Document)
		})

	operation(api, http.MethodGet, "/documents/{document}/layer", "getLayer", "Get the layer that you edit",
		func(ctx context.Context, in *documentInput) (project.WorkingLayer, error) {
			return s.service.WorkingLayer(ctx, userOf(ctx), in.Document)
		})

	operation(api, http.MethodGet, "/documents/{document}/links", "listLinks", "List a document's links to corpus entities",
		func(ctx context.Context, in *documentInput) ([]project.Standing, error) {
			return s.service.Standings(ctx, in.Document)
		})

	operation(api, http.MethodGet, "/documents/{document}/candidates", "listCandidates", "Rank the entities that a mention may refer to",
		func(ctx context.Context, in *candidatesInput) ([]project.Candidate, error) {
			return s.service.Candidates(ctx, userOf(ctx), in.Document, in.Mention, in.Limit)
		})
}
