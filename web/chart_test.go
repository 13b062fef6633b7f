package web

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/project"
)

func TestCountAxisIsRoundAndHighEnough(t *testing.T) {
	for highest, want := range map[int][]string{
		0:       {"0", "1"},
		4:       {"0", "1", "2", "3", "4"},
		486:     {"0", "200", "400", "600"},
		1900:    {"0", "500", "1000", "1500", "2000"},
		2001:    {"0", "1k", "2k", "3k"},
		130_000: {"0", "50k", "100k", "150k"},
	} {
		ticks, top := countAxis(highest)
		var got []string
		for _, tick := range ticks {
			got = append(got, tick.label)
		}
		if !slices.Equal(got, want) || top < highest {
			t.Errorf("up to %d: got %q with the top %d, want %q", highest, got, top, want)
		}
	}
}

func TestCalendarHasAPeriodForEachDay(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	annotationtest.Check(t, func(t *rapid.T) {
		now := time.Date(2026, 1, rapid.IntRange(1, 365).Draw(t, "today"), 12, 0, 0, 0, zone)
		span := rapid.IntRange(0, 1000).Draw(t, "span")
		c := newCalendar(now.AddDate(0, 0, -span), now)
		if len(c.starts) < 7 || len(c.starts) > 46 || len(c.ticks()) > 5 {
			t.Fatalf("%d periods and %d labels", len(c.starts), len(c.ticks()))
		}
		day := project.StartOfDay(now.AddDate(0, 0, -rapid.IntRange(0, span).Draw(t, "days ago")))
		want := map[string]time.Time{
			"day": day, "week": day.AddDate(0, 0, -(int(day.Weekday())+6)%7), "month": time.Date(day.Year(), day.Month(), 1, 0, 0, 0, 0, zone),
		}[c.unit]
		if got := c.starts[c.period(day)]; !got.Equal(want) {
			t.Fatalf("%v is in the %s of %v, want %v", day, c.unit, got, want)
		}
	})
}
