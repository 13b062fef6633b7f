package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var remakeScreenshots = flag.Bool("screenshots", false, "remake the pictures in docs/images")

const pageAtRest = `async () => {
	await document.fonts.ready;
	await Promise.all(document.getAnimations().map((animation) => animation.finished));
}`

func (p *tab) photographEditor(name string) {
	p.tb.Helper()
	p.saved()
	p.see(candidatesListed, "")
	p.photograph(name)
}

func (p *tab) photograph(name string) {
	p.tb.Helper()
	p.do(chromedp.MouseEvent("mouseMoved", 0, 0))
	ask[chromedp.Void](p, pageAtRest)
	picture, err := run(p, chromedp.CaptureScreenshot())
	check(p.tb, err)
	check(p.tb, os.WriteFile(filepath.Join("..", "docs", "images", name+".png"), picture, 0o644))
}

// acceptUntil accepts suggestions until one of these words is selected.
func (p *tab) acceptUntil(words string) {
	p.tb.Helper()
	eventually(p.tb, func() error {
		p.press(kb.Enter)
		return differs("the selection", ask[[]string](p, "probe.texts", "#selection"), []string{words})
	})
}

func TestScreenshots(t *testing.T) {
	if !*remakeScreenshots {
		t.Skip("this rewrites docs/images, and runs only with -screenshots")
	}
	c, page := startDemo(t)
	page.do(chromedp.EmulateViewport(1440, 860))

	page.visit(c.path("/search?view=mentions&sort=right&q=entity:(name:orrel)"))
	page.photograph("search")

	page.visit(c.path("/review?entity=") + string(c.document("sea-wall-vote").links(orrel)[0].CorpusEntity.ID))
	page.see("mark", orrel)
	page.photograph("queue")

	page.open(c.document("ferry-adrift"))
	page.pick("after [he] had")
	page.photographEditor("editor")
	page.press("T")
	page.photographEditor("editor-dark")
	page.press("T")

	page.pick(lundmar)
	page.press("c")
	page.see("dialog .entity-card", "Okesby")
	page.photographEditor("cross-document")

	c.preannotate()
	page.open(c.document("ferry-fares-rise"))
	for _, words := range []string{"the company", "its"} {
		page.acceptUntil(words)
		page.press("lvessen" + kb.Enter)
	}
	page.acceptUntil("He")
	page.photographEditor("review")

	page.press("H")
	page.see(".timeline", "Accepted")
	page.photographEditor("history")

	page.visit(c.document("two-bakeries").path() + "/layers")
	page.follow("button", "Adjudicate")
	page.see("#question .choice", "")
	page.saved()
	page.photograph("adjudication")

	page.do(chromedp.EmulateViewport(1440, 1000))
	page.visit(c.path("/agreement"))
	page.photograph("agreement")

	page.visit(c.path("/dashboard"))
	page.see("#trend svg", "")
	page.photograph("dashboard")
}
