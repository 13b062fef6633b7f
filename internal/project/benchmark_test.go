package project

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/testenv"
)

func (f *fixture) importPaths(paths ...string) Imported {
	batch := must(catalog.Open(paths, catalog.Options{}))
	defer func() { check(batch.Close()) }()
	return must(f.Import(f.Context(), f.project, batch, Importing{}, quietly))
}

func (f *fixture) importGUM() {
	imported := f.importPaths(testenv.Shared(f, "data/gum/train/dep"), testenv.Shared(f, "data/gum/dev/dep"))
	same(f, "documents and mentions", []int{imported.Documents, imported.Mentions}, []int{207, 57546})
	must(f.Prelink(f.Context(), f.project, Prelinking{}, quietly))
	check(f.CatchUp(f.Context()))
}

// BenchmarkImportIndexPrelink reports the peak of the whole process, so run it alone.
func BenchmarkImportIndexPrelink(b *testing.B) {
	for b.Loop() {
		f := newFixture(b).start()
		f.importGUM()
		check(f.Close())
	}
	status, _ := os.ReadFile("/proc/self/status") // Only Linux has it.
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); peak != nil {
		b.ReportMetric(must(strconv.ParseFloat(string(peak[1]), 64))/1024, "peak-MB")
	}
}

func BenchmarkPagesOfGUM(b *testing.B) {
	f := newFixture(b).start()
	f.importGUM()
	ctx := b.Context()
	widest := must(f.CorpusEntities(ctx, f.project, "", false, Page{Limit: 1}))[0]
	document := f.named("GUM_news_iodine").ID
	for _, page := range []struct {
		name string
		load func()
	}{
		{"search", func() { must(f.Search(ctx, f.user, Query{Project: f.project, Words: "united sta", Limit: 20})) }},
		{"browse", func() { must(f.Search(ctx, f.user, Query{Project: f.project, Type: "person", Limit: 20})) }},
		{"corpus entities", func() { must(f.CorpusEntities(ctx, f.project, "", false, Page{Limit: 50})) }},
		{"corpus entity", func() { must(f.CorpusEntity(ctx, f.user, f.project, widest.ID, Page{Limit: 50})) }},
		{"layer", func() { must(f.WorkingLayer(ctx, f.user, document)) }},
		{"standings", func() { must(f.Standings(ctx, f.user, At{Document: document})) }},
	} {
		b.Run(page.name, func(b *testing.B) {
			for b.Loop() {
				page.load()
			}
		})
	}
}

// BenchmarkEdit moves a mention between two entities, in a document whose
// entities are all linked. An annotator's first edit also copies the layer.
func BenchmarkEdit(b *testing.B) {
	for _, mentions := range []int{250, 25_000} {
		b.Run(fmt.Sprint(mentions, " mentions"), func(b *testing.B) {
			var text strings.Builder
			for i := range mentions / 5 {
				fmt.Fprintf(&text, "[Name%d|e%[1]d_ PER] said%s.\n", i, strings.Repeat(fmt.Sprintf(" [she|e%d_]", i), 4))
			}
			f := newFixture(b)
			document := f.add("one", text.String())
			f.add("other", text.String())
			must(f.Prelink(b.Context(), f.project, Prelinking{}, quietly))
			began := time.Now()
			entry := f.edit(document, link("e0_", "e1_2"))
			first := time.Since(began)
			for b.Loop() {
				target := annotation.EntityID(fmt.Sprintf("e%d_", entry.Revision%2))
				entry = must(f.try(Submission{Document: document, Revision: entry.Revision, Edits: []annotation.Edit{link(target, "e1_2")}}))
			}
			same(b, "edits stored", entry.Revision, b.N+1)
			b.ReportMetric(first.Seconds()*1000, "first-ms")
		})
	}
}

// BenchmarkEditBesideImport reports how long an annotator waits while a command
// imports into the same folder.
func BenchmarkEditBesideImport(b *testing.B) {
	corpus := testenv.Shared(b, "data/gum/train/dep")
	server := newFixture(b)
	document := server.add("one", meeting)
	command := *server
	command.Service = openService(b, server.folder)
	var waits []time.Duration
	for b.Loop() {
		var imported atomic.Bool
		go func() {
			defer imported.Store(true)
			command.inNewProject("").importPaths(corpus)
		}()
		for ; !imported.Load(); time.Sleep(50 * time.Millisecond) {
			began := time.Now()
			server.edit(document, link([]annotation.EntityID{"b", "a"}[len(waits)%2], "a2"))
			waits = append(waits, time.Since(began))
		}
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "worst-ms")
}
