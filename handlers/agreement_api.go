package handlers

import (
	"context"
	"net/http"

	"referent/internal/agreement"
	"referent/internal/project"
)

// Huma passes over embedded types that are not exported, so these two repeat
// their first fields.
type (
	agreementInput struct {
		Project        int64  `path:"project"`
		Chains         string `query:"chains" default:"inclusive" doc:"What stands for a mention's chain, as in the command agree."`
		FollowPointers bool   `query:"followPointers" doc:"Let a mention inherit the ambiguity of the antecedent that it names."`
		Unfinished     bool   `query:"unfinished" doc:"Include annotators who have not finished."`
	}
	disagreementsInput struct {
		Project        int64  `path:"project"`
		Chains         string `query:"chains" default:"inclusive"`
		FollowPointers bool   `query:"followPointers"`
		Unfinished     bool   `query:"unfinished"`
		Measure        string `query:"measure" default:"masi" doc:"The key of a measure or of an attribute."`
		Annotator      string `query:"annotator" doc:"With other, the names of one pair."`
		Other          string `query:"other"`
		Kind           string `query:"kind" doc:"The key of a kind of mention."`
		Document       string `query:"document" doc:"The name of one."`
		Offset         int    `query:"offset" minimum:"0" maximum:"1000000"`
		Limit          int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
	}
)

func (a api) agreementOperations() {
	operation(a, project.Adjudicator, http.MethodGet, "/projects/{project}/agreement", "getAgreement", "Measure how far the annotators agree",
		func(ctx context.Context, in *agreementInput) (project.Agreement, error) {
			return a.service.Agreement(ctx, project.AgreementQuery{
				Project: in.Project, Chains: agreement.Condition(in.Chains), FollowPointers: in.FollowPointers, Unfinished: in.Unfinished,
			}, agreement.MASI)
		})

	operation(a, project.Adjudicator, http.MethodGet, "/projects/{project}/disagreements", "listDisagreements", "List the disagreements behind a figure",
		func(ctx context.Context, in *disagreementsInput) (project.Disagreements, error) {
			selection, err := selectionOf(in.Annotator, in.Other, in.Kind)
			if err != nil {
				return project.Disagreements{}, err
			}
			return a.service.Disagreements(ctx, project.DisagreementQuery{
				AgreementQuery: project.AgreementQuery{
					Project: in.Project, Chains: agreement.Condition(in.Chains), FollowPointers: in.FollowPointers, Unfinished: in.Unfinished,
				},
				Measure: in.Measure, Selection: selection, Document: in.Document,
			}, project.Page{Offset: in.Offset, Limit: in.Limit})
		})
}
