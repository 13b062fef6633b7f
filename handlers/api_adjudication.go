package handlers

import (
	"context"
	"net/http"

	"referent/handlers/internal/input"
	"referent/internal/project"
)

type adjudicationSources struct {
	Layers []int64 `json:"layers,omitempty" doc:"When absent, all annotators' layers, or else the one that they would start from."`
}

func (a api) adjudicationOperations() {
	s := a.service
	operation(a, project.Annotator, http.MethodGet, "/documents/{document}/comparison", "compare", "List where two layers differ",
		func(ctx context.Context, in *struct {
			input.DocumentLayer
			Against project.LayerName `query:"against" required:"true" doc:"The key: 'adjudicated', or a layer's id."`
		},
		) (project.Comparison, error) {
			return s.Compare(ctx, userOf(ctx), in.At(), in.Against)
		})

	operation(a, project.Adjudicator, http.MethodPost, "/documents/{document}/adjudication", "adjudicate", "Begin adjudicating, or add sources",
		func(ctx context.Context, in *struct {
			Document int64 `path:"document"`
			Body     adjudicationSources
		},
		) (project.Adjudication, error) {
			if err := s.Adjudicate(ctx, userOf(ctx), in.Document, in.Body.Layers); err != nil {
				return project.Adjudication{}, err
			}
			return s.Adjudication(ctx, userOf(ctx), in.Document)
		})

	operation(a, project.Adjudicator, http.MethodGet, "/documents/{document}/adjudication", "getAdjudication", "List an adjudication's sources and questions",
		func(ctx context.Context, in *documentInput) (project.Adjudication, error) {
			return s.Adjudication(ctx, userOf(ctx), in.Document)
		})

	operation(a, project.Adjudicator, http.MethodDelete, "/documents/{document}/adjudication", "discardAdjudication", "Delete the adjudicated layer",
		func(ctx context.Context, in *documentInput) (struct{}, error) {
			return struct{}{}, s.DiscardAdjudication(ctx, userOf(ctx), in.Document)
		})

	operation(a, project.Adjudicator, http.MethodPost, "/documents/{document}/adjudication/finish", "finishAdjudication", "Mark a document as adjudicated",
		func(ctx context.Context, in *documentInput) (struct{}, error) {
			return struct{}{}, s.FinishAdjudication(ctx, userOf(ctx), in.Document)
		})
}
