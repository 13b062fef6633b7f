package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/internal/project"
)

// The demo has two people named Tomas Orrel, and one named both Lundmar and Okesby.
const (
	orrel   = "Tomas Orrel"
	lundmar = "Captain Petra Lundmar"
	okesby  = "Captain Petra Okesby"
)

func startDemo(tb testing.TB) (corpus, *tab) {
	tb.Helper()
	s, page := start(tb, "--demo")
	c := s.demo()
	c.prelink()
	return c, page
}

// wantLinks waits until the quoted mention's entity has these links, each like "confirmed: Label".
func (d document) wantLinks(quoted string, want ...string) {
	d.tb.Helper()
	eventually(d.tb, func() error {
		var got []string
		for _, link := range d.links(quoted) {
			got = append(got, fmt.Sprintf("%s: %s", link.State, link.CorpusEntity.Label))
		}
		slices.Sort(got)
		return differs("the links of "+quoted, got, want)
	})
}

// linkedDocuments names the documents with a live link to the corpus entity of the quoted mention.
func (d document) linkedDocuments(quoted string) (names []string) {
	d.tb.Helper()
	for _, link := range d.links(quoted) {
		if link.State == "rejected" {
			continue
		}
		entity := get[project.CorpusEntityPage](d.server, "/projects/%d/corpus-entity?limit=200&id=%s", d.corpus.id, link.CorpusEntity.ID)
		for _, card := range entity.Cards {
			if card.Link.State != "rejected" {
				names = append(names, card.DocumentName)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestConfirmAndRejectLinksInTheEditor(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	engineer, goalkeeper := c.document("sea-wall-vote"), c.document("rovers-win-cup")

	page.open(engineer)
	page.pick(orrel)
	page.see(".link-card[data-state=suggested]", orrel)
	page.press("c")
	page.click("dialog button[aria-pressed]", "Same")
	page.wantTexts("dialog [aria-pressed=true]", "Same")
	engineer.wantLinks(orrel, "confirmed: Tomas Orrel")

	page.open(goalkeeper)
	page.pick(orrel)
	page.see(".link-card mark", orrel) // The excerpt comes later, and moves the buttons.
	page.click(".link-card button", "Not the same")
	page.see(".link-card[data-state=rejected]", orrel)
	goalkeeper.wantLinks(orrel, "rejected: Tomas Orrel")
	page.press("u")
	goalkeeper.wantLinks(orrel, "suggested: Tomas Orrel")
	page.press("U")
	page.saved()

	c.prelink()
	if linked := engineer.linkedDocuments(orrel); slices.Contains(linked, "rovers-win-cup") || len(linked) < 2 {
		t.Errorf("after pre-linking again, the engineer is in %q", linked)
	}
}

func TestAddALinkFoundBySearch(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	before, after := c.document("ferry-adrift"), c.document("new-ferry-named")
	watcher := c.newTab()
	watcher.open(after)
	watcher.pick(okesby)

	page.open(before)
	page.pick(lundmar)
	page.click("#details button", "Find…")
	page.see("dialog .entity-card", "Okesby")
	page.fill("dialog input", "okesby")
	page.wantTexts("dialog .entity-card .source", "new-ferry-named")
	page.click("dialog button", "Same")
	page.wantTexts("dialog [aria-pressed=true]", "Same")

	watcher.see(".link-card[data-state=confirmed]", "2 documents")
	before.wantLinks(lundmar, "confirmed: Petra Okesby")
	check(t, differs("the captain's documents", before.linkedDocuments(lundmar), []string{"ferry-adrift", "new-ferry-named"}))
}

func TestCorpusEntityPage(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	goalkeeper := c.document("rovers-win-cup")
	reject := fmt.Sprintf(`form:has([name=document][value="%d"]) button.no`, goalkeeper.id)

	page.visit(c.path(""))
	page.follow(".tabs a", "Corpus entities")
	page.fill("[name=label]", "orrel")
	page.wantTexts("#results .row-link", orrel)
	page.follow("#results .row-link", orrel)

	page.click(reject, "")
	page.see(".entity-card.rejected", "rovers-win-cup")
	goalkeeper.wantLinks(orrel, "rejected: Tomas Orrel")
	page.click(".toast button", "Undo")
	page.wantTexts(".toast", "Undone.")
	page.wantTexts(".entity-card.rejected")
	goalkeeper.wantLinks(orrel, "suggested: Tomas Orrel")

	page.fill(".field [name=label]", "Orrel, the engineer"+kb.Tab)
	page.wantTexts("h1", "Orrel, the engineer")
	goalkeeper.wantLinks(orrel, "suggested: Orrel, the engineer")
	page.click(".toast button", "Undo")
	page.wantTexts("h1", orrel)
}
