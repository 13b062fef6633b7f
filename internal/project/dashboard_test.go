package project

import (
	"fmt"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/store"
)

// sixTokens has the chain a of two mentions, and the singleton b.
const sixTokens = "[Ann|a PER] said [she|a] met [Bo|b ORG]."

func (f *fixture) dashboardAt(now time.Time) Dashboard {
	return must(f.Dashboard(f.Context(), f.project, now))
}

func (f *fixture) annotatorWith(name string, documents ...int64) *fixture {
	user := f.addUser(name)
	check(f.SetRole(f.Context(), f.project, name, Annotator))
	if len(documents) > 0 {
		must(f.Assign(f.Context(), f.project, Assigning{Documents: documents, Users: []int64{user.ID}}))
	}
	return f.as(user)
}

// finishAt finishes a document, and dates that back.
func (f *fixture) finishAt(document int64, when time.Time) {
	check(f.Finish(f.Context(), f.user, document))
	check(f.store.Write(f.Context(), func(tx *store.Tx) error {
		task := must(tx.Assignments(document)).Of(f.user.ID)
		task.FinishedAt = when.Unix()
		return tx.SaveAssignment(task)
	}))
}

// logWork logs an edit at start and one after each gap, in a layer that exists.
func (f *fixture) logWork(document int64, start time.Time, gaps ...time.Duration) {
	check(f.store.Write(f.Context(), func(tx *store.Tx) error {
		layer := must(tx.Layers(document)).Working(Assignment{User: f.user.ID})
		mention := must(tx.Contents(layer.ID)).Mentions[0]
		for _, gap := range append([]time.Duration{0}, gaps...) {
			start = start.Add(gap)
			check(tx.Log(Entry{
				ID: unique("edit"), Project: f.project, Document: document, Layer: layer.ID, Author: f.user.ID, Action: "link", Time: start.Unix(),
				Change: annotation.Change{Mentions: []annotation.Delta[annotation.Mention]{{Before: &mention, After: &mention}}},
			}, link(mention.Entity, mention.ID)))
		}
		return nil
	}))
}

func (f *fixture) addCopies(count int, marked string) (documents []int64) {
	for i := range count {
		documents = append(documents, f.add(fmt.Sprint("story ", i), marked))
	}
	return documents
}

var dashboardNoon = time.Date(2026, time.March, 31, 12, 0, 0, 0, time.UTC)

func TestDashboardCountsProgressAndWhatWaits(t *testing.T) {
	f := newFixture(t)
	same(t, "an empty project", f.dashboardAt(dashboardNoon).Progress.Total(), Amount{})
	d := f.addCopies(5, sixTokens)
	bea, cal := f.annotatorWith("bea", d[0], d[1], d[2], d[3]), f.annotatorWith("Cal", d[0], d[1])
	f.annotatorWith("dan")
	bea.finishAt(d[0], dashboardNoon.AddDate(0, 0, -1))
	cal.finishAt(d[0], dashboardNoon)
	bea.finishAt(d[1], dashboardNoon)
	bea.finishAt(d[2], dashboardNoon)
	bea.edit(d[2], annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"a2"}, Values: annotation.Values{Doubtful: new(true)}})

	board := f.dashboardAt(dashboardNoon)
	same(t, "documents", board.Progress, ByState{"finished": {1, 6}, "started": {1, 6}, "reopened": {1, 6}, "todo": {2, 12}})
	same(t, "unassigned", board.Unassigned, Amount{1, 6})
	same(t, "remaining", board.Remaining, Amount{4, 24})
	same(t, "to adjudicate, flags and unmerged", []int{board.ToAdjudicate, board.Flags, board.Corpus.Unmerged}, []int{1, 1, 1})
	today := StartOfDay(dashboardNoon)
	same(t, "days, without what was reopened", board.Days, []WorkDay{{today.AddDate(0, 0, -1), Amount{1, 6}}, {today, Amount{2, 12}}})
	var people []any
	for _, p := range board.People {
		people = append(people, p.Name, p.Progress.Total().Documents, p.Progress["finished"].Documents, p.Flags)
	}
	same(t, "people, without the idle lead", people, []any{"bea", 4, 2, 1, "Cal", 2, 1, 0, "dan", 0, 0, 0})
}

