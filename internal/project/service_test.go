package project

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
)

func TestDemoFromFirstStartToExport(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	f := (&fixture{TB: t, Service: openService(t, t.TempDir())}).start()
	check(f.AddDemo(ctx))
	check(f.AddDemo(ctx))
	f.user = must(f.SessionUser(ctx, must(f.UseLink(ctx, must(f.StartingLink(ctx))))))
	projects := must(f.Projects(ctx, f.user))
	same(t, "projects and documents", []int{len(projects), projects[0].Totals.Documents}, []int{1, 16})
	f.project = projects[0].ID

	widest := must(f.CorpusEntities(ctx, f.project, "", true, Page{Limit: 1}))[0]
	page := must(f.CorpusEntity(ctx, f.user, f.project, widest.ID, Page{}))
	if widest.Documents < 2 || len(page.Cards) != widest.Members {
		t.Fatalf("%+v has %d cards", widest, len(page.Cards))
	}
	card := page.Cards[0]
	if hits := f.search(Query{Words: card.Label}); !slices.ContainsFunc(hits.Cards, func(c Card) bool { return c.EntityRef == card.EntityRef }) {
		t.Errorf("a search for %q finds %+v", card.Label, hits)
	}

	f.edit(card.Document, annotation.Edit{Op: annotation.OpDescribeEntity, Entity: card.Entity, Values: annotation.Values{Name: new("Zanzibar")}})
	same(t, "the stored name", f.working(card.Document).Entity(card.Entity).Name, "Zanzibar")
	same(t, "hits for the new name", f.search(Query{Words: "zanzibar"}).Total, 1)

	must(f.try(Submission{Document: card.Document, Decision: &Decision{Entity: card.Entity, Same: true, CorpusEntity: widest.ID}}))
	first := must(f.Standings(ctx, f.user, At{Document: card.Document}))[0]
	same(t, "the first standing", []any{first.Entity, first.State}, []any{card.Entity, annotation.LinkConfirmed})

	for _, name := range catalog.Names() {
		imported := f.inNewProject("").importFS(f.export(name).fs())
		same(t, name+": errors and documents", []any{imported.Errors, imported.Documents}, []any{[]string{}, 16})
	}
}
