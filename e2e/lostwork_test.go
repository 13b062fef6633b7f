package e2e

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

func TestSecondWindowSeesEdits(t *testing.T) {
	t.Parallel()
	d, first := startWith(t, story)
	second := d.newTab()
	second.open(d)

	first.mark(ada)
	second.wantMarks("Ada Quill")
	second.mark(she)
	second.clickWords(ada, kb.ModifierShift)
	first.wantMarks("Ada Quill", "She")
	first.wantTexts("#entities .entity .number", "2")

	first.press(kb.Delete)
	second.wantMarks("She")
	d.wantChains("She")
}

func TestConflictBetweenTabsIsExplained(t *testing.T) {
	t.Parallel()
	d, first := startWith(t, story, []string{miller}, []string{bram}, []string{he})
	second := d.newTab()
	second.tolerate(`status of 409`)
	network := second.relayed()
	second.open(d)

	network.set(down)
	second.pick(he)
	second.clickWords(bram, kb.ModifierShift)
	second.mark(ada)
	first.pick(he)
	first.clickWords(miller, kb.ModifierShift)
	d.wantChains("the old miller = he", "Bram Oake")

	network.set(working)
	second.see(".toast.failure", "changed the same thing in the meantime")
	second.saved()
	d.wantChains("Ada Quill", "the old miller = he", "Bram Oake")
	second.pick(he)
	second.wantTexts(".reading-card mark", "the old miller")

	second.click(".toast button", "Make mine anyway")
	d.wantChains("Ada Quill", "the old miller", "Bram Oake = he")
	first.wantTexts(".reading-card mark", "Bram Oake")
}

func TestBackButtonShowsTheLatestWork(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	page.mark(ada)
	page.follow("a.crumb", "Stories") // It leaves without waiting for the save.
	d.addChain(bram)

	page.back()
	page.wantMarks("Ada Quill", "Bram Oake")
	page.mark(she)
	d.wantChains("Ada Quill", "She", "Bram Oake")
}

func TestDroppedConnectionSendsEachEditOnce(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	network := page.relayed()
	page.open(d)

	network.set(down)
	page.mark(ada)
	page.mark(she)
	page.clickWords(ada, kb.ModifierShift)
	page.wantTexts(".save-mark", "Offline: 3 changes kept in this browser")
	d.wantChains()

	network.set(losingAnswers)
	d.wantChains("Ada Quill")
	page.reload()
	page.wantMarks("Ada Quill", "She")
	d.wantChains("Ada Quill", "She")

	network.set(working)
	page.saved()
	d.wantChains("Ada Quill = She")
	page.wantTexts(".toast.failure")
	page.reload()
	page.saved()
	if history := d.stored().History; len(history) != 3 {
		t.Errorf("three edits were logged as %d", len(history))
	}
}

func TestExpiredSignInKeepsWork(t *testing.T) {
	t.Parallel()
	const password = "a long enough password"
	d, page := startWith(t, story)
	page.tolerate(whileOffline + `|status of 401`)
	other := d.newTab()
	other.visit("/account")
	other.fill("[name=password]", password)
	other.follow("button", "Save")
	other.follow("button", "Sign out")

	page.mark(ada)
	page.see(".save-mark", "Signed out: 1 change kept in this browser")
	page.follow(".save-mark a", "Sign in")
	page.fill("[name=name]", "lead")
	page.fill("[name=password]", password)
	page.follow("button", "Sign in")

	page.wantMarks("Ada Quill")
	page.saved()
	page.lendSession()
	d.wantChains("Ada Quill")
}

func TestKilledServerLosesNothing(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	page.tolerate(whileOffline)
	page.mark(ada)
	page.saved()

	d.kill()
	page.mark(she)
	page.clickWords(ada, kb.ModifierShift)
	page.wantTexts(".save-mark", "Offline: 2 changes kept in this browser")

	d.restart()
	page.saved()
	d.wantChains("Ada Quill = She")
	d.addChain(bram)
	page.wantMarks("Ada Quill", "She", "Bram Oake")
}

