package e2e

import "testing"

func TestDeleteAndBringBack(t *testing.T) {
	t.Parallel()
	s, page := start(t)
	c := s.newCorpus("Stories", "", map[string]string{"a.txt": "Ada left.", "b.txt": "Bram came."})
	page.visit(c.path(""))
	page.click(`[aria-label="Tick a"]`, "")
	page.follow("button", "Delete the ticked")
	page.wantTexts("#trash .wide", "a")
	auditor(t)(page, "the trash")
	page.click("[data-ticks]", "")
	page.follow("button", "Bring the ticked")
	page.wantTexts(".row-link", "a", "b")

	page.visit(c.path("/trash"))
	page.loading(func() { page.confirming(func() { page.click("button", "Delete the project") }) })
	page.wantCount(".project", 0)
	page.follow("button", "Bring it back")
	page.wantTexts(".row-link", "a", "b")
}
