package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/nlp/segment"
	"referent/internal/store"
)

// fixture is a data folder with one project and one user.
type fixture struct {
	testing.TB
	*Service
	project int64
	user    User
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check panics, so that must needs no test. The trace shows the failing line.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func quietly(int, int) {}

func openService(tb testing.TB, folder string) *Service {
	s := must(Open(tb.Context(), folder))
	tb.Cleanup(func() { _ = s.Close() })
	return s
}

func newFixture(tb testing.TB) *fixture {
	f := &fixture{TB: tb, Service: openService(tb, tb.TempDir())}
	f.user = f.addUser("ada")
	return f.inNewProject("")
}

var serials atomic.Int64

func unique(prefix string) string { return fmt.Sprint(prefix, serials.Add(1)) }

func (f fixture) inNewProject(scheme string) *fixture {
	f.project = must(f.CreateProject(f.Context(), f.user, NewProject{Name: unique("project "), Scheme: scheme})).ID
	return &f
}

func (f fixture) as(user User) *fixture {
	f.user = user
	return &f
}

func (f *fixture) start() *fixture {
	check(f.Start(f.Context()))
	return f
}

func (f *fixture) restart() {
	check(f.Close())
	f.Service = openService(f, f.folder)
}

func (f *fixture) addUser(name string) User {
	user := User{Name: name, Admin: true}
	check(f.store.Write(f.Context(), func(tx *store.Tx) (err error) {
		user.ID, err = tx.AddUser(user)
		return err
	}))
	return user
}

func read[T any](f *fixture, query func(*store.Tx) (T, error)) T {
	return must(store.Get(f.Context(), f.store, query))
}

// files is a folder in memory.
type files map[string]string

func (files files) WriteFile(path string, data []byte) error {
	files[path] = string(data)
	return nil
}

func (files files) fs() fs.FS {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func (f *fixture) importFS(folder fs.FS) Imported {
	batch := must(catalog.OpenFS(folder, catalog.Options{}))
	defer func() { check(batch.Close()) }()
	return must(f.Import(f.Context(), f.project, batch, Importing{}, quietly))
}

func (f *fixture) export(formatName string) files {
	out := files{}
	must(f.Export(f.Context(), f.project, must(catalog.Lookup(formatName)), out, quietly))
	return out
}

// story makes a document from text in which "[Ann Lee|a PER Individual]" is a
// mention of the entity a. A capital makes it a name. Its id is the entity's
// with a count: a1, a2.
func story(name, marked string) format.Item {
	doc := &annotation.Document{Name: name, Language: "en", Source: annotation.Source{Format: "text"}}
	var contents annotation.Contents
	counts := map[string]int{}
	for {
		before, rest, found := strings.Cut(marked, "[")
		doc.Text = append(doc.Text, []rune(before)...)
		if !found {
			break
		}
		var inside string
		inside, marked, _ = strings.Cut(rest, "]")
		words, tags, _ := strings.Cut(inside, "|")
		fields := append(strings.Fields(tags), "", "")
		span := annotation.Span{{Start: len(doc.Text), End: len(doc.Text) + len([]rune(words))}}
		doc.Text = append(doc.Text, []rune(words)...)
		counts[fields[0]]++
		m := annotation.Mention{
			ID: annotation.MentionID(fmt.Sprint(fields[0], counts[fields[0]])), Span: span,
			Entity: annotation.EntityID(fields[0]), Level: annotation.Nominal,
		}
		if words != strings.ToLower(words) {
			m.Level = annotation.Name
		}
		contents.Mentions = append(contents.Mentions, m)
		if counts[fields[0]] == 1 {
			contents.Entities = append(contents.Entities, annotation.Entity{ID: m.Entity, Type: fields[1], Subtype: fields[2]})
		}
	}
	check(segment.Document(doc))
	return format.Item{Document: doc, Layer: must(annotation.NewLayer(len(doc.Text), contents))}
}

func (f *fixture) addItem(item format.Item) int64 {
	name, _, err := f.importItem(f.Context(), f.project, item)
	check(err)
	return f.named(name).ID
}

func (f *fixture) add(name, marked string) int64 { return f.addItem(story(name, marked)) }

func (f *fixture) named(name string) Document {
	return read(f, func(tx *store.Tx) (Document, error) { return tx.DocumentNamed(f.project, name) })
}

func (f *fixture) try(sub Submission) (Entry, error) {
	if sub.ID == "" {
		sub.ID = unique("edit")
	}
	if sub.Client == "" {
		sub.Client = "window"
	}
	return f.Submit(f.Context(), f.user, f.project, sub)
}

func (f *fixture) edit(document int64, edits ...annotation.Edit) Entry {
	return must(f.try(Submission{Document: document, Edits: edits}))
}

func (f *fixture) undo(entry Entry) Entry { return must(f.try(Submission{Revert: entry.ID})) }

// WorkingLayer gives the layer as a client reads it.
func (f *fixture) WorkingLayer(ctx context.Context, user User, document int64) (decoded WorkingLayer, err error) {
	err = json.Unmarshal(must(json.Marshal(must(f.Service.WorkingLayer(ctx, user, At{Document: document}, -1)))), &decoded)
	return decoded, err
}

func (f *fixture) working(document int64) *annotation.Layer {
	d := must(f.Document(f.Context(), document))
	return must(annotation.NewLayer(d.TextLength, must(f.WorkingLayer(f.Context(), f.user, document)).Contents))
}

func (f *fixture) search(q Query) Hits {
	q.Project, q.Limit = f.project, 1000
	check(f.CatchUp(f.Context()))
	return must(f.Search(f.Context(), f.user, q))
}

func link(entity annotation.EntityID, mentions ...annotation.MentionID) annotation.Edit {
	return annotation.Edit{Op: annotation.OpLink, Mentions: mentions, Entity: entity}
}

func remove(mentions ...annotation.MentionID) annotation.Edit {
	return annotation.Edit{Op: annotation.OpRemove, Mentions: mentions}
}

func merge(from, into annotation.EntityID) annotation.Edit {
	return annotation.Edit{Op: annotation.OpMerge, Entity: from, Into: into}
}

// same compares by JSON, in which empty and absent are alike.
func same(t interface {
	Helper()
	Fatalf(string, ...any)
}, what string, got, want any,
) {
	t.Helper()
	if got, want := string(must(json.Marshal(got))), string(must(json.Marshal(want))); got != want {
		t.Fatalf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, part string) (conflict bool) {
	t.Helper()
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || !strings.Contains(refusal.Message, part) {
		t.Fatalf("got the error %v, want a refusal with %q", err, part)
	}
	return refusal.Conflict
}

func (f *fixture) prelink() Prelinked {
	return must(f.Prelink(f.Context(), f.project, Prelinking{}, quietly))
}

// links lists the corpus entities as "a b? c!": a is confirmed, b suggested and
// c rejected.
func (f *fixture) links() string {
	marks := map[annotation.LinkState]string{annotation.LinkSuggested: "?", annotation.LinkRejected: "!"}
	members := map[annotation.CorpusEntityID][]string{}
	for _, d := range must(f.Documents(f.Context(), f.user, f.project, "", Page{})) {
		for _, s := range must(f.Standings(f.Context(), f.user, At{Document: d.ID})) {
			members[s.CorpusEntity.ID] = append(members[s.CorpusEntity.ID], string(s.Entity)+marks[s.State])
		}
	}
	var groups []string
	for _, group := range members {
		slices.Sort(group)
		groups = append(groups, strings.Join(group, " "))
	}
	slices.Sort(groups)
	return strings.Join(groups, " | ")
}

func (f *fixture) wantLinks(when, want string) {
	f.Helper()
	same(f, "links "+when, f.links(), want)
}

// corpusEntity returns the first that an entity stands with.
func (f *fixture) corpusEntity(document int64, entity annotation.EntityID) annotation.CorpusEntityID {
	standings := must(f.Standings(f.Context(), f.user, At{Document: document}))
	return standings[slices.IndexFunc(standings, func(s Standing) bool { return s.Entity == entity })].CorpusEntity.ID
}

func (f *fixture) say(document int64, decision Decision) Entry {
	return must(f.try(Submission{Document: document, Decision: &decision}))
}

// identified gives the entities of a story outside identifiers, as "resource:id".
func identified(item format.Item, identifiers map[annotation.EntityID][]string) format.Item {
	contents := item.Layer.Contents()
	for i, e := range contents.Entities {
		for _, identifier := range identifiers[e.ID] {
			resource, id, _ := strings.Cut(identifier, ":")
			contents.Entities[i].Identifiers = append(contents.Entities[i].Identifiers, annotation.Identifier{Resource: resource, ID: id})
		}
	}
	item.Layer = must(annotation.NewLayer(len(item.Document.Text), contents))
	return item
}

func (f *fixture) listen(user User, d Document) (events <-chan Event, stop func()) {
	events, stop, err := f.Listen(f.Context(), user, At{Document: d.ID})
	check(err)
	return events, stop
}
