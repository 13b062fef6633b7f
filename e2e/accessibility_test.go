package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const graveFindings = `async () => {
	const transitions = document.getAnimations().filter((animation) => animation.effect.getComputedTiming().endTime < Infinity);
	await Promise.allSettled([document.fonts.ready, ...transitions.map((animation) => animation.finished)]);
	const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
	return violations
		.filter(({ impact }) => impact === "serious" || impact === "critical")
		.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.target, node.failureSummary].join(": ")));
}`

// auditor returns a function that runs axe-core on what a tab shows, in light and in dark.
func auditor(t *testing.T) func(page *tab, state string) {
	t.Helper()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		missing := t.Skipf
		if os.Getenv("CI") != "" {
			missing = t.Fatalf
		}
		missing("this test needs axe-core, which npm ci installs: %v", err)
	}
	return func(page *tab, state string) {
		t.Helper()
		if !ask[bool](page, `() => "axe" in window`) {
			page.do(chromedp.Evaluate[chromedp.Void](string(axe)))
		}
		for _, scheme := range []string{"light", "dark"} {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
			_, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
			check(t, err)
			for _, finding := range ask[[]string](page, graveFindings) {
				t.Errorf("%s, in %s: %s", state, scheme, finding)
			}
		}
	}
}

func TestPagesAreAccessible(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	c, page := startDemo(t)
	page.tolerate(`status of 404 .*/documents/0$`)
	page.tolerate(`status of 422 .*/search`)
	entity := c.document("sea-wall-vote").links(orrel)[0].CorpusEntity.ID

	for _, visit := range []struct{ path, awaited string }{
		{"/", ".project"},
		{"/account", "form"},
		{"/account/tokens", "form"},
		{"/api", ".reference"},
		{"/arrival", "#upload"},
		{c.path("/releases"), "#new-release"},
		{"/sign-in", "form"},
		{"/documents/0", ".empty"},
		{c.path(""), ".job"},
		{c.path("/import"), "#upload"},
		{c.path("/knowledge?first=FCC&second=agency"), "#answers table"},
		{c.path("/search?q=orrel"), ".entity-card"},
		{c.path("/search?q=orrel&view=mentions"), ".kwic"},
		{c.path("/search?q=(orrel"), "#mistake"},
		{c.path("/entities"), "table"},
		{c.path("/who-is-who?name=Tomas+Orrel"), ".naming"},
		{c.path("/flags"), "h1"},
		{c.path("/linking"), "form"},
		{c.path("/dashboard"), "#trend svg"},
		{c.path("/agreement"), "table"},
		{c.path("/agreement/disagreements"), "mark"},
		{c.path("/models"), "form"},
		{c.path("/relations"), "form"},
		{c.path("/languages"), "#all-languages"},
		{c.path("/assignments"), ".chip"},
		{c.path("/team"), "#members"},
		{"/accounts", "table"},
		{c.document("two-bakeries").path() + "/layers", "select"},
		{c.path("/agreement"), ".heat-map"},
		{c.path("/agreement/disagreements"), ".disagreement"},
		{c.path("/scheme"), "form"},
		{c.path("/guidelines"), "h1"},
		{c.path("/guidelines/edit"), "textarea"},
		{c.path("/export?to=apf"), "#losses table"},
		{c.path(fmt.Sprint("/entity?id=", entity)), ".entity-card"},
	} {
		page.visit(visit.path)
		page.see(visit.awaited, "")
		audit(page, visit.path)
	}

	page.click("button.no", "")
	page.see(".entity-card.rejected", "")
	audit(page, "a rejected link")

	page.createProject("Empty")
	page.importFiles("#files", writeFile(t, "empty.txt", nil))
	page.see(".job.problem", "empty.txt")
	audit(page, "a failed import")
}

func TestEditorIsAccessible(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	c, page := startDemo(t)
	page.tolerate(whileOffline)

	page.open(c.document("wreck-found"))
	audit(page, "a document with no annotation")
	page.click("#details button", "Pre-annotate this document")
	page.click("#details button", "Start reviewing")
	page.press("..")
	page.see(".candidates button", "")
	audit(page, "a suggestion")

	page.open(c.document("ferry-adrift"))
	page.pick("after [he] had")
	page.see(".link-card", "")
	audit(page, "an ambiguous mention")
	for _, state := range []struct{ name, key, awaited string }{
		{"choosing a reading", "o", ".asking .found"},
		{"choosing words", "w", ".overlay .cursor"},
		{"the search of other documents", "c", "dialog .entity-card"},
		{"an entity's mentions", "v", "dialog mark"},
		{"the occurrences of words", "s", "dialog input"},
		{"the checks", "C", "dialog"},
		{"the history", "H", "dialog"},
		{"the keys", "?", ".key-sheet"},
	} {
		page.press(state.key)
		page.see(state.awaited, "")
		audit(page, state.name)
		page.press(kb.Escape)
	}

	c.kill()
	page.press("f")
	page.see(".save-mark", "Offline")
	audit(page, "offline")
}
