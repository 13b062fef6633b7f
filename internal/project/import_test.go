package project

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
)

const conllu = "# newdoc id = tale\n# global.Entity = eid-etype-head-other\n# text = Ann left\n" +
	"1\tAnn\tAnn\tPROPN\t_\t_\t2\tnsubj\t_\tEntity=(e1-person-1)\n2\tleft\tleave\tVERB\t_\t_\t0\troot\t_\t_\n\n"

func (f *fixture) documentNames(part string) (names []string) {
	for _, d := range must(f.Documents(f.Context(), f.user, f.project, part, Page{})) {
		names = append(names, d.Name)
	}
	return names
}

func TestImportKeepsTheGoodFilesAndNamesTheBad(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	imported := f.importFS(files{
		"a/good.conllu": conllu, "a/cut.conllu": strings.Replace(conllu, "\tleave\tVERB", "", 1),
		"a/latin.txt": "one\ncaf\xe9", "a/note.txt": "It rained.", "a/photo.jpg": "\xff\xd8",
	}.fs())
	same(t, "documents", f.documentNames(""), []string{"note", "tale"})
	same(t, "summary", imported.Summary(), "Imported 2 documents with 1 mention. 2 files could not be read.")
	for i, start := range []string{"a/cut.conllu:5: ", "a/latin.txt:2: the text is not UTF-8", "a/photo.jpg: skipped"} {
		if got := append(imported.Errors, imported.Warnings...)[i]; !strings.HasPrefix(got, start) {
			t.Errorf("got %q, want it to start with %q", got, start)
		}
	}
	same(t, "totals", must(f.Project(t.Context(), f.user, f.project)).Totals, Totals{Documents: 2, Unannotated: 1, Tokens: 5, Mentions: 1, Entities: 1})
}

func TestImportingAgainHarmsNoWork(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.importFS(files{"tale.conllu": conllu, "Café.txt": "It rained.\nIt stopped."}.fs())
	tale := f.named("tale").ID
	f.edit(tale, remove(f.working(tale).Mentions()[0].ID))

	again := f.importFS(files{"copy.conllu": conllu, "CAFE\u0301.txt": "\ufeffIt rained.\r\nIt stopped.\r\n"}.fs())
	same(t, "added and skipped", []int{again.Documents, again.Skipped, len(again.Warnings)}, []int{0, 2, 2})
	same(t, "mentions left", len(f.working(tale).Mentions()), 0)
	same(t, "documents by part of a name", f.documentNames("FÉ"), []string{"Café"})
	same(t, "documents of another project", f.inNewProject("").importFS(files{"tale.conllu": conllu}.fs()).Documents, 1)
}

func TestAnotherTextOfTheSameNameIsNumbered(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	folder := files{"1/news.txt": "One.", "2/news.txt": "Two.", "3/NEWS.txt": "Three."}
	same(t, "warning", f.importFS(folder.fs()).Warnings[0], `2/news.txt: imported as "news-2", since another text is named "news"`)
	same(t, "skipped the second time", f.importFS(folder.fs()).Skipped, 3)
	same(t, "skipped from an export", f.importFS(f.export("text").fs()).Skipped, 3)
	same(t, "names", f.documentNames(""), []string{"news", "news-2", "NEWS-3"})
	same(t, "neighbours", must(f.Neighbours(t.Context(), f.named("news"))), [2]int64{0, f.named("news-2").ID})
}

func TestCancelledImportKeepsWholeDocuments(t *testing.T) {
	t.Parallel()
	f, folder := newFixture(t), files{}
	for i := range 40 {
		folder[fmt.Sprintf("%02d.txt", i)] = "It rained."
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := f.Import(ctx, f.project, must(catalog.OpenFS(folder.fs(), catalog.Options{})), Importing{}, func(done, _ int) {
		if done == 2 {
			cancel()
		}
	})
	wantError(t, "the import", err, context.Canceled)
	same(t, "documents", f.documentNames(""), []string{"00", "01"})
}

func TestIdentifiersBecomeCorpusEntities(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		a, b, c []string
		want    string
	}{
		"equal":               {[]string{"Wikipedia:Ann"}, []string{"Wikipedia:Ann"}, []string{"Wikipedia:ann"}, "a b | c"},
		"by resource":         {[]string{"X:1"}, []string{"Y:1"}, []string{"X:1", "X:1"}, "a c | b"},
		"through a second":    {[]string{"X:1"}, []string{"X:1", "Y:2"}, []string{"Y:2"}, "a b c"},
		"two known ones":      {[]string{"X:1"}, []string{"Y:2"}, []string{"X:1", "Y:2"}, "a c | b c"},
		"two of our own":      {[]string{"Referent:p", "Referent:q"}, []string{"Referent:p"}, []string{"Referent:q"}, "a b c"},
		"ours beside a known": {[]string{"X:1"}, []string{"X:1", "Referent:p"}, []string{"Referent:p"}, "a b c"},
		"unfit for a path":    {[]string{"Referent:../x y"}, []string{"Referent:../x y"}, nil, "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			identifiers := map[annotation.EntityID][]string{"a": c.a, "b": c.b, "c": c.c}
			first := f.addItem(identified(story("one", "[Ann|a] left."), identifiers))
			f.addItem(identified(story("two", "[Bo|b] met [Cy|c]."), identifiers))
			f.wantLinks("after the import", c.want)
			if id := f.corpusEntity(first, "a"); !safeID.MatchString(string(id)) {
				t.Errorf("the corpus entity has the id %q", id)
			}
		})
	}
}

func TestWikipediaTitleLabelsItsCorpusEntity(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.addItem(identified(story("one", "[she|a] left [Oslo|b]."), map[annotation.EntityID][]string{"a": {"Wikipedia:Édith_Piaf"}, "b": {"X:1"}}))
	found := must(f.CorpusEntities(t.Context(), f.project, "édith", false, Page{}))
	same(t, "found", []any{len(found), found[0].Label}, []any{1, "Édith Piaf"})
	same(t, "to review", len(must(f.CorpusEntities(t.Context(), f.project, "", true, Page{}))), 0)
}

func TestProjectTakesTheSchemeOfItsFiles(t *testing.T) {
	t.Parallel()
	f, ace := newFixture(t), must(annotation.BuiltinScheme("ace2005"))
	item := story("one", "[Ann|a PER] left.")
	item.Scheme = ace
	f.addItem(item)
	scheme := must(f.Project(t.Context(), f.user, f.project)).Scheme
	same(t, "scheme", []any{scheme.Name, scheme.Types, scheme.Ambiguity}, []any{ace.Name, ace.Types, true})
	f.importFS(files{"tale.conllu": conllu}.fs())
	same(t, "a later file's type", must(f.Project(t.Context(), f.user, f.project)).Scheme.Translate("person"), "person")
}

func TestProjectNames(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	made := must(f.EnsureProject(ctx, " My  corpus "))
	same(t, "the project found again", must(f.EnsureProject(ctx, "my corpus")).ID, made.ID)
	refused(t, errorOf(f.CreateProject(ctx, f.user, NewProject{Name: "MY CORPUS", Scheme: ""})), "already")
	refused(t, errorOf(f.EnsureProject(ctx, "\n")), "needs a name")
	refused(t, errorOf(f.CreateProject(ctx, f.user, NewProject{Name: "other", Scheme: "../plain"})), "no scheme")
	wantError(t, "a missing project", errorOf(f.Project(ctx, f.user, 99)), ErrNotFound)
}
