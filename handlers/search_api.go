package handlers

import (
	"context"
	"net/http"

	"referent/internal/project"
)

func (a api) searchOperations() {
	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/search", "search", "Find entities", a.search)
}

type searchInput struct {
	Project int64  `path:"project"`
	Words   string `query:"q" maxLength:"500"`
	AnyWord bool   `query:"any" doc:"Match any word of a name or a head, instead of all words."`
	Type    string `query:"type"`
	Subtype string `query:"subtype"`
	NotIn   int64  `query:"notIn" doc:"A document to leave out."`
	Offset  int    `query:"offset" minimum:"0" maximum:"1000000"`
	Limit   int    `query:"limit" minimum:"1" maximum:"200" default:"20"`
}

func (s *server) search(ctx context.Context, in *searchInput) (project.Hits, error) {
	return s.service.Search(ctx, userOf(ctx), project.Query{
		Project: in.Project, Words: in.Words, AnyWord: in.AnyWord, Type: in.Type, Subtype: in.Subtype,
		NotIn: in.NotIn, Offset: in.Offset, Limit: in.Limit,
	})
}