func TestDashboardKeepsPracticeApart(t *testing.T) {
	f := newFixture(t)
	d := f.add("story", sixTokens)
	f.annotatorWith("bea", d).finishAt(d, dashboardNoon)
	f.annotatorWith("cal", d).finishAt(d, dashboardNoon)
	check(f.Adjudicate(t.Context(), f.user, d, nil))
	// The answers must differ from what the newcomer starts from.
	correction := remove("b1")
	answers := must(f.PastLayer(t.Context(), f.user, At{d, Adjudicated}, 0)).Mentions
	must(f.try(Submission{Document: d, Layer: Adjudicated, Edits: []annotation.Edit{remove(answers[2].ID)}}))
	check(f.FinishAdjudication(t.Context(), f.user, d))
	dan := f.annotatorWith("dan")
	must(f.Assign(t.Context(), f.project, Assigning{Documents: []int64{d}, Users: []int64{dan.user.ID}, Practice: true}))
	same(t, "remaining", f.dashboardAt(dashboardNoon).Remaining, Amount{})
	dan.edit(d, correction)
	dan.finishAt(d, dashboardNoon)

	board := f.dashboardAt(dashboardNoon)
	same(t, "finished", board.Days[0].Amount, Amount{2, 12})
	newcomer := board.People[len(board.People)-1]
	same(t, "the newcomer", []any{newcomer.Name, newcomer.Progress, newcomer.Practice[0].Score}, []any{"dan", ByState{}, 1})
}

func TestDashboardCountsASharedDocumentOnce(t *testing.T) {
	f := newFixture(t)
	f.project = must(f.CreateProject(t.Context(), f.user, NewProject{Name: "Shared", Shared: true})).ID
	d := f.addCopies(2, sixTokens)
	f.annotatorWith("bea", d...)
	f.annotatorWith("cal", d...).finishAt(d[0], time.Now())
	board := f.dashboardAt(time.Now())
	same(t, "finished and remaining", []Amount{board.Days[0].Amount, board.Remaining}, []Amount{{1, 6}, {1, 6}})
}

func TestRatesLeaveOutPausesAndUnfinishedWork(t *testing.T) {
	f := newFixture(t)
	d := f.addCopies(3, sixTokens)
	bea := f.annotatorWith("bea", d...)
	for _, document := range d {
		bea.finishAt(document, dashboardNoon)
	}
	check(f.Reopen(t.Context(), f.user, d[1], bea.user.ID))
	bea.logWork(d[0], dashboardNoon, 5*time.Minute, 5*time.Minute+time.Second, 4*time.Minute)
	if p := f.dashboardAt(dashboardNoon).People[0]; p.ActiveSeconds != 9*60 || p.DecisionsPerHour != nil || p.TokensPerHour != nil {
		t.Fatalf("nine minutes of work gave %+v", p)
	}
	bea.logWork(d[0], dashboardNoon.Add(-time.Hour), 3*time.Minute)
	bea.logWork(d[1], dashboardNoon.Add(time.Hour), 2*time.Minute, time.Minute)

	p := f.dashboardAt(dashboardNoon).People[0]
	same(t, "edits, seconds and the last", []any{p.Decisions, p.ActiveSeconds, p.LastActive}, []any{9, 15 * 60, dashboardNoon.Add(63 * time.Minute).Unix()})
	same(t, "five timed edits in a quarter of an hour", p.DecisionsPerHour, 20)
	same(t, "six finished tokens in twelve minutes", p.TokensPerHour, 30)
}

