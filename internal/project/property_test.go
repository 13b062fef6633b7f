package project

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/store"
)

func TestStoreLogLinksAndIndexAgreeAfterAnyEdits(t *testing.T) {
	shared := newFixture(t).start()
	annotationtest.Check(t, func(t *rapid.T) {
		f := shared.inNewProject("")
		doc := annotationtest.Document(t)
		contents := annotationtest.Layer(t, doc).Contents()
		for i, e := range contents.Entities {
			contents.Entities[i].Identifiers = []annotation.Identifier{{Resource: "X", ID: string(e.ID)}}
		}
		id := f.addItem(format.Item{Document: doc, Layer: must(annotation.NewLayer(len(doc.Text), contents))})
		imported, model := f.named(doc.Name), f.working(id)

		var done []Entry
		for step := range rapid.IntRange(1, 10).Draw(t, "steps") {
			var wantErr error
			sub := Submission{Document: id}
			if len(done) > 0 && rapid.IntRange(0, 3).Draw(t, "kind") == 3 {
				old := rapid.SampledFrom(done).Draw(t, "reverted")
				sub.Revert, wantErr = old.ID, errorOf(model.Revert(old.Change))
			} else {
				sub.Edits = []annotation.Edit{annotationtest.Edit(t, doc, model, fmt.Sprint(step))}
				wantErr = errorOf(model.Apply(sub.Edits...))
			}
			entry, err := f.try(sub)
			if _, isRefusal := errors.AsType[*Refusal](err); isRefusal != (wantErr != nil) || !isRefusal && err != nil {
				t.Fatalf("got the error %v, and the model %v", err, wantErr)
			}
			if !entry.Change.Empty() {
				done = append(done, entry)
			}
			if step == 2 {
				check(f.CatchUp(f.Context())) // So that the later edits are indexed one by one.
			}
		}

		d := f.named(doc.Name)
		same(t, "the stored layer", f.working(id).Contents(), model.Contents())
		same(t, "the layer in memory", read(f, func(tx *store.Tx) (*annotation.Layer, error) { return f.layerWithID(tx, d, d.CurrentLayer) }).Contents(), model.Contents())
		open := slices.DeleteFunc(model.Mentions(), func(m *annotation.Mention) bool { return m.Status == annotation.Confirmed })
		same(t, "mentions, open and entities", []int{d.Mentions, d.Open, d.Entities}, []int{len(model.Mentions()), len(open), len(model.Entities())})

		replayed := read(f, func(tx *store.Tx) (*annotation.Layer, error) { return tx.LoadLayer(d, imported.CurrentLayer) })
		for _, entry := range read(f, func(tx *store.Tx) ([]Entry, error) { return tx.EntriesByOthers(d.CurrentLayer, 0, "") }) {
			replayed.Replay(entry.Change)
		}
		same(t, "the replayed log", replayed.Contents(), model.Contents())

		for _, link := range read(f, func(tx *store.Tx) ([]store.Link, error) { return tx.DocumentLinks(id) }) {
			same(t, "where a link leads", link.Entity, model.Anchored(link.Anchors))
		}
		for _, entityType := range []string{"", "person"} {
			got, want := map[annotation.EntityID]int{}, map[annotation.EntityID]int{}
			hits := f.search(Query{Type: entityType})
			for _, card := range hits.Cards {
				got[card.Entity] = card.Mentions
			}
			for _, e := range model.Entities() {
				if entityType == "" || e.Type == entityType {
					want[e.ID] = len(model.Members(e.ID))
				}
			}
			same(t, "indexed entities of the type "+entityType, []any{hits.Total, got}, []any{len(want), want})
		}
	})
}
