package e2e

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed probe.js
var probeScript string

// tab is a browser window. Its methods wait for what they need, and fail the test when it never comes.
type tab struct {
	tb      testing.TB
	server  *server
	ctx     context.Context
	console *console
	// site is where the tab finds the server.
	site string
}

func newProfile(tb testing.TB) context.Context {
	tb.Helper()
	profile, dispose := chromedp.NewContext(sharedBrowser(tb), chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	tb.Cleanup(dispose)
	check(tb, chromedp.Do(profile))
	return profile
}

// newTab opens a window that shares cookies and storage with the server's others.
func (s *server) newTab() *tab {
	s.tb.Helper()
	ctx, closeTab := chromedp.NewContext(s.profile, chromedp.WithNewWindow(true))
	s.tb.Cleanup(closeTab)
	return s.tabOf(ctx)
}

func (s *server) tabOf(ctx context.Context) *tab {
	s.tb.Helper()
	p := &tab{tb: s.tb, server: s, ctx: ctx, console: watchConsole(ctx, s.tb), site: s.site}
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probeScript})
	check(s.tb, err)
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	check(s.tb, err)
	p.do(chromedp.EmulateViewport(1360, 900))
	s.tb.Cleanup(p.finish)
	return p
}

func (p *tab) finish() {
	// The screenshot of a failure is kept with go test -artifacts.
	if p.tb.Failed() {
		if picture, err := run(p, chromedp.CaptureScreenshot()); err == nil {
			name := fmt.Sprint(chromedp.FromContext(p.ctx).Target.TargetID, ".png")
			_ = os.WriteFile(filepath.Join(p.tb.ArtifactDir(), name), picture, 0o600)
		}
	}
	_, _ = run(p, chromedp.Evaluate[int]("0")) // Earlier messages arrive before the answer.
	for _, message := range p.console.unexpected() {
		p.tb.Errorf("in the browser's console: %s", message)
	}
}

func run[T any](p *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	_, err := run(p, chromedp.Steps(actions...))
	check(p.tb, err)
}

// call runs a JavaScript function in the page, such as one of probe.js, and awaits its result.
func call[T any](p *tab, function string, arguments ...any) (T, error) {
	list, err := json.Marshal(append([]any{}, arguments...))
	check(p.tb, err)
	return run(p, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
}

// ask repeats call until the function does not throw.
func ask[T any](p *tab, function string, arguments ...any) (answer T) {
	p.tb.Helper()
	eventually(p.tb, func() (err error) {
		answer, err = call[T](p, function, arguments...)
		return err
	})
	return answer
}

// wantAnswer repeats call until the function returns want.
func wantAnswer[T any](p *tab, want T, function string, arguments ...any) {
	p.tb.Helper()
	eventually(p.tb, func() error {
		got, err := call[T](p, function, arguments...)
		if err != nil {
			return err
		}
		return differs(fmt.Sprint(function, arguments), got, want)
	})
}

// signIn follows a one-time link.
func (p *tab) signIn(link string) {
	p.tb.Helper()
	p.goTo(link)
	p.see(`.top-bar a[href$="/account"]`, "")
	p.lendSession()
}

// lendSession gives the browser's session to the server's client.
func (p *tab) lendSession() {
	p.tb.Helper()
	stored, err := chromedp.Call(p.ctx, network.GetCookies, network.GetCookiesParams{})
	check(p.tb, err)
	for _, cookie := range stored.Cookies {
		p.server.client.Jar.SetCookies(p.server.url(), []*http.Cookie{{Name: cookie.Name, Value: cookie.Value}})
	}
}

func (p *tab) visit(path string) {
	p.tb.Helper()
	p.goTo(p.site + path)
}

// goTo asks the page whether it has loaded, since chromedp.Navigate now and then waits for ever.
func (p *tab) goTo(address string) {
	p.tb.Helper()
	p.loading(func() {
		result, err := chromedp.Call(p.ctx, page.Navigate, page.NavigateParams{URL: address})
		check(p.tb, err)
		if result.ErrorText != "" {
			p.tb.Fatalf("%s: %s", address, result.ErrorText)
		}
	})
}

// see waits for an element that matches a CSS selector and contains text.
func (p *tab) see(selector, text string) {
	p.tb.Helper()
	ask[chromedp.Void](p, "probe.see", selector, text)
}

// wantTexts waits until the elements that match a selector have exactly these texts. None means no element.
func (p *tab) wantTexts(selector string, want ...string) {
	p.tb.Helper()
	wantAnswer(p, want, "probe.texts", selector)
}

func (p *tab) wantCount(selector string, want int) {
	p.tb.Helper()
	wantAnswer(p, want, "(selector) => probe.texts(selector).length", selector)
}

// loading runs an action that leads to another page, and waits until that has loaded.
func (p *tab) loading(action func()) {
	p.tb.Helper()
	before := ask[float64](p, "() => performance.timeOrigin")
	action()
	wantAnswer(p, true, "(before) => performance.timeOrigin !== before && probe.ready()", before)
}

// follow clicks a link or a form's button, and waits for the page that it leads to.
func (p *tab) follow(selector, text string) {
	p.tb.Helper()
	p.loading(func() { p.click(selector, text) })
}

// open shows a document in the editor.
func (p *tab) open(d document) {
	p.tb.Helper()
	p.visit(d.path())
	p.saved()
}

func (p *tab) reload() {
	p.tb.Helper()
	p.loading(func() { p.do(chromedp.Reload()) })
}

func (p *tab) back() {
	p.tb.Helper()
	p.loading(func() { ask[chromedp.Void](p, "() => void setTimeout(() => history.back())") })
}

// saved waits until the editor says that the server has everything.
func (p *tab) saved() {
	p.tb.Helper()
	p.wantTexts(".save-mark", "Saved")
}

// wantSelected waits until the panel describes a mention of these words.
func (p *tab) wantSelected(words string) {
	p.tb.Helper()
	p.wantTexts("#selection", strings.Join(strings.Fields(words), " "))
}

// wantMarks waits until exactly these stretches of the text are underlined.
func (p *tab) wantMarks(want ...string) {
	p.tb.Helper()
	wantAnswer(p, want, "probe.marks")
}
