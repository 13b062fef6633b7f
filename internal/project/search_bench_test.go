package project

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/search"
)

// asked is a mention's entity that the benchmark searches for.
type asked struct {
	story         annotationtest.Story
	document      int64
	named, common annotation.EntityID
}

func (a asked) name() string { return a.story.Layer.Label(a.story.Document.Text, a.named) }

func (a asked) surname() string { return strings.Fields(a.name())[strings.Count(a.name(), " ")] }

func (a asked) word(i int) string { return a.story.Document.Word(i) }

// percentiles reports the median and the 95th of the times that calls take.
func percentiles(b *testing.B, call func(i int)) {
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		call(len(times))
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// BenchmarkSearchAtScale searches ten times ACE 2005, pre-linked. Each call is a
// whole page with its excerpts and facets, for the names of another document.
func BenchmarkSearchAtScale(b *testing.B) {
	f, ctx := tenTimesACE(b), b.Context()
	f.prelink()
	check(f.start().CatchUp(ctx))
	var sample []asked
	for story := range annotationtest.News(1, annotationtest.TenTimesACE) {
		named := annotation.EntityID(fmt.Sprint("e", 1+len(sample)%12))
		if sample = append(sample, asked{story, f.named(story.Document.Name).ID, named, "e20"}); len(sample) == 199 {
			break
		}
	}
	find := func(view search.View, order search.Order, query func(asked) string) func(asked) {
		return func(a asked) {
			must(must(f.Find(ctx, f.user, Finding{f.project, query(a), view, order})).Page(ctx, Page{Limit: 25}))
		}
	}
	fixed := func(query string) func(asked) string { return func(asked) string { return query } }
	candidates := func(a asked, id annotation.EntityID) {
		must(f.Search(ctx, f.user, Query{
			Project: f.project, Words: a.story.Layer.Label(a.story.Document.Text, id), AnyWord: true, Like: id, NotIn: a.document,
			Type: a.story.Layer.Entity(id).Type, Limit: 40,
		}))
	}
	kinds := []struct {
		name string
		ask  func(asked)
	}{
		{"name", find(search.Entities, "", func(a asked) string { return fmt.Sprintf("name:%q", a.name()) })},
		{"prefix", find(search.Entities, "", func(a asked) string { return string([]rune(a.name())[:2]) + "* type:PER" })},
		{"fuzzy", find(search.CorpusEntities, "", func(a asked) string { return "name:" + a.surname() + "x~" })},
		{"near", find(search.Mentions, "", func(a asked) string { return fmt.Sprintf("entity:(name:%s) near:%q", a.surname(), a.word(4)) })},
		{"beside", find(search.Documents, "", func(a asked) string { return "type:ORG beside:(name:" + a.surname() + ")" })},
		{"boolean", find(search.Entities, "", fixed("(type:PER or type:ORG) link:suggested not (flagged or nominal:minister)"))},
		{"ambiguous", find(search.Mentions, "", fixed("pronoun:she ambiguous"))},
		{"concordance", find(search.Mentions, search.ByLeft, fixed("level:pronoun"))},
		{"all mentions", find(search.Mentions, "", fixed(""))},
		{"all entities", find(search.Entities, "", fixed(""))},
		{"finder", func(a asked) { must(f.Search(ctx, f.user, Query{Project: f.project, Words: a.name(), Limit: 40})) }},
		{"named candidates", func(a asked) { candidates(a, a.named) }},
		{"unnamed candidates", func(a asked) { candidates(a, a.common) }},
	}
	for _, kind := range kinds {
		b.Run(kind.name, func(b *testing.B) { percentiles(b, func(i int) { kind.ask(sample[i%len(sample)]) }) })
	}
	b.Run("mixed", func(b *testing.B) { percentiles(b, func(i int) { kinds[i%len(kinds)].ask(sample[i%len(sample)]) }) })
	b.Run("edit until found", func(b *testing.B) {
		percentiles(b, func(i int) {
			name, a := unique("renamed"), sample[i%len(sample)]
			f.edit(a.document, annotation.Edit{Op: annotation.OpDescribeEntity, Entity: a.named, Values: annotation.Values{Name: &name}})
			same(b, "found", must(must(f.Find(ctx, f.user, Finding{Project: f.project, Query: name, View: search.Entities})).Page(ctx, Page{Limit: 25})).Total, 1)
		})
	})
	b.Run("CSV of all mentions", func(b *testing.B) {
		for b.Loop() {
			check(must(f.Find(ctx, f.user, Finding{Project: f.project, View: search.Mentions})).WriteCSV(ctx, io.Discard))
		}
	})
	b.Run("restart", func(b *testing.B) {
		for b.Loop() {
			f.restart()
			f.start()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
	})
}

// BenchmarkIndexAtScale builds the index of ten times ACE 2005 from nothing.
func BenchmarkIndexAtScale(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		f := tenTimesACE(b)
		b.StartTimer()
		check(f.start().CatchUp(b.Context()))
	}
}
