package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
	"referent/internal/project"
)

func TestAnOldMergeIsRevertedAndAnOldVersionRestored(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{miller, him}, []string{bram}, []string{he})
	page.pick(bram)
	page.press("m" + "miller" + kb.Enter)
	page.pick(he)
	page.clickWords(bram, kb.ModifierShift)
	d.wantChains("the old miller = him = Bram Oake = he")
	page.reload()

	page.click("#toolbar button", "History")
	page.see(".timeline tr:nth-child(2)", "Merged “Bram Oake” into")
	auditor(t)(page, "the history")
	page.click(".timeline tr:nth-child(2) button", "Revert")
	d.wantChains("the old miller = him", "Bram Oake = he")
	page.see(".timeline", "Taken back")

	page.follow(`.timeline a[href*="revision=1&"]`, "View")
	page.wantMarks("the old miller", "him")
	page.follow(".banner button", "Restore")
	d.wantChains("the old miller = him")
	page.wantMarks("the old miller", "him")
	page.press("u")
	d.wantChains("the old miller = him", "Bram Oake = he")
}

func TestTheTutorialStoresNothingAndTheEditorRemembersThePlace(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada, quill})
	page.follow("#details a", "tutorial")

	page.see(".banner", "1 of 7")
	auditor(t)(page, "the tutorial")
	page.press(kb.Enter + kb.Enter + kb.Enter)
	page.click(".candidates button", "a violin")
	page.wantSelected("A porter")
	page.press("n")
	page.pick("and [he] laughed")
	page.press("o")
	page.clickWords("A porter")
	page.mark("the last train")
	page.press("u")
	page.follow(".banner a", "Back to the document")

	page.pick(quill)
	check(t, differs("the history", len(d.stored().History), 1))
	wantAnswer(page, true, `() => location.hash !== ""`)
	page.visit(d.corpus.path(""))
	page.open(d)
	page.wantSelected("Quill")
}

func TestTwoPeopleShareALayerAndDiscussAFlag(t *testing.T) {
	t.Parallel()
	s, lead := start(t)
	c := corpus{s, post[project.Project](s, map[string]any{"name": "Together", "shared": true}, "/projects").ID}
	file := filepath.Join(t.TempDir(), "story.txt")
	check(t, os.WriteFile(file, []byte(story), 0o600))
	check(t, s.command("import", "--project", "Together", file).Run())
	d := c.document("story")
	d.addChain(ada)
	_, grace := c.memberInBrowser("grace", project.Annotator)
	lead.open(d)
	grace.open(d)

	grace.mark(she)
	lead.see("#present", "grace")
	lead.see(".overlay .other", "grace")
	lead.wantMarks("Ada Quill", "She")
	check(t, differs("the lead's undo stack", len(d.stored().History), 1))

	grace.press("F", kb.ModifierShift)
	grace.press("Ada, or her mother?" + kb.Enter)
	grace.see(".comment", "her mother")
	lead.visit(c.path("/flags"))
	lead.see("article", "grace Ada, or her mother?")
	auditor(t)(lead, "the flags")
	lead.fill("article input[name=text]", "Ada.")
	lead.press(kb.Enter)
	grace.see(".comment", "lead Ada.")
	grace.wantTexts("#present")

	grace.press("1")
	d.wantChains("Ada Quill = She")
	check(t, differs("the status", d.mention(she).Status, annotation.Confirmed))
}
