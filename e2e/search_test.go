package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (p *tab) search(query string) {
	p.tb.Helper()
	p.loading(func() { p.fill("[name=q]", query+kb.Enter) })
}

func TestSearchLeadsIntoTheDocument(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	const total, query = "#results [role=status]", `() => document.querySelector("[name=q]").value`

	page.tolerate(`status of 422 .*nme`)
	page.visit(c.path("/search"))
	page.search("marrable nme:odile")
	page.wantTexts("#mistake mark", "nme:")
	page.see("#mistake", "the closest is “name”")

	page.click("summary", "Use a form")
	page.fill("[name=name]", "marable")
	page.click("[name=fuzzy]", "")
	page.follow("button", "Write the query")
	wantAnswer(page, "name:marable~", query)
	page.wantTexts(total, "3 entities")

	page.follow(".facets a", "rovers-win-cup")
	wantAnswer(page, "name:marable~ document:rovers-win-cup", query)
	page.wantTexts(total, "1 entity")

	page.follow(".result-bar a", "Mentions")
	page.see(".kwic .lead-out", "has promised the pair")
	page.follow(".kwic .row-link", "Odile Marrable")
	page.see("h1", "rovers-win-cup")
	page.wantSelected("Odile Marrable")
	wantAnswer(page, true, selectionIsInView)

	page.back()
	page.see(".kwic", "Odile Marrable")
}
