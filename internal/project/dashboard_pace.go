package project

import (
	"cmp"
	"math"
	"slices"
	"time"

	"referent/internal/store"
)

// What a forecast rests on.
const (
	// ForecastDays is how far it looks back.
	ForecastDays = 28
	// ForecastLeastDocuments must have been finished in that time.
	ForecastLeastDocuments = 5
	// ForecastLeastDays is on how many different days.
	ForecastLeastDays = 3
)

// WorkDay is what was finished on one day, and still is.
type WorkDay struct {
	Day time.Time `json:"day" doc:"Its start, in the server's time zone."`
	Amount
}

// Forecast says when annotation will be done at the present pace.
type Forecast struct {
	Day          time.Time `json:"day"`
	TokensPerDay float64   `json:"tokensPerDay" doc:"Days off count too."`
	Days         int       `json:"days" doc:"Over how many of the last days that pace was measured."`
}

type finish struct {
	document store.Outline
	at       int64
}

// StartOfDay is the midnight before t, in t's time zone.
func StartOfDay(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}

// DaysBetween counts calendar days, whatever the clocks did between them.
func DaysBetween(from, to time.Time) int {
	return int(math.Round(StartOfDay(to).Sub(StartOfDay(from)).Hours() / 24))
}

func workDays(finished []finish, zone *time.Location) []WorkDay {
	slices.SortFunc(finished, func(a, b finish) int { return cmp.Compare(a.at, b.at) })
	days := []WorkDay{}
	for _, f := range finished {
		if day := StartOfDay(time.Unix(f.at, 0).In(zone)); len(days) == 0 || !days[len(days)-1].Day.Equal(day) {
			days = append(days, WorkDay{Day: day})
		}
		days[len(days)-1].add(f.document)
	}
	return days
}

func forecast(days []WorkDay, remaining Amount, now time.Time) *Forecast {
	var recent Amount
	var worked int
	for _, day := range days {
		if DaysBetween(day.Day, now) < ForecastDays {
			recent, worked = Amount{recent.Documents + day.Documents, recent.Tokens + day.Tokens}, worked+1
		}
	}
	if remaining.Documents == 0 || recent.Documents < ForecastLeastDocuments || worked < ForecastLeastDays || recent.Tokens == 0 {
		return nil
	}
	span := min(ForecastDays, DaysBetween(days[0].Day, now)+1)
	span = max(span, worked) // The clock may have been set back.
	pace := float64(recent.Tokens) / float64(span)
	return &Forecast{StartOfDay(now).AddDate(0, 0, int(math.Ceil(float64(remaining.Tokens)/pace))), pace, span}
}
