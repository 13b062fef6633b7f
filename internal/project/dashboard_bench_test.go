//go:build unix

package project

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkDashboard has 200 documents of 280 mentions, each finished by three
// annotators over 200 days, and 100,000 edits.
func BenchmarkDashboard(b *testing.B) {
	var text strings.Builder
	for i := range 70 {
		fmt.Fprintf(&text, "[Name%d|e%[1]d_ PER] said%s.\n", i, strings.Repeat(fmt.Sprintf(" that [she|e%d_] knew", i), 3))
	}
	f, now := newFixture(b), time.Now()
	documents := f.addCopies(200, text.String())
	for _, name := range []string{"bea", "cal", "dan"} {
		annotator := f.annotatorWith(name, documents...)
		for i, d := range documents {
			day := now.AddDate(0, 0, -i)
			annotator.finishAt(d, day)
			annotator.logWork(d, day, slices.Repeat([]time.Duration{10 * time.Second}, 166)...)
		}
	}
	same(b, "edits of one annotator", f.dashboardAt(now).People[0].Decisions, 33_400)
	page := func() { f.dashboardAt(now) }
	trend := func() { must(f.AgreementTrend(b.Context(), f.project)) }
	for _, c := range []struct {
		name string
		load func()
	}{
		{"page first", func() { f.counts.Purge(); f.activity.Purge(); page() }},
		{"page again", page},
		{"agreement first", func() { f.tallies.Purge(); f.texts.Purge(); trend() }},
		{"agreement again", trend},
	} {
		b.Run(c.name, func(b *testing.B) {
			var before, after syscall.Rusage
			check(syscall.Getrusage(syscall.RUSAGE_SELF, &before))
			for b.Loop() {
				c.load()
			}
			check(syscall.Getrusage(syscall.RUSAGE_SELF, &after))
			spent := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
			b.ReportMetric(float64(spent)/1e6/float64(b.N), "cpu-ms")
		})
	}
}