func TestForecastNeedsRecentWorkOnSeveralDays(t *testing.T) {
	today := StartOfDay(dashboardNoon)
	worked := func(daysAgo, documents int) WorkDay {
		return WorkDay{today.AddDate(0, 0, -daysAgo), Amount{documents, 100 * documents}}
	}
	for name, c := range map[string]struct {
		days      []WorkDay
		remaining Amount
		want      *Forecast
	}{
		"no work":           {nil, Amount{1, 100}, nil},
		"two days":          {[]WorkDay{worked(1, 9), worked(0, 9)}, Amount{1, 100}, nil},
		"four documents":    {[]WorkDay{worked(2, 2), worked(1, 1), worked(0, 1)}, Amount{1, 100}, nil},
		"nothing left":      {[]WorkDay{worked(4, 2), worked(1, 2), worked(0, 1)}, Amount{}, nil},
		"too long ago":      {[]WorkDay{worked(28, 9), worked(1, 9), worked(0, 9)}, Amount{1, 100}, nil},
		"days off count":    {[]WorkDay{worked(4, 2), worked(3, 2), worked(1, 1)}, Amount{3, 250}, &Forecast{today.AddDate(0, 0, 3), 100, 5}},
		"old work does not": {[]WorkDay{worked(90, 99), worked(27, 5), worked(9, 1), worked(0, 1)}, Amount{1, 100}, &Forecast{today.AddDate(0, 0, 4), 25, 28}},
	} {
		same(t, name, forecast(c.days, c.remaining, dashboardNoon), c.want)
	}
}

func TestWorkDaysFollowTheTimeZone(t *testing.T) {
	late := []finish{{store.Outline{Tokens: 5}, dashboardNoon.Unix()}, {store.Outline{Tokens: 7}, dashboardNoon.Add(11 * time.Hour).Unix()}}
	same(t, "days in UTC and two hours east", []int{len(workDays(late, time.UTC)), len(workDays(late, time.FixedZone("", 7200)))}, []int{1, 2})
}

func TestCorpusCountsFollowTheCurrentLayer(t *testing.T) {
	f := newFixture(t)
	d := f.addCopies(2, sixTokens)
	f.prelink()
	corpus := f.dashboardAt(dashboardNoon).Corpus
	same(t, "imported", corpus, CorpusCounts{Amount: Amount{2, 12}, LinkTotals: store.LinkTotals{CorpusEntities: 2, OpenLinks: 4}, LayerCounts: LayerCounts{
		Mentions: 6, Entities: 4, ChainLengths: map[int]int{1: 2, 2: 2},
		Forms: map[annotation.Level]int{annotation.Name: 4, annotation.Nominal: 2}, Types: map[string]int{"PER": 2, "ORG": 2},
	}})

	f.edit(d[0], annotation.Edit{Op: annotation.OpRead, Mentions: []annotation.MentionID{"b1"}, Entity: "unused", Readings: []annotation.Reading{
		{Kind: annotation.New, Bridges: []annotation.Bridge{{Anchor: "a1"}}}, {Kind: annotation.Same, Antecedents: []annotation.MentionID{"a2"}},
	}})
	corpus = f.dashboardAt(dashboardNoon).Corpus
	same(t, "ambiguous, bridging, split and deixis", []int{corpus.Ambiguous, corpus.Bridging, corpus.Split, corpus.Deixis}, []int{1, 1, 0, 0})
	f.edit(d[0], merge("b", "a"))
	same(t, "chains after a later edit of that layer", f.dashboardAt(dashboardNoon).Corpus.ChainLengths, map[int]int{1: 1, 2: 1, 3: 1})
}

func TestAgreementTrendEndsAtTheProjectsFigure(t *testing.T) {
	f := newFixture(t)
	d := f.addCopies(3, sixTokens)
	bea, cal := f.annotatorWith("bea", d...), f.annotatorWith("cal", d...)
	cal.edit(d[1], remove("b1"))
	for i, document := range d {
		bea.finishAt(document, dashboardNoon.AddDate(0, 0, -9))
		if i < 2 {
			cal.finishAt(document, dashboardNoon.AddDate(0, 0, i))
		}
	}
	trend, whole := must(f.AgreementTrend(t.Context(), f.project)), must(f.Agreement(t.Context(), AgreementQuery{Project: f.project}, agreement.MASI))
	var got []any
	for _, day := range trend.Days {
		got = append(got, DaysBetween(dashboardNoon.Local(), day.Day), day.Documents, agreement.Show(day.Figures[agreement.Spans].Value))
	}
	same(t, "days, documents and mentions", got, []any{0, 1, "1.00", 1, 2, "0.91"})
	same(t, "the last day", trend.Days[1].Figures[agreement.MASI], whole.Figures[agreement.MASI])
	same(t, "head starts", len(trend.HeadStarts), 2)
}
