package project

import (
	"context"
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/testenv"
)

var annotatedFormats = []string{"apf", "mmax2", "corefud"}

// linkedDocuments lists the documents of each corpus entity that has several.
func (f *fixture) linkedDocuments() (groups [][]string) {
	for _, summary := range must(f.CorpusEntities(f.Context(), f.project, "", false, Page{})) {
		var group []string
		for _, card := range must(f.CorpusEntity(f.Context(), f.user, f.project, summary.ID, Page{})).Cards {
			if card.Link.State != annotation.LinkRejected {
				group = append(group, card.DocumentName+" "+card.Excerpts[0].Text+" "+string(card.Link.State))
			}
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}

func TestExportKeepsEditsAndEveryLinkThatNobodyRejected(t *testing.T) {
	f, one, two, three := threeAnns(t)
	f.addItem(identified(story("four", "[Oslo|h GPE] is [the capital|i GPE]."), map[annotation.EntityID][]string{"h": {"Wikipedia:Oslo"}, "i": {"Wikipedia:Oslo"}}))
	f.prelink()
	f.say(two, Decision{Entity: "b", CorpusEntity: f.corpusEntity(two, "b")})
	f.say(three, Decision{Entity: "g", Same: true, Other: &EntityRef{one, "d"}})
	f.edit(one, link("d", "e1"))
	want := [][]string{
		{"four Oslo confirmed", "four the capital confirmed"},
		{"one Ann Lee suggested", "three Ann Lee suggested"},
		{"one the doctor confirmed", "three the surgeon confirmed"},
	}
	same(t, "links", f.linkedDocuments(), want)
	for _, name := range annotatedFormats {
		again := f.inNewProject("")
		imported := again.importFS(f.export(name).fs())
		same(t, name+": mentions, entities and errors", []any{imported.Mentions, imported.Entities, imported.Errors}, []any{10, 8, []string{}})
		same(t, name+": links", again.linkedDocuments(), want)
	}
}

func TestExportIsOfOneMoment(t *testing.T) {
	f, _, two, _ := threeAnns(t)
	corefud := must(catalog.Lookup("corefud"))
	before, during := f.export("corefud"), files{}
	must(f.Export(t.Context(), f.project, corefud, during, func(done, _ int) {
		if done == 1 {
			f.edit(two, remove("b1"))
		}
	}))
	same(t, "the export during an edit", during, before)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wantError(t, "a cancelled export", errorOf(f.Export(ctx, f.project, corefud, files{}, func(int, int) { cancel() })), context.Canceled)
}

func TestSamplesOfAllFormatsShareAProject(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	imported := f.importPaths(
		testenv.Shared(t, "formats/ace-apf/samples"), testenv.Shared(t, "formats/mmax2/samples"), testenv.Shared(t, "formats/corefud/samples"))
	same(t, "errors", imported.Errors, []string{})
	f.prelink()
	for _, name := range catalog.Names() {
		t.Run(name, func(t *testing.T) {
			out, again := files{}, catalog.NewTally()
			exported := must(f.Export(t.Context(), f.project, must(catalog.Lookup(name)), out, quietly))
			for result := range must(catalog.OpenFS(out.fs(), catalog.Options{})).Read() {
				again.Add(result)
			}
			same(t, "documents and errors", []any{again.Documents, again.Errors}, []any{imported.Documents, []string{}})
			reported := 0
			for _, loss := range exported.Losses {
				reported += len(loss.Mentions)
			}
			if again.Mentions+reported < imported.Mentions {
				t.Errorf("%d of %d mentions came back, and %d losses were reported", again.Mentions, imported.Mentions, reported)
			}
		})
	}
}
