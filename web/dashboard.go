package web

import (
	"fmt"
	"math"
	"time"

	"referent/internal/project"
	"referent/internal/words"
)

// DashboardView is a project's figures at one time.
type DashboardView struct {
	Place
	project.Dashboard
	Now time.Time
}

// quietDays without work make someone who has some worth a look.
const quietDays = 7

// need is something that waits for a lead.
type need struct{ figure, what, url string }

func (v DashboardView) assignmentsURL(show any) string {
	return fmt.Sprint(v.URL("assignments"), "?show=", show)
}

func (v DashboardView) needs() (needs []need) {
	count := func(n int, noun, rest, url string) {
		if n > 0 {
			needs = append(needs, need{words.Count(n, noun), rest, url})
		}
	}
	count(v.ToAdjudicate, "document", "to adjudicate", v.assignmentsURL("adjudicate"))
	count(v.Flags, "flag", "to discuss", v.URL("flags"))
	count(v.Unassigned.Documents, "document", "that nobody has", v.assignmentsURL("unassigned"))
	count(v.Corpus.OpenLinks, "link", "across documents to review", v.URL("entities")+"?open=on")
	for _, p := range v.People {
		switch open := unfinished(p); {
		case p.StandIn:
		case p.Role == "" && open > 0:
			needs = append(needs, need{p.Name, "left with " + words.Count(open, "document") + " unfinished", v.assignmentsURL(p.ID)})
		case p.Role == project.Annotator && open == 0 && v.Remaining.Documents > 0:
			needs = append(needs, need{p.Name, "has nothing to do", v.URL("assignments")})
		case open > 0 && p.LastActive != 0 && v.daysSince(p.LastActive) >= quietDays:
			needs = append(needs, need{p.Name, "last worked " + v.ago(p.LastActive), v.assignmentsURL(p.ID)})
		}
	}
	return needs
}

func unfinished(p project.Person) int {
	open := p.Progress.Total().Documents - p.Progress["finished"].Documents
	for _, task := range p.Practice {
		if task.Score == nil {
			open++
		}
	}
	return open
}

func (v DashboardView) daysSince(seconds int64) int {
	return project.DaysBetween(time.Unix(seconds, 0).In(v.Now.Location()), v.Now)
}

func (v DashboardView) ago(seconds int64) string {
	switch days := v.daysSince(seconds); {
	case seconds == 0:
		return "not yet"
	case days <= 0:
		return "today"
	case days == 1:
		return "yesterday"
	default:
		return words.Count(days, "day") + " ago"
	}
}

// annotated is the share of the tokens that annotators are done with. It rounds
// down, so that 100% means all.
func (v DashboardView) annotated() string {
	return fmt.Sprint(100*(v.Progress["finished"].Tokens+v.Progress["adjudicated"].Tokens)/max(1, v.Progress.Total().Tokens), "%")
}

func (v DashboardView) forecastDay() string {
	if v.Forecast.Day.Year() == v.Now.Year() {
		return v.Forecast.Day.Format("2 January")
	}
	return v.Forecast.Day.Format("2 January 2006")
}

// paceChart has a column for each period since work was first finished.
type paceChart struct {
	calendar
	up      []tick
	tops    []point
	summary string
	figures
}

func (v DashboardView) pace() paceChart {
	chart := paceChart{calendar: newCalendar(v.Days[0].Day, v.Now), figures: figures{headings: []string{"When", "Documents", "Tokens"}}}
	amounts, highest := make([]project.Amount, len(chart.starts)), 0
	for _, day := range v.Days {
		amount := &amounts[chart.period(day.Day)]
		amount.Documents, amount.Tokens = amount.Documents+day.Documents, amount.Tokens+day.Tokens
		highest = max(highest, amount.Tokens)
	}
	var top int
	chart.up, top = countAxis(highest)
	for i, amount := range amounts {
		chart.tops = append(chart.tops, point{chart.middle(i), shareOf(amount.Tokens, top), chart.title(i) + ": " + describeAmount(amount)})
		if amount.Documents > 0 {
			chart.rows = append(chart.rows, []string{chart.title(i), words.Number(amount.Documents), words.Number(amount.Tokens)})
		}
	}
	chart.summary = fmt.Sprintf("Tokens finished each %s: %s this %[1]s, and %[3]s at most.",
		chart.unit, words.Number(amounts[len(amounts)-1].Tokens), words.Number(highest))
	return chart
}

// rate has two figures, since the next hour will differ in the third.
func rate(value *float64) string {
	if value == nil {
		return "–"
	}
	unit := math.Pow10(max(0, int(math.Log10(max(1, *value)))-1))
	return words.Number(int(math.Round(*value/unit) * unit))
}

func activeTime(seconds int64) string {
	switch active := time.Duration(seconds) * time.Second; {
	case active < time.Minute:
		return "–"
	case active < time.Hour:
		return fmt.Sprint(int(active.Minutes()), " min")
	default:
		return fmt.Sprintf("%.1f h", active.Hours())
	}
}

func practiceURL(task project.PracticeTask) string {
	return LayerURL(task.Document, project.LayerNumbered(task.Layer)) + "&against=adjudicated"
}
