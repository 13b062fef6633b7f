//go:build unix

package handlers_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"referent/annotation"
	"referent/handlers"
	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/internal/testenv"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// slips are edits that relink, split off, shorten or delete one mention in six.
func slips(random *rand.Rand, item *annotation.Layer, doc *annotation.Document) []annotation.Edit {
	var edits []annotation.Edit
	mentions := item.Mentions()
	for i, m := range mentions {
		edit := annotation.Edit{Op: annotation.OpLink, Mentions: []annotation.MentionID{m.ID}}
		switch extent := m.Span.Extent(); random.IntN(24) {
		case 0:
			edit.Entity = mentions[max(0, i-1-random.IntN(5))].Entity
		case 1:
			edit.Entity = annotation.EntityID("split" + m.ID)
		case 2:
			edit.Op = annotation.OpRemove
		case 3:
			from, to := doc.TokensIn(extent)
			edit.Op, edit.Span = annotation.OpResize, annotation.Span{{Start: doc.Tokens[min(from+1, to-1)].Start, End: extent.End}}
		default:
			continue
		}
		// Only those that the layer takes as it now stands.
		if _, err := item.Apply(edit); err == nil {
			edits = append(edits, edit)
		}
	}
	return edits
}

// annotateGUM has three annotators finish each of 200 documents, and returns the
// session of their lead.
func annotateGUM(b *testing.B, folder string) *http.Cookie {
	ctx := b.Context()
	service := must(project.Open(ctx, folder))
	defer func() { check(service.Close()) }()
	paths := must(filepath.Glob(filepath.Join(testenv.Shared(b, "data/gum"), "*", "dep", "*.conllu")))[:200]
	p := must(service.EnsureProject(ctx, "GUM"))
	batch := must(catalog.Open(paths, catalog.Options{}))
	defer func() { check(batch.Close()) }()
	must(service.Import(ctx, p.ID, batch, project.Importing{}, func(int, int) {}))

	welcome := httptest.NewRecorder()
	handlers.New(service, handlers.Options{}).ServeHTTP(welcome, httptest.NewRequest(http.MethodGet, "/welcome/"+must(service.StartingLink(ctx)), nil))
	var team []project.User
	for _, name := range []string{"first copy", "second copy", "third copy"} {
		check(service.AddUser(ctx, name))
		check(service.SetRole(ctx, p.ID, name, project.Annotator))
		users := must(service.Users(ctx))
		team = append(team, users[slices.IndexFunc(users, func(u project.User) bool { return u.Name == name })])
	}
	ids := map[string]int64{}
	for _, d := range must(service.Documents(ctx, team[0], p.ID, "", project.Page{})) {
		ids[d.Name] = d.ID
	}
	random := rand.New(rand.NewPCG(1, 1))
	for result := range batch.Read() {
		if result.Item.Document == nil {
			continue
		}
		doc, id := result.Item.Document, ids[result.Item.Document.Name]
		for _, user := range team {
			edits := slips(random, must(annotation.NewLayer(len(doc.Text), result.Item.Layer.Contents())), doc)
			must(service.Submit(ctx, user, p.ID, project.Submission{ID: fmt.Sprint(id, "-", user.ID), Document: id, Edits: edits}))
			check(service.Finish(ctx, user, id))
		}
	}
	return must(http.ParseSetCookie(welcome.Header().Get("Set-Cookie")))
}

// processorTime says more than the clock does on a busy machine.
func processorTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkAgreement takes a cold page from a service that has just been opened.
func BenchmarkAgreement(b *testing.B) {
	folder := b.TempDir()
	session := annotateGUM(b, folder)
	load := func(b *testing.B, service *project.Service, page, want string) {
		request, reply := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "/projects/1/"+page, nil), httptest.NewRecorder()
		request.AddCookie(session)
		if handlers.New(service, handlers.Options{}).ServeHTTP(reply, request); !strings.Contains(reply.Body.String(), want) {
			b.Fatalf("status %d, and no %q: %.500s", reply.Code, want, reply.Body)
		}
	}
	b.Run("cold", func(b *testing.B) {
		before := processorTime()
		for b.Loop() {
			service := must(project.Open(b.Context(), folder))
			load(b, service, "agreement", "200 documents")
			check(service.Close())
		}
		b.ReportMetric((processorTime()-before).Seconds()/float64(b.N), "cpu-s/op")
	})
	service := must(project.Open(b.Context(), folder))
	defer func() { check(service.Close()) }()
	load(b, service, "agreement", "3 annotators")
	for _, page := range [][3]string{{"warm", "agreement", "200 documents"}, {"disagreements", "agreement/disagreements", "Compare"}} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				load(b, service, page[1], page[2])
			}
		})
	}
}