func TestResolverRunDuringEditing(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	network := page.relayed()
	page.open(d)
	page.mark(bram)
	page.mark(she)
	page.clickWords(bram, kb.ModifierShift) // No resolver would say so.
	page.saved()
	decided := d.mention(she)

	network.set(down)
	page.mark("on Monday")
	page.press("f")
	d.corpus.preannotate(d.id)
	network.set(working)

	page.see("#toolbar", "to review")
	page.saved()
	page.wantSelected("on Monday")
	page.wantTexts(".toast.failure")
	check(t, differs("the decided mention", d.mention(she), decided))
	if !d.mention("on Monday").Doubtful {
		t.Error("the flag that was set during the run is lost")
	}
}

func TestMarkingWhatTheResolverHasJustSuggested(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	network := page.relayed()
	page.open(d)

	network.set(down)
	page.mark(ada)
	d.corpus.preannotate(d.id)
	span := d.mention(ada).Span
	network.set(working)
	page.see("#toolbar", "to review")
	page.saved()

	var statuses []annotation.Status
	for _, mention := range d.stored().Mentions {
		if slices.Equal(mention.Span, span) {
			statuses = append(statuses, mention.Status)
		}
	}
	check(t, differs("the mentions of those words", statuses, []annotation.Status{annotation.Confirmed}))
}

func TestDeletedMentionsStayDeleted(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)
	d.corpus.preannotate()
	page.see("#toolbar", "to review")
	page.pick(she)
	page.press(kb.Delete)
	page.saved()
	chains := d.chains()

	d.corpus.preannotate(d.id)
	page.reload()
	page.saved()
	page.locate(she)
	if marks := ask[[]string](page, "probe.marks"); len(marks) == 0 || slices.Contains(marks, "She") {
		t.Errorf("the marks are %q, want all but She", marks)
	}
	d.wantChains(chains...)
}

func TestDiscontinuousMentionAfterAReload(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, "Anna and Piet Brandt arrived.", []string{"Anna"})
	page.pick("Anna")
	page.press("+")
	page.dragWords("Brandt")
	d.wantChains("Anna Brandt")
	id := d.mention("Anna", "Brandt").ID

	page.reload()
	page.wantMarks("Anna", "Brandt")
	for _, part := range []string{"Anna", "Brandt"} {
		page.press(kb.Escape)
		wantAnswer(page, "", "() => location.hash")
		page.clickWords(part)
		wantAnswer(page, "#"+string(id), "() => location.hash")
		page.wantTexts(".overlay .selected rect", "", "")
	}
	page.clickWords("Piet")
	page.wantTexts("#selection")
}

func TestEditsDuringExports(t *testing.T) {
	t.Parallel()
	s, page := start(t)
	// The long text keeps each export busy for a while.
	c := s.newCorpus("Stories", "", map[string]string{"story.txt": story, "long.txt": strings.Repeat(story, 500)})
	d := c.document("story")
	page.open(d)

	editing, stopEditing := context.WithCancel(t.Context())
	defer stopEditing()
	var exports [][]byte
	var failure error
	var exporter sync.WaitGroup
	exporter.Go(func() {
		for failure == nil && editing.Err() == nil {
			var export []byte
			export, failure = s.tryRequest(http.MethodGet, c.path("/export?to=apf"), "", nil)
			exports = append(exports, export)
		}
	})
	marked := []string{"Ada Quill", "Monday", "flour", "Bram Oake"}
	for _, words := range marked {
		page.mark(words)
		page.saved()
	}
	stopEditing()
	exporter.Wait()
	check(t, failure)

	for _, export := range exports {
		words := exportedWords(t, export, "story")
		check(t, differs("an export during the edits", words, marked[:min(len(words), len(marked))]))
	}
	check(t, differs("the export after the edits", exportedWords(t, c.export("apf"), "story"), marked))
}
