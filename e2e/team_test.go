package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/internal/project"
)

const goodPassword = "a long enough secret"

// shownLink is the secret address that a page shows once.
func (p *tab) shownLink() string {
	p.tb.Helper()
	return ask[string](p, `() => document.querySelector("#link").value`)
}

func (c corpus) acceptInvitation(link, name string) (corpus, *tab) {
	c.tb.Helper()
	theirs := c.stranger()
	page := theirs.newBrowser()
	page.goTo(link)
	page.fill("[name=name]", name)
	page.fill("[name=password]", goodPassword)
	page.loading(func() { page.press(kb.Enter) })
	page.see(".top-bar", name)
	page.lendSession()
	return theirs, page
}

func (p *tab) signInAs(name, password string) {
	p.tb.Helper()
	p.fill("[name=name]", name)
	p.fill("[name=password]", password)
	p.loading(func() { p.press(kb.Enter) })
}

func TestFromInvitationToFinishedWork(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	s, lead := start(t)
	c := s.newCorpus("Stories", "arrau", map[string]string{"one.txt": story, "two.txt": "Two. " + story, "three.txt": "Three. " + story})
	c.preannotate()

	lead.visit(c.path("/dashboard"))
	lead.see("#trend", "two people")
	lead.see("#needs", "3 documents")
	lead.follow(".tabs a", "People")
	lead.fill("[name=places]", "2")
	lead.follow("button[value=invite]", "")
	link := lead.shownLink()
	audit(lead, "an invitation link")
	graces, grace := c.acceptInvitation(link, "grace")
	_, hugo := c.acceptInvitation(link, "hugo")
	lead.tolerate(`status of 410 .*/join/`)
	lead.goTo(link)
	lead.see(".empty", "has been used")

	lead.visit(c.path("/assignments"))
	lead.click("#assigning label", "grace")
	lead.click("#assigning label", "hugo")
	lead.fill("[name=overlap]", "33")
	lead.click("[name=start][value=blank]", "")
	lead.follow("#assign", "")
	lead.see("[role=status]", "4 assignments for 3 documents")
	allotments := get[[]project.Allotment](s, "/projects/%d/assignments", c.id)
	name := allotments[slices.IndexFunc(allotments, func(a project.Allotment) bool { return len(a.Assignments) == 2 })].Document.Name
	both, hers := c.document(name), graces.document(name)

	for _, page := range []*tab{grace, hugo} {
		page.visit("/")
		page.wantTexts(".queue .pill", "To do", "To do")
	}
	audit(grace, "a queue")
	grace.follow(".queue .row-link", name)
	grace.wantMarks() // The lead's own view has the suggestions.
	check(t, differs("whether there are suggestions", len(both.chains()) > 0, true))
	grace.mark(ada)
	grace.mark(she)
	grace.clickWords(ada, kb.ModifierShift)
	hers.wantChains("Ada Quill = She")
	grace.finishDocument()
	wantAnswer(grace, true, `(left) => /^\/documents\/\d+$/.test(location.pathname) && location.pathname !== left`, both.path())
	both.wantState("started")

	hugo.follow(".queue .row-link", name)
	hugo.mark(miller)
	hugo.wantMarks("the old miller")
	hugo.finishDocument()
	both.wantState("finished")

	herLayer := fmt.Sprint(both.path(), "?layer=", hers.stored().Desk.Layer.ID)
	hugo.tolerate(`status of 403 .*\?layer=\d+$`)
	hugo.visit(herLayer)
	hugo.see(".empty", "only their own")
	hugo.visit(both.path() + "/layers")
	hugo.wantTexts("table a.name", "hugo")
	lead.visit(herLayer)
	lead.wantMarks("Ada Quill", "She")

	grace.open(hers)
	audit(grace, "a finished document")
	grace.click(".banner button", "Reopen")
	grace.see("#finish", "")
	grace.visit("/")
	grace.wantTexts(".queue .pill", "Reopened", "To do")
	both.wantState("reopened")

	lead.visit(c.path("/dashboard"))
	lead.see("#people tbody tr:nth-child(1)", "0 of 2")
	lead.see("#people tbody tr:nth-child(2)", "1 of 2")
	lead.follow("#progress a", "Reopened")
	lead.wantTexts("#results a.name", name)
}

func TestPracticeShowsAScoreAndTheDifferences(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	s, lead := start(t)
	c := s.newCorpus("Stories", "arrau", map[string]string{"story.txt": story})
	d := c.document("story")
	d.annotate([]string{ada, she}, []string{miller, him})
	post[struct{}](s, struct{}{}, "/documents/%d/adjudication", d.id)
	post[struct{}](s, struct{}{}, "/documents/%d/adjudication/finish", d.id)
	_, grace := c.memberInBrowser("grace", project.Annotator)

	lead.visit(c.path("/assignments"))
	lead.click("#assigning label", "grace")
	lead.click("[name=how][value=practice]", "")
	lead.click("[name=document]", "")
	lead.follow("#assign", "")

	grace.tolerate(`status of 403 .*adjudicated$`)
	grace.visit(d.path() + "?layer=adjudicated")
	grace.see(".empty", "only their own")
	grace.visit("/")
	grace.follow(".queue .button.primary", "")
	grace.see(".banner", "practice")
	for _, quoted := range []string{miller, him, ada, she} {
		grace.mark(quoted)
	}
	grace.clickWords(ada, kb.ModifierShift)
	grace.finishDocument()

	// With one of two links, MUC's F1 is 2/3, B-cubed's 6/7 and CEAF-e's 2/3.
	const score = "73%"
	grace.see("#comparison .figure", score)
	grace.wantCount("#questions li", 1)
	grace.see("#question h2", "him")
	audit(grace, "the result of practice")
	d.adjudicated().wantChains("Ada Quill = She", "the old miller = him")
	d.wantState("adjudicated")

	lead.visit(c.path("/dashboard"))
	lead.follow("#people a", score)
	lead.see("#question h2", "him")
}

func TestAnAdministratorResetsAPassword(t *testing.T) {
	t.Parallel()
	s, admin := start(t)
	c := s.newCorpus("Stories", "", map[string]string{"story.txt": story})
	invitation := post[struct{ Path string }](s, map[string]any{"role": project.Annotator}, "/projects/%d/invitations", c.id)
	admin.visit(invitation.Path)
	auditor(t)(admin, "an invitation")
	_, grace := c.acceptInvitation(s.site+invitation.Path, "grace")

	admin.visit("/accounts")
	admin.confirming(func() { admin.follow("button[value=reset]", "") })
	link := admin.shownLink()

	grace.tolerate(`status of 4\d\d .*/sign-in$`)
	grace.visit("/")
	grace.see("h1", "Sign in")
	grace.signInAs("grace", goodPassword)
	grace.see("[role=alert]", "password")

	const newPassword = "another long secret"
	grace.signIn(link)
	grace.see("h1", "Your account")
	grace.fill("[name=password]", newPassword)
	grace.loading(func() { grace.press(kb.Enter) })
	grace.follow("button", "Sign out")
	grace.signInAs("grace", newPassword)
	grace.see(".project", "Stories")
}
