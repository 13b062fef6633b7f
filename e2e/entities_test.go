package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

func TestAssignEveryOccurrenceThenSplitSomeOff(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, "Bo met Bob. Then BO left, and Bo slept.", []string{"[Bo] met"})

	page.pick("[Bo] met")
	page.press("s")
	page.wantTexts(".concordance mark", "Bo", "BO", "Bo")
	page.press(kb.Enter)
	d.wantChains("Bo = BO = Bo")

	page.press("v")
	page.click(".concordance label", "BO left")
	page.click("dialog button", "Split off")
	d.wantChains("Bo = Bo", "BO")
	page.press("uu")
	d.wantChains("Bo")
}

func TestPinnedKeysMergingAndSelectingMany(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{miller}, []string{she}, []string{him}, []string{he}, []string{quill})

	page.pick(ada)
	page.press("p")
	page.reload()
	page.pick(she)
	page.clickWords(quill, kb.ModifierCtrl)
	page.wantSelected("2 mentions")
	page.press("6")
	d.wantChains("Ada Quill = She = Quill", "the old miller", "him", "he")

	page.pick(him)
	page.press("m" + "miller" + kb.Enter)
	d.wantChains("Ada Quill = She = Quill", "the old miller = him", "he")
	page.fill(`.property input[placeholder="the old miller"]`, "Wick")
	page.press(kb.Enter)
	page.choose(".order", "Name")
	page.wantTexts("#entities .entity .clipped", "Ada Quill", "Wick")
}

func TestEmptyMentionsAndPartsOfWordsByKeyboard(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, "Ana llegó y quiso verlo.", []string{"Ana"})

	page.press(kb.ArrowRight + "w" + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + "e")
	page.wantSelected("∅")
	page.press("1")
	page.press("w" + kb.ArrowRight + kb.Enter + "<<<")
	d.wantChains("Ana = ", "lo")

	page.reload()
	page.click(`#text [data-sign="∅"]`, "")
	page.wantSelected("∅")
}

func TestArrauReadings(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada}, []string{miller}, []string{"flour"}, []string{bram}, []string{he}, []string{them}, []string{"home"}, []string{"Monday"})
	want := func(what string, got func() any, want any) {
		t.Helper()
		eventually(t, func() error { return differs(what, got(), want) })
	}

	page.pick(them)
	page.press("a" + "miller" + kb.Enter + "bram" + kb.Enter)
	d.wantReadings(them, "sum: the old miller: Bram Oake")

	page.pick(he)
	page.press("l" + "miller" + kb.Enter + "o" + "bram" + kb.Enter)
	page.click(".reading-card summary", "")
	page.choose(".reading-card details .property:first-child select", "person")
	page.press(kb.Escape + "r")
	d.wantReadings(he, "same: Bram Oake", "same: the old miller")
	want("the first reading's values", func() any { return d.mention(he).Attributes }, annotation.Attributes{"category": "person"})

	page.pick("home")
	page.press("b" + "ada" + kb.Enter)
	page.choose(".bridge select", "poss")
	want("bridges", func() any { m := d.mention("home"); return m.First().Bridges }, []annotation.Bridge{{Anchor: d.mention(ada).ID, Relation: "poss"}})

	page.pick("flour")
	page.press("d")
	page.click(".asking .found", "Ada Quill met")
	want("segments", func() any { m := d.mention("flour"); return m.First().Segments }, []annotation.Span{d.span("Ada Quill met the old miller on Monday.")})

	page.pick("Monday")
	page.press("x")
	page.choose(".reading-card select", "idiom")
	want("the reading", func() any { return d.mention("Monday").Readings }, []annotation.Reading{{Kind: annotation.NonReferring, Detail: "idiom"}})
}

func TestChecksLeadToWhatIsWrong(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story, []string{ada, she}, []string{him})
	set := func(quoted, gender string) annotation.Edit {
		values := annotation.Values{Attributes: annotation.Attributes{"gender": gender}}
		return annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{d.mention(quoted).ID}, Values: values}
	}
	old := annotation.Edit{Op: annotation.OpRead, Mentions: []annotation.MentionID{d.mention(him).ID}, Readings: []annotation.Reading{{Kind: annotation.Same}}}
	d.edit(set(ada, "female"), set(she, "male"), old)

	page.click("#toolbar button", "Checks")
	page.wantTexts(".checks .pill", "None", "None", "1", "1", "None", "2", "None")
	auditor(t)(page, "the checks")
	page.click(".checks button", "male, but")
	page.wantSelected("She")
}

func TestALinkBetweenDocumentsFollowsAMerge(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	page.open(c.document("ferry-adrift"))

	page.pick("Ruben Achterly")
	page.see(".link-card", "Ruben Achterly")
	page.press("m" + "lundmar" + kb.Enter)
	page.saved()
	page.pick("[Lundmar] said")
	page.wantTexts(".link-card a", "Ruben Achterly")
	page.press("u")
	page.saved()
	page.pick("[Lundmar] said")
	page.wantTexts(".link-card a")
}
