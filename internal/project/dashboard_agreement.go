package project

import (
	"context"
)

// AgreementTrend is how agreement has moved as documents were finished.
type AgreementTrend struct {
	Days       []AgreementOnDay `json:"days" doc:"The days on which a document that can be compared was last finished, the earliest first."`
	HeadStarts []HeadStart      `json:"headStarts" doc:"Where two annotators began from the same annotation, which raises their agreement."`
}

// AgreementTrend is apart from Dashboard, which need not wait for layers to be aligned.
func (s *Service) AgreementTrend(ctx context.Context, project int64) (AgreementTrend, error) {
	trend := AgreementTrend{Days: []AgreementOnDay{}, HeadStarts: []HeadStart{}}
	days, err := s.AgreementOverTime(ctx, project)
	if err != nil {
		return trend, err
	}
	trend.Days = append(trend.Days, days...)
	work, err := s.measureWork(ctx, AgreementQuery{Project: project}) // Its tallies are kept by now.
	if err != nil {
		return trend, err
	}
	for _, d := range work.documents {
		trend.HeadStarts = append(trend.HeadStarts, d.headStarts...)
	}
	return trend, nil
}
