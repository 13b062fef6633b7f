package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/internal/project"
)

// startNamesakes makes five documents that say Georgia, and two that name one agency in two ways.
func startNamesakes(t *testing.T) (corpus, *tab) {
	t.Helper()
	s, page := start(t)
	files := map[string]string{}
	add := func(name, kind, words, rest string) {
		tokens := strings.Fields(words)
		var rows strings.Builder
		for i, token := range append(tokens, strings.Fields(rest)...) {
			tag, entity := "X", "_"
			switch opening := "(e1-" + kind + "-1"; {
			case len(tokens) == 1 && i == 0:
				entity = "Entity=" + opening + ")"
			case i == 0:
				entity = "Entity=" + opening
			case i == len(tokens)-1:
				entity = "Entity=e1)"
			}
			if i < len(tokens) {
				tag = "PROPN"
			}
			relation := map[bool]string{true: "root", false: "flat"}[i == 0]
			if i >= len(tokens) {
				relation = "dep"
			}
			fmt.Fprintf(&rows, "%d\t%s\t%[2]s\t%s\t_\t_\t%d\t%s\t_\t%s\n", i+1, token, tag, min(i, 1), relation, entity)
		}
		files[name+".conllu"] = "# newdoc id = " + name + "\n# global.Entity = eid-etype-head\n" + rows.String() + "\n"
	}
	for _, name := range []string{"wine", "tbilisi", "caucasus", "atlanta", "peaches"} {
		add(name, "place", "Georgia", "is known for "+name)
	}
	add("short", "organization", "FCC", "fined the radio station")
	add("long", "organization", "Federal Communications Commission", "fined the radio station")
	c := s.newCorpus("Namesakes", "", files)
	c.prelink()
	return c, page
}

// markMembers gives each member of the item on screen the key for its document, if it has one.
func (p *tab) markMembers(keys map[string]string) {
	p.tb.Helper()
	for _, name := range ask[[]string](p, `() => [...document.querySelectorAll(".member .facts span:first-child")].map((span) => span.textContent)`) {
		p.press(cmp.Or(keys[name], kb.ArrowDown))
	}
}

func TestReviewQueues(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	c, page := startNamesakes(t)
	page.visit(c.path(""))
	page.follow(".tabs a", "Review links")
	page.wantCount(".member", 5)
	page.press(kb.Enter)
	page.see(".empty", "Confirmed 5 links to “Georgia”.")
	page.press("u")
	page.wantCount(".member", 5)

	page.markMembers(map[string]string{"atlanta": "1", "peaches": "1"})
	page.see(".review-bar .primary", "Take out 2, confirm 3")
	audit(page, "marked members")
	page.press(kb.Enter)
	page.see(".empty", "No suggested links are waiting")
	check(t, differs("the country", c.document("wine").linkedDocuments("Georgia"), []string{"caucasus", "tbilisi", "wine"}))
	check(t, differs("the state", c.document("atlanta").linkedDocuments("Georgia"), []string{"atlanta", "peaches"}))

	page.press(kb.Enter)
	page.see("#question", "FCC")
	page.see(".pills", "abbreviates")
	audit(page, "a missed link")
	page.press("y")
	page.see(".empty", "No likely links are left")
	c.document("short").wantLinks("FCC", "confirmed: Federal Communications Commission")

	// The two Georgias were kept apart by mistake, and are merged on the page of one.
	page.follow(".tabs a", "Corpus entities")
	page.follow("#results .row-link", "Georgia")
	page.fill(".entity-aside [type=search]", "geo")
	page.click("#others button", "Merge")
	page.see("#names", "Georgia · 5")
	page.fill("[name=identifier]:not([type=hidden])", "https://en.wikipedia.org/wiki/Georgia_(country)"+kb.Enter)
	page.see("#identifiers code", "Georgia_(country)")
	page.click(".split-choice", "")
	page.fill("#split input", "The state"+kb.Enter)
	page.see(".toast", "Split off")
	c.document("atlanta").wantLinks("Georgia", "confirmed: The state", "rejected: Georgia")
}

func TestBlindReviewAndItsAdjudication(t *testing.T) {
	t.Parallel()
	c, lead := startNamesakes(t)
	lead.visit(c.path("/linking"))
	lead.fill("[name=share]", "100")
	lead.follow("button", "Save")
	lead.see(".notice", "Saved.")
	_, anna := c.memberInBrowser("anna", project.Annotator)

	anna.visit(c.path("/review"))
	anna.see(".review-question", "Blind")
	anna.markMembers(map[string]string{"atlanta": "x"})
	anna.press(kb.Enter)
	anna.see(".empty", "wait for another reviewer")

	lead.visit(c.path("/review"))
	lead.wantCount(".member", 5)
	lead.press(kb.Enter)
	lead.click(".review-queues button", "Disputed")
	lead.wantTexts(".member .pill:is(.good, .bad)", "anna: not the same", "lead: the same")
	lead.press("m")
	lead.press("fcc")
	lead.see("dialog .choice", "FCC")
	lead.press(kb.Enter)
	lead.see(".member [aria-pressed=true]", "To “FCC”")
	lead.press("m" + kb.Escape + "x" + kb.Enter)
	lead.see(".empty", "Nothing is disputed")
	c.document("atlanta").wantLinks("Georgia", "rejected: Georgia")
	c.document("wine").wantLinks("Georgia", "confirmed: Georgia")
}
