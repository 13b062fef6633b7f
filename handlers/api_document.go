package handlers

import (
	"context"
	"net/http"

	"referent/annotation"
	"referent/handlers/internal/input"
	"referent/internal/project"
)

type documentInput struct {
	Document int64 `path:"document"`
}

type revisionInput struct {
	input.DocumentLayer
	Revision int64 `query:"revision" default:"-1" doc:"Get it as it was at this revision."`
	Unless   int64 `query:"unless" default:"-1" doc:"Leave the records out if it is still at this revision."`
}

type linksInput struct {
	input.DocumentLayer
	Entities []annotation.EntityID `query:"entity,explode" maxItems:"100" doc:"Only the links of these entities."`
}

type historyInput struct {
	input.DocumentLayer
	input.Paging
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
	input.DocumentLayer
	Mention annotation.MentionID `query:"mention" required:"true"`
	Limit   int                  `query:"limit" minimum:"1" maximum:"50" default:"8"`
}

func (a api) documentOperations() {
	s := a.service
	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/text", "getText", "Get a document's text, tokens and sentences",
		func(ctx context.Context, in *documentInput) (project.Text, error) {
			return s.Text(ctx, in.Document)
		})

	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/layer", "getLayer", "Get a layer",
		func(ctx context.Context, in *revisionInput) (project.WorkingLayer, error) {
			if in.Revision >= 0 {
				return s.PastLayer(ctx, userOf(ctx), in.At(), in.Revision)
			}
			return s.WorkingLayer(ctx, userOf(ctx), in.At(), in.Unless)
		})

	listing(a, project.Annotator, "/documents/{document}/history", "listHistory", "List who did what to a layer, the newest first",
		func(ctx context.Context, in *historyInput, page project.Page) ([]project.Happening, error) {
			return s.Timeline(ctx, userOf(ctx), in.At(), page)
		})

	operation(a, project.Annotator, http.MethodPost, "/projects/{project}/edits", "submit", "Make an edit, answer a question, decide a link, or take one back",
		func(ctx context.Context, in *projectBody[project.Submission]) (project.Entry, error) {
			return s.Submit(ctx, userOf(ctx), in.Project, in.Body)
		})

	a.stream(project.Annotator, stream{
		method: http.MethodGet, path: "/documents/{document}/events", id: "listen", summary: "Open a WebSocket that tells of each change",
		query: [][2]string{{"layer", "As for getLayer."}}, status: http.StatusSwitchingProtocols,
	}, a.events)

	listing(a, project.Annotator, "/projects/{project}/flags", "listFlags", "List the mentions that are marked as doubtful, with their comments",
		func(ctx context.Context, in *projectList, page project.Page) ([]project.Doubt, error) {
			return s.Doubts(ctx, userOf(ctx), in.Project, page)
		})

	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/comments", "listComments", "List a document's comments",
		func(ctx context.Context, in *documentInput) ([]project.Comment, error) {
			return s.Comments(ctx, userOf(ctx), in.Document)
		})

	operation(a, project.Annotator, http.MethodPost, "/documents/{document}/comments", "addComment", "Comment on a mention",
		func(ctx context.Context, in *commentInput) (struct{}, error) {
			comment := project.Comment{ID: in.Body.ID, Mention: in.Body.Mention, Text: in.Body.Text}
			return struct{}{}, s.AddComment(ctx, userOf(ctx), in.Document, comment)
		})

	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/links", "listLinks", "List a document's links to corpus entities",
		func(ctx context.Context, in *linksInput) ([]project.Standing, error) {
			return s.Standings(ctx, userOf(ctx), in.At(), in.Entities...)
		})

	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/candidates", "listCandidates", "Rank the entities that a mention may refer to",
		func(ctx context.Context, in *candidatesInput) ([]project.Candidate, error) {
			return s.Candidates(ctx, userOf(ctx), in.At(), in.Mention, in.Limit)
		})
}
