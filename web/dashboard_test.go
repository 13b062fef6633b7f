package web

import (
	"slices"
	"testing"
	"time"

	"referent/internal/agreement"
	"referent/internal/project"
)

func TestNeedsNameThoseWhoAreIdleQuietOrGone(t *testing.T) {
	now := time.Date(2026, time.March, 31, 9, 0, 0, 0, time.UTC)
	busy := project.ByState{"finished": {Documents: 1}, "todo": {Documents: 2}}
	v := DashboardView{Now: now, Dashboard: project.Dashboard{Flags: 1, Remaining: project.Amount{Documents: 6}, People: []project.Person{
		{Name: "at work", Role: project.Annotator, Progress: busy, LastActive: now.AddDate(0, 0, -6).Unix()},
		{Name: "quiet", Role: project.Annotator, Progress: busy, LastActive: now.AddDate(0, 0, -7).Unix()},
		{Name: "idle", Role: project.Annotator},
		{Name: "practising", Role: project.Annotator, Practice: []project.PracticeTask{{}}},
		{Name: "stand-in", Role: project.Annotator, StandIn: true},
		{Name: "lead", Role: project.Lead},
		{Name: "gone", Progress: busy},
	}}}
	var got []string
	for _, n := range v.needs() {
		got = append(got, n.figure+" "+n.what)
	}
	want := []string{"1 flag to discuss", "quiet last worked 7 days ago", "idle has nothing to do", "gone left with 2 documents unfinished"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRareTypesShareARowAndNoneIsLost(t *testing.T) {
	var v DashboardView
	v.Corpus.Types = map[string]int{"": 20, "a&b": 9, "c": 8, "d": 7, "e": 6, "f": 5, "g": 3, "h": 2, "i": 1}
	bars := v.types()
	want := []bar{{"Not given", "", 20}, {"a&b", "/projects/0/search?type=a%26b", 9}, {"3 others", "", 6}}
	if got := []bar{bars[0], bars[1], bars[len(bars)-1]}; len(bars) != 7 || !slices.Equal(got, want) {
		t.Errorf("got %v, want seven with %v", bars, want)
	}
}

func TestRatesHaveTwoFigures(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 7.4: "7", 99.6: "100", 264: "260", 12_549: "13,000"} {
		if got := rate(&value); got != want {
			t.Errorf("%v shows as %s, want %s", value, got, want)
		}
	}
}

func TestTrendKeepsEveryValueInsideItsChart(t *testing.T) {
	now := time.Date(2026, time.March, 31, 9, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		lowest float64
		bottom string
	}{{1, "0.6"}, {0.55, "0.5"}, {0.3, "0.2"}, {0, "0.0"}, {-0.7, "-1.0"}} {
		chart := newTrendChart([]project.AgreementOnDay{
			{Day: now.AddDate(0, 0, -3), Figures: agreement.Figures{}},
			{Day: now.AddDate(0, 0, -2), Figures: agreement.Figures{agreement.MASI: {Value: &c.lowest}}},
		}, now)
		points, bottom := chart.curves[0].points, chart.up[len(chart.up)-1].label
		if len(points) != 1 || points[0].y < 0 || points[0].y > 1 || bottom != c.bottom || chart.rows[0][2] != "undefined" {
			t.Errorf("%v gives the points %v above %s, and the rows %q", c.lowest, points, bottom, chart.rows)
		}
	}
}
