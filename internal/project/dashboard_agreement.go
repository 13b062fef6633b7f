package project

import (
	"context"
	"time"

	"referent/internal/agreement"
)

// AgreementTrend is how agreement has moved as documents were finished.
type AgreementTrend struct {
	Days       []TrendDay  `json:"days" doc:"The days on which a document that can be compared was last finished, the earliest first."`
	HeadStarts []HeadStart `json:"headStarts" doc:"Where two annotators began from the same annotation, which raises their agreement."`
}

// TrendDay measures all documents that were finished by the end of a day.
type TrendDay struct {
	Day       time.Time         `json:"day" doc:"Its start, in the server's time zone."`
	Documents int               `json:"documents"`
	Figures   agreement.Figures `json:"figures"`
}

// AgreementTrend is apart from Dashboard, which need not wait for layers to be aligned.
func (s *Service) AgreementTrend(ctx context.Context, project int64) (AgreementTrend, error) {
	trend := AgreementTrend{Days: []TrendDay{}, HeadStarts: []HeadStart{}}
	days, err := s.AgreementOverTime(ctx, project)
	if err != nil {
		return trend, err
	}
	for _, day := range days {
		trend.Days = append(trend.Days, TrendDay(day))
	}
	work, err := s.measureWork(ctx, AgreementQuery{Project: project}) // Its tallies are kept by now.
	if err != nil {
		return trend, err
	}
	for _, d := range work.documents {
		trend.HeadStarts = append(trend.HeadStarts, d.headStarts...)
	}
	return trend, nil
}
