package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"referent/internal/agreement"
)

// AgreementTrend is how agreement has moved as documents were finished.
type AgreementTrend struct {
	Days       []AgreementOnDay `json:"days" doc:"The days on which a document that can be compared was last finished, the earliest first."`
	HeadStarts []HeadStart      `json:"headStarts" doc:"Where two annotators began from the same annotation, which raises their agreement."`
}

// AgreementOnDay measures the documents that were finished by the end of a day.
type AgreementOnDay struct {
	Day       time.Time         `json:"day" doc:"Its start, in the server's time zone."`
	Documents int               `json:"documents"`
	Figures   agreement.Figures `json:"figures"`
}

// AgreementTrend is apart from Dashboard, which need not wait for layers to be aligned.
func (s *Service) AgreementTrend(ctx context.Context, project int64) (AgreementTrend, error) {
	work, err := s.measureWork(ctx, AgreementQuery{Project: project})
	if err != nil {
		return AgreementTrend{}, err
	}
	trend := AgreementTrend{Days: []AgreementOnDay{}, HeadStarts: work.headStarts()}
	slices.SortStableFunc(work.documents, func(a, b *comparedDocument) int { return cmp.Compare(a.finishedAt, b.finishedAt) })
	dayOf := func(d *comparedDocument) time.Time {
		year, month, day := time.Unix(d.finishedAt, 0).Date()
		return time.Date(year, month, day, 0, 0, 0, 0, time.Local)
	}
	tallies := work.tallies()
	for i, d := range work.documents {
		if next := i + 1; next == len(tallies) || !dayOf(work.documents[next]).Equal(dayOf(d)) {
			trend.Days = append(trend.Days, AgreementOnDay{dayOf(d), next, agreement.Sum(tallies[:next], agreement.Selection{})})
		}
	}
	return trend, nil
}
