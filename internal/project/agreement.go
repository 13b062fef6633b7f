package project

import (
	"cmp"
	"context"
	"slices"
	"time"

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
	result := Agreement{Report: agreement.NewReport(work.tallies(), rankBy), HeadStarts: []HeadStart{}, Waiting: work.waiting}
	result.UseVerdicts(verdictsOf(work.links))
	for _, d := range work.documents {
		result.HeadStarts = append(result.HeadStarts, d.headStarts...)
	}
	return result, nil
}

// AgreementOnDay measures the documents that were finished by the end of a day.
type AgreementOnDay struct {
	Day       time.Time         `json:"day" doc:"Its start, in the server's time zone."`
	Documents int               `json:"documents"`
	Figures   agreement.Figures `json:"figures"`
}

// AgreementOverTime has an entry for each day on which a document that can be
// compared was last finished, the earliest first.
func (s *Service) AgreementOverTime(ctx context.Context, project int64) ([]AgreementOnDay, error) {
	work, err := s.measureWork(ctx, AgreementQuery{Project: project})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(work.documents, func(a, b *comparedDocument) int { return cmp.Compare(a.finishedAt, b.finishedAt) })
	dayOf := func(d *comparedDocument) time.Time {
		year, month, day := time.Unix(d.finishedAt, 0).Date()
		return time.Date(year, month, day, 0, 0, 0, 0, time.Local)
	}
	var days []AgreementOnDay
	tallies := work.tallies()
	for i, d := range work.documents {
		if next := i + 1; next == len(tallies) || !dayOf(work.documents[next]).Equal(dayOf(d)) {
			days = append(days, AgreementOnDay{dayOf(d), next, agreement.Sum(tallies[:next], agreement.Selection{})})
		}
	}
	return days, nil
}
