package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

func TestUnsentEditsGoOutFromAnyPage(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	network := page.relayed()
	page.open(d)

	network.set(down)
	page.mark(ada)
	page.see(".save-mark", "Offline: 1 change")
	page.goTo("about:blank")
	network.set(working)
	page.visit("/")
	d.wantChains("Ada Quill")
}

func TestAnAcceptanceThatCrossedAnEditIsExplainedUntilAnswered(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{miller})
	d.edit(annotation.Edit{Op: annotation.OpAdd, Mention: &annotation.Mention{
		ID: "she", Span: d.span(she), Entity: d.mention(ada).Entity, Status: annotation.Suggested,
	}})
	network := page.relayed()
	page.open(d)

	network.set(down)
	page.see(".save-mark", "Offline")
	page.press(kb.Enter + kb.Enter)
	d.edit(annotation.Edit{Op: annotation.OpLink, Mentions: []annotation.MentionID{"she"}, Antecedent: d.mention(miller).ID})
	page.tolerate("status of 409")
	network.set(working)
	page.see(".toast.failure", "Accepting “She” did not go through")
	page.saved()

	page.reload()
	page.click(".toast.failure button", "Make mine anyway")
	d.wantChains("Ada Quill = She", "the old miller")
}

func TestKeysTypedAheadReachTheFieldThatTheyOpen(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{she}, []string{him}, []string{bram})
	page.pick(ada)

	// In one go, so that the digit has to wait for its candidates.
	ask[bool](page, `(keys) => keys.every((key) => !document.body.dispatchEvent(
		new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })))`,
		[]string{"ArrowRight", "1", "o", "b", "r", "a", "m", "Enter"})
	d.wantReadings(she, "same: Ada Quill", "same: Bram Oake")
}
