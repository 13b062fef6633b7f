package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestWhoIsWhoFromWebPagesToCorpusEntities(t *testing.T) {
	t.Parallel()
	s, page := start(t)
	c := s.newCorpus("Web", "plain", map[string]string{
		"band.html":  "<title>Bebop</title><p>Ann Lee plays the saxophone &lt;b&gt;loudly.",
		"club.txt":   "The saxophone of Ann B. Lee was heard in Harlem.",
		"ice.txt":    "Ann Lee climbed a glacier.",
		"peak.txt":   "With crampons, Ann Lee reached the summit.",
		"spam.txt":   "Cheap ringtones for Ann Lee.",
		"nobody.txt": "A saxophone was found.",
	})
	const status = ".namesake-tools [role=status]"
	page.visit(c.path(""))
	page.follow(".tabs a", "Who is who")
	page.fill("[name=name]", "ann lee")
	page.follow("button", "Sort documents")
	page.wantTexts(".namesake-count", "2 documents", "1 document", "1 document", "1 document")
	page.see(".namesake-words", "saxophone")
	page.see(".naming", "saxophone <b>loudly")

	page.click(".naming span", "glacier")
	page.click(".naming span", "crampons")
	page.click("button", "Merge groups")
	page.wantTexts(".namesake-count", "2 documents", "2 documents", "1 document")

	// The focus is on the stop that has taken the place of the last one clicked.
	page.press("jx")
	page.see(".namesake.out", "ringtones")
	page.press("kkn")
	page.see(status, "to group 3")
	page.press("m1" + kb.Enter)
	page.see(status, "to group 1")
	page.press("uu")
	page.wantTexts(".namesake-count", "2 documents", "2 documents", "1 document")

	page.fill(`[aria-label="Name of group 2"]`, "The climber"+kb.Enter)
	page.click("#save", "")
	page.wantCount(".naming .pill.good", 4)
	check(t, differs("the climber's documents", c.document("peak").linkedDocuments("Ann Lee"), []string{"ice", "peak"}))
	page.see(".namesake .pill", "Corpus entity")
	c.document("spam").wantChains()

	page.click("#undo", "")
	page.see(status, "Took the save back")
	c.document("peak").wantChains()
	page.press("s", kb.ModifierCtrl)
	page.wantCount(".naming .pill.good", 4)

	page.visit(c.path("/who-is-who?name=Ann+Lee"))
	page.wantTexts(".namesake-count", "2 documents", "2 documents", "1 document")
	page.wantCount(".naming .pill.good", 4)
	wantAnswer(page, "The climber", `() => document.querySelector("[aria-label='Name of group 2']").value`)
}
