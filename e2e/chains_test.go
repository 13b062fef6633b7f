package e2e

import (
	"cmp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

const (
	ada    = "Ada Quill"
	she    = "[She] asked"
	quill  = "[Quill] thanked"
	miller = "the old miller"
	him    = "asked [him]"
	bram   = "Bram Oake"
	he     = "that [he] had"
	them   = "[them] and"
)

// readings gives each stored reading of a mention as its kind and its antecedents' words.
func (d document) readings(quoted string) (readings []string) {
	d.tb.Helper()
	layer := d.layer()
	for _, reading := range d.mentionIn(layer, quoted).Readings {
		parts := []string{cmp.Or(string(reading.Kind), "implied")}
		for _, id := range reading.Antecedents {
			parts = append(parts, d.text.Phrase(layer.Mention(id).Span))
		}
		readings = append(readings, strings.Join(parts, ": "))
	}
	return readings
}

func (d document) wantReadings(quoted string, want ...string) {
	d.tb.Helper()
	eventually(d.tb, func() error { return differs("the readings of "+quoted, d.readings(quoted), want) })
}

func TestLinkAndUnlink(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{miller}, []string{she}, []string{him}, []string{quill})

	page.pick(she)
	page.clickWords(ada, kb.ModifierShift)
	d.wantChains("Ada Quill = She", "the old miller", "him", "Quill")

	page.pick(him)
	page.press("l" + "mill" + kb.Enter)
	d.wantChains("Ada Quill = She", "the old miller = him", "Quill")

	page.pick(quill)
	page.click(".candidates button", "Ada Quill")
	d.wantChains("Ada Quill = She = Quill", "the old miller = him")
	page.wantTexts("#entities .entity .number", "3", "2")

	page.pick(she)
	page.press("n")
	d.wantChains("Ada Quill = Quill", "the old miller = him", "She")
	page.wantTexts(".reading-card h3", "A new entity")
}

func TestSecondReadingAndSplitAntecedent(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{miller, he}, []string{bram}, []string{them})

	page.pick(he)
	page.press("o")
	page.clickWords(bram)
	d.wantReadings(he, "same: the old miller", "same: Bram Oake")
	d.wantChains("the old miller = he", "Bram Oake", "them")

	page.reload()
	page.wantTexts("#text [data-sign=or]", "he")
	page.pick(he)
	page.wantTexts(".arc.or text", "or", "or")
	page.click("#details button", "Put first")
	d.wantChains("the old miller", "Bram Oake = he", "them")

	page.pick(them)
	page.press("a")
	page.clickWords(miller)
	page.clickWords(bram)
	d.wantReadings(them, "sum: the old miller: Bram Oake")
	page.wantTexts(".arc.and text", "and", "and")
}

func TestAcceptSuggestions(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)

	page.click("#details button", "Pre-annotate this document")
	page.click("#details button", "Start reviewing")
	suggested := d.layer().Mentions()
	chains := d.chains()
	for _, mention := range suggested {
		if mention.Status != annotation.Suggested {
			t.Fatalf("%q is %q before anyone has seen it", d.text.Phrase(mention.Span), mention.Status)
		}
		page.wantSelected(d.text.Phrase(mention.Span))
		page.press(kb.Enter)
	}
	page.see(".toast", "No suggestions are left")
	page.saved()

	d.wantChains(chains...)
	if listed := d.corpus.documents("")[0]; listed.Open != 0 || listed.Mentions != len(suggested) {
		t.Errorf("%d of %d mentions are open, want 0 of %d", listed.Open, listed.Mentions, len(suggested))
	}
}

func TestSingletonLinksToTheStartOfAChain(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{she, quill}, []string{miller, him}, []string{he})

	page.pick(ada) // It comes before the chain that it joins.
	page.clickWords(she, kb.ModifierShift)
	page.pick(he)
	page.clickWords(miller, kb.ModifierShift)

	d.wantChains("Ada Quill = She = Quill", "the old miller = him = he")
	page.wantTexts("#entities .entity .number", "3", "3")
}

func TestMentionNestedInItsOwnEntity(t *testing.T) {
	t.Parallel()
	const outer, inner = "A man who lost his hat", "lost [his] hat"
	d, page := startWith(t, outer+" came in.", []string{outer}, []string{"his hat"}, []string{inner})

	for _, outwards := range []string{"his", "his hat", outer, "his"} {
		page.clickWords(inner)
		page.wantSelected(outwards)
	}
	page.clickWords("[man] who", kb.ModifierShift)
	d.wantChains(outer+" = his", "his hat")

	page.reload()
	page.pick(inner)
	page.press("k")
	page.wantSelected(outer)
	page.press(kb.Delete)
	d.wantChains("his hat", "his")
}

func TestDeletingAnAntecedentKeepsWhatReliesOnIt(t *testing.T) {
	t.Parallel()
	const second = "The miller"
	d, page := startWith(t, story, []string{miller, second}, []string{bram}, []string{he})
	page.pick(he)
	page.clickWords(second, kb.ModifierShift)
	page.press("o")
	page.clickWords(bram)
	d.wantReadings(he, "same: The miller", "same: Bram Oake")

	page.pick(second)
	page.press(kb.Delete)
	d.wantReadings(he, "implied", "same: Bram Oake")
	page.pick(he)
	page.wantTexts(".reading-card mark", "the old miller", "Bram Oake")

	page.pick(bram)
	page.press(kb.Delete)
	d.wantChains("the old miller = he")
	if len(d.readings(he)) > 1 {
		t.Error("a reading outlived all that it pointed to")
	}
	page.pick(he)
	page.wantTexts(".reading-card mark", "the old miller")

	page.press("uu")
	d.wantReadings(he, "same: The miller", "same: Bram Oake")
	page.pick(he)
	page.wantTexts(".reading-card mark", "The miller", "Bram Oake")
}

func TestFusedEntitiesComeApartUnderLaterWork(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada, she}, []string{miller, him})
	page.pick(miller)
	page.press("m")
	page.clickWords(ada)
	page.mark(quill)
	page.clickWords(she, kb.ModifierShift)
	d.wantChains("Ada Quill = the old miller = She = him = Quill")

	page.pick(miller)
	page.clickWords(him, kb.ModifierCtrl)
	page.wantSelected("2 mentions")
	page.press("n")
	d.wantChains("Ada Quill = She = Quill", "the old miller = him")
}

func TestUndoAndRedoOutliveAReload(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	page.mark(ada)
	page.mark(she)
	page.clickWords(ada, kb.ModifierShift)
	d.wantChains("Ada Quill = She")

	page.reload()
	page.saved()
	page.press("z", kb.ModifierCtrl)
	d.wantChains("Ada Quill", "She")
	page.click("#toolbar button", "Undo")
	page.wantMarks("Ada Quill")
	d.wantChains("Ada Quill")

	page.reload()
	page.saved()
	page.press("UU")
	d.wantChains("Ada Quill = She")
	page.wantMarks("Ada Quill", "She")
	page.wantTexts("#toolbar button:disabled", "Redo")
}
