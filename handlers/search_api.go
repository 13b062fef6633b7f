package handlers

import (
	"context"
	"net/http"

	"referent/annotation"
	"referent/internal/project"
	"referent/search"
)

func (a api) searchOperations() {
	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/search", "search", "Rank entities by their words", a.search)
	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/results", "query", "Run a query", a.query)
	a.stream(project.Annotator, stream{
		method: http.MethodGet, path: "/projects/{project}/results.csv", id: "downloadResults", summary: "Get all results of a query",
		query: [][2]string{{"q", "As for query."}, {"view", "As for query."}, {"sort", "As for query."}}, gives: "text/csv", status: http.StatusOK,
	}, a.downloadResults)
}

type searchInput struct {
	Project int64               `path:"project"`
	Words   string              `query:"q" maxLength:"500"`
	AnyWord bool                `query:"any" doc:"Rank what may be the same thing under any name, instead of matching all words."`
	Like    annotation.EntityID `query:"like" doc:"With any, an entity of the document notIn whose mentions take the place of q."`
	Type    string              `query:"type"`
	Subtype string              `query:"subtype"`
	NotIn   int64               `query:"notIn" doc:"A document to leave out."`
	Offset  int                 `query:"offset" minimum:"0" maximum:"1000000"`
	Limit   int                 `query:"limit" minimum:"1" maximum:"200" default:"20"`
}

func (s *server) search(ctx context.Context, in *searchInput) (project.Hits, error) {
	return s.service.Search(ctx, userOf(ctx), project.Query{
		Project: in.Project, Words: in.Words, AnyWord: in.AnyWord, Like: in.Like, Type: in.Type, Subtype: in.Subtype,
		NotIn: in.NotIn, Offset: in.Offset, Limit: in.Limit,
	})
}

type queryInput struct {
	Project int64        `path:"project"`
	Query   string       `query:"q" doc:"In the query language. When empty, everything matches."`
	View    search.View  `query:"view" enum:"entities,mentions,documents,corpus-entities" default:"entities"`
	Order   search.Order `query:"sort" enum:"left,mention,right" doc:"Sorts mentions by their words, or by those beside them."`
	Offset  int          `query:"offset" minimum:"0" maximum:"100000000"`
	Limit   int          `query:"limit" minimum:"1" maximum:"200" default:"25"`
}

func (s *server) query(ctx context.Context, in *queryInput) (project.Found, error) {
	results, err := s.service.Find(ctx, userOf(ctx), project.Finding{Project: in.Project, Query: in.Query, View: in.View, Order: in.Order})
	if err != nil {
		return project.Found{}, err
	}
	return results.Page(ctx, project.Page{Offset: in.Offset, Limit: in.Limit})
}
