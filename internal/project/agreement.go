package project

import (
	"context"

	"referent/internal/agreement"
)

// AgreementQuery says whose work to compare, and how.
type AgreementQuery struct {
	Project        int64
	Chains         agreement.Condition
	FollowPointers bool
	// Unfinished adds the layers of annotators who are still at work.
	Unfinished bool
}

// Agreement is how far a project's annotators agree.
type Agreement struct {
	*agreement.Report
	HeadStarts []HeadStart `json:"headStarts" doc:"Where two annotators began from the same annotation, which raises their agreement."`
	Waiting    int         `json:"waiting" doc:"The documents in which unfinished work was left out that could be compared."`
	BlindLinks bool        `json:"blindLinks" doc:"Whether the verdicts on links between documents are those of a blind review."`
}

// HeadStart says that two annotators of a document began from the same annotation.
type HeadStart struct {
	Document   string         `json:"document"`
	Annotators agreement.Pair `json:"annotators"`
	From       Start          `json:"from" enum:"suggestions,imported"`
}

// Agreement measures a project. Documents and kinds of mention come with those
// that agree least first, by the measure with the key rankBy.
func (s *Service) Agreement(ctx context.Context, q AgreementQuery, rankBy string) (Agreement, error) {
	work, err := s.measureWork(ctx, q)
	if err != nil {
		return Agreement{}, err
	}
	result := Agreement{Report: agreement.NewReport(work.tallies(), rankBy), HeadStarts: work.headStarts(), Waiting: work.waiting, BlindLinks: judgedBlind(work.links)}
	result.UseVerdicts(verdictsOf(work.links))
	return result, nil
}
