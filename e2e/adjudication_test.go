package e2e

import (
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/internal/project"
)

const (
	monday = "Monday"
	flour  = "flour"
)

// wantQuestion waits until the question on screen is about these words.
func (p *tab) wantQuestion(words string) {
	p.tb.Helper()
	p.see("#question h2", "“"+words+"”")
}

// answerAs presses the digit of the option that someone stands behind.
func (p *tab) answerAs(name string) {
	p.tb.Helper()
	const position = `(name) => {
		const index = probe.texts("#question .choice").findIndex((text) => text.includes(name));
		if (index < 0) throw new Error("no option is from " + name);
		return index + 1;
	}`
	p.press(strconv.Itoa(ask[int](p, position, name)))
}

func TestAdjudicateThreeLayersByKeys(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	s, _ := start(t)
	c := s.newCorpus("Stories", "arrau", map[string]string{"story.txt": story})
	c.annotator("grace").document("story").annotate([]string{ada, she, quill}, []string{miller, him, he}, []string{bram}, []string{flour})
	c.annotator("hugo").document("story").annotate([]string{ada, she, quill}, []string{miller, him}, []string{bram, he}, []string{monday})
	c.annotator("ines").document("story").annotate([]string{ada, quill}, []string{miller, she, him, he}, []string{bram}, []string{flour})
	d := c.document("story").adjudicated()
	_, page := c.memberInBrowser("judge", project.Adjudicator)

	page.follow(".queue button", "Adjudicate")
	page.wantCount("#questions li", 4)
	page.wantQuestion(monday)
	audit(page, "a question")
	page.answerAs("hugo")
	page.wantQuestion("She")
	page.answerAs("ines")
	page.wantQuestion(flour)
	d.wantChains("Ada Quill = Quill", "the old miller = She = him = he", "Monday", "flour", "Bram Oake")

	page.press("u")
	page.wantCount("#questions [data-answered=true]", 1)
	page.click("#questions button", "“She”")
	page.wantQuestion("She")
	page.press("m")
	d.wantChains("Ada Quill = She = Quill", "the old miller = him = he", "Monday", "flour", "Bram Oake")

	page.wantQuestion(flour)
	page.press("e")
	page.wantSelected(flour)
	page.press(kb.Delete)
	d.wantChains("Ada Quill = She = Quill", "the old miller = him = he", "Monday", "Bram Oake")
	page.press(kb.Escape)
	page.wantQuestion(flour)
	page.press("k")

	page.wantQuestion("he")
	page.press("o")
	page.see("#settled", "")
	d.wantReadings(he, "implied", "same: Bram Oake")
	d.wantState("finished")
	page.press(kb.Enter)
	d.wantState("adjudicated")
	page.see("#settled", "is adjudicated")
	audit(page, "a finished adjudication")
	d.wantChains("Ada Quill = She = Quill", "the old miller = him = he", "Monday", "Bram Oake")
	page.follow("#settled button", "next")
	page.wantTexts(".queue")
}

func TestALaterChangeArrivesAsANewQuestion(t *testing.T) {
	t.Parallel()
	s, lead := start(t)
	c := s.newCorpus("Stories", "arrau", map[string]string{"story.txt": story})
	graces, grace := c.memberInBrowser("grace", project.Annotator)
	hers, d := graces.document("story"), c.document("story").adjudicated()
	hers.annotate([]string{miller, him, he}, []string{bram})
	c.annotator("hugo").document("story").annotate([]string{miller, him, he}, []string{bram})

	lead.visit(d.path() + "/layers")
	lead.follow("button", "Adjudicate")
	lead.click("#settled button", "Finish")
	d.wantState("adjudicated")

	grace.open(hers)
	grace.click(".banner button", "Reopen")
	grace.see("#finish", "")
	grace.pick(he)
	grace.clickWords(bram, kb.ModifierShift)
	lead.wantQuestion("he")
	lead.see("#question .changed", "grace")
	d.wantState("reopened")
	d.wantChains("the old miller = him = he", "Bram Oake")

	lead.answerAs("grace")
	d.wantChains("the old miller = him", "Bram Oake = he")
}

func TestCompareTwoLayers(t *testing.T) {
	t.Parallel()
	s, page := start(t)
	c := s.newCorpus("Stories", "arrau", map[string]string{"story.txt": story})
	hers := c.annotator("grace").document("story")
	hers.annotate([]string{ada, she}, []string{miller, him, he}, []string{bram})
	c.annotator("hugo").document("story").annotate([]string{ada, she}, []string{monday}, []string{miller, him}, []string{bram, he})

	page.visit(hers.path() + "/layers")
	page.choose("select[name=layer]", "grace")
	page.choose("select[name=against]", "hugo")
	page.follow("button", "Compare")
	page.wantCount("#questions li", 2)
	page.wantQuestion(monday)
	auditor(t)(page, "a comparison")
	before := hers.stored().Revision
	page.press("1" + kb.ArrowDown)
	page.wantQuestion("he")
	page.see("#question .choice", "Bram Oake")
	page.wantMarks("Ada Quill", "the old miller", "She", "him", "Bram Oake", "he")

	page.follow("#comparison a", "hugo")
	page.wantMarks("Ada Quill", "the old miller", "Monday", "She", "him", "Bram Oake", "he")
	check(t, differs("the revision of a compared layer", hers.stored().Revision, before))
}
