package project

import (
	"fmt"
	"slices"
	"strings"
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
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			f.counts.Purge()
			f.dashboardAt(now)
		}
	})
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			f.dashboardAt(now)
		}
	})
}
