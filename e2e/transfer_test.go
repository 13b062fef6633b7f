package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

func writeFile(tb testing.TB, name string, content []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	check(tb, os.WriteFile(path, content, 0o600))
	return path
}

// createProject fills in the form, and ends on the new project's import page.
func (p *tab) createProject(name string) corpus {
	p.tb.Helper()
	p.visit("/")
	p.fill("[name=name]", name)
	p.follow("button", "Create project")
	c := corpus{server: p.server}
	_, err := fmt.Sscanf(ask[string](p, "() => location.pathname"), "/projects/%d/import", &c.id)
	check(p.tb, err)
	return c
}

// importFiles chooses files or a folder in an input of the import page, and waits for the report.
func (p *tab) importFiles(input string, paths ...string) {
	p.tb.Helper()
	p.loading(func() { p.do(chromedp.SetUploadFiles(chromedp.CSS(input), paths)) })
	p.jobsEnded()
}

// takeLikeliestReading goes on with an import that waits for a choice.
func (p *tab) takeLikeliestReading() {
	p.tb.Helper()
	if ask[bool](p, `() => document.querySelector(".job a[href$=preview]") !== null`) {
		p.follow(".job a", "Check the reading")
		p.follow("button.primary", "Import")
		p.jobsEnded()
	}
}

// jobsEnded waits for the page to renew itself, which it does when its last job ends.
// On a busy machine that takes long, so it gives up only when progress stops.
func (p *tab) jobsEnded() {
	p.tb.Helper()
	const nextState = `(last) => {
		const ended = probe.ready() && document.querySelector("#jobs:not([hx-get]) .job");
		const state = ended ? "ended" : probe.texts("#jobs").join();
		if (state === last) throw new Error("the job is stuck at: " + state);
		return state;
	}`
	for state := ""; state != "ended"; {
		state = ask[string](p, nextState, state)
	}
}

// download exports a project from its export page, and returns the path of the saved file.
func (p *tab) download(c corpus, title string) string {
	p.tb.Helper()
	folder := p.tb.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	check(p.tb, err)
	p.visit(c.path("/export"))
	p.follow(".choices a", title)
	p.see("#losses", "")
	p.click("#download", "")

	// Chromium gives the file its name only when it is whole.
	var saved []string
	eventually(p.tb, func() error {
		saved, err = filepath.Glob(filepath.Join(folder, "*.zip"))
		check(p.tb, err)
		return differs("the number of downloads", len(saved), 1)
	})
	return saved[0]
}
