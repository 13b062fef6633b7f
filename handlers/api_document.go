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

type layerInput struct {
	Document int64 `path:"document"`
	Revision int64 `query:"revision" default:"-1" doc:"Get it as it was at this revision."`
	Unless   int64 `query:"unless" default:"-1" doc:"Leave the records out if it is still at this revision."`
}

type linksInput struct {
	Document int64                 `path:"document"`
	Entities []annotation.EntityID `query:"entity,explode" maxItems:"100" doc:"Only the links of these entities."`
}

type historyInput struct {
	Document int64 `path:"document"`
	Offset   int   `query:"offset" minimum:"0"`
	Limit    int   `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

type commentInput struct {
	Document int64 `path:"document"`
	Body     newComment
}

type newComment struct {
	ID      string               `json:"id" minLength:"1" maxLength:"64" doc:"Made by the client. Sending it again adds nothing."`
	Mention annotation.MentionID `json:"mention" minLength:"1" maxLength:"500"`
	Text    string               `json:"text"`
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
		func(ctx context.Context, in *layerInput) (project.WorkingLayer, error) {
			if in.Revision >= 0 {
				return s.service.PastLayer(ctx, userOf(ctx), in.Document, in.Revision)
			}
			return s.service.WorkingLayer(ctx, userOf(ctx), in.Document, in.Unless)
		})

	operation(api, http.MethodGet, "/documents/{document}/history", "listHistory", "List who did what to your layer, the newest first",
		func(ctx context.Context, in *historyInput) ([]project.Happening, error) {
			return s.service.Timeline(ctx, userOf(ctx), in.Document, project.Page{Offset: in.Offset, Limit: in.Limit})
		})

	operation(api, http.MethodGet, "/documents/{document}/comments", "listComments", "List a document's comments",
		func(ctx context.Context, in *documentInput) ([]project.Comment, error) {
			return s.service.Comments(ctx, in.Document)
		})

	operation(api, http.MethodPost, "/documents/{document}/comments", "addComment", "Comment on a mention",
		func(ctx context.Context, in *commentInput) (struct{}, error) {
			comment := project.Comment{ID: in.Body.ID, Mention: in.Body.Mention, Text: in.Body.Text}
			return struct{}{}, s.service.AddComment(ctx, userOf(ctx), in.Document, comment)
		})

	operation(api, http.MethodGet, "/documents/{document}/links", "listLinks", "List a document's links to corpus entities",
		func(ctx context.Context, in *linksInput) ([]project.Standing, error) {
			return s.service.Standings(ctx, in.Document, in.Entities...)
		})

	operation(api, http.MethodGet, "/documents/{document}/candidates", "listCandidates", "Rank the entities that a mention may refer to",
		func(ctx context.Context, in *candidatesInput) ([]project.Candidate, error) {
			return s.service.Candidates(ctx, userOf(ctx), in.Document, in.Mention, in.Limit)
		})
}
