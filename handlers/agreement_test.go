package handlers_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"testing"

	"referent/internal/agreement"
	"referent/internal/project"
)

func (s site) marksFirst(characters int) {
	s.Helper()
	s.postJSON("/api/v1/projects/1/edits", fmt.Sprintf(
		`{"id":"by%d","document":1,"revision":0,"edits":[{"op":"add","mention":{"id":"m","span":[{"start":0,"end":%d}],"entity":"e"}}]}`,
		s.user().ID, characters)).want(http.StatusOK)
}

func (s site) finishes() {
	s.Helper()
	s.check(s.service.Finish(s.Context(), s.user(), 1))
}

func TestAgreementSaysWhatItWaitsFor(t *testing.T) {
	people := newTeam(t)
	const page = "/projects/1/agreement"
	people.lead.get(page).want(http.StatusOK, "Nothing to compare yet", "Assign documents with overlap")
	people.annotator.marksFirst(3)
	people.lead.marksFirst(9)
	people.lead.get(page).want(http.StatusOK, "at work on 1 document", "?unfinished=true")
	people.lead.get(page+"?unfinished=true").want(http.StatusOK, "2 annotators", "2 of 2 disputed")
}

func TestEveryFigureLeadsToItsDisagreements(t *testing.T) {
	people := newTeam(t)
	sly := people.lead.member(1, "=<b>&", project.Annotator)
	for characters, annotator := range map[int]site{3: people.annotator, 9: sly} {
		annotator.marksFirst(characters)
		annotator.finishes()
	}
	page := people.lead.get("/projects/1/agreement?measure=spans&chains=partial").want(http.StatusOK, "=&lt;b&gt;&amp;")
	links := regexp.MustCompile(`href="([^"]*disagreements[^"]*)" title="([^"]*)"`).FindAllStringSubmatch(page.Body.String(), -1)
	if len(links) < 5 {
		t.Fatalf("only %d figures are links", len(links))
	}
	for _, link := range links {
		people.lead.get(html.UnescapeString(link[1])).want(http.StatusOK, link[2], "chains=partial", "<mark>Ada Quill</mark>", "&amp;at=0")
	}

	people.lead.get("/projects/1/agreement.csv").want(http.StatusOK, "\ufeffscope,name", "pair,'=<b>&,anna,,spans,0.000000,2,2").
		wantHeader("Content-Disposition", "attachment; filename=Stories-agreement.csv")
	var measured project.Agreement
	people.adjudicator.get("/api/v1/projects/1/agreement").want(http.StatusOK).decode(&measured)
	if got := measured.Figures[agreement.Spans]; got.Disputed != 2 || measured.Figures[agreement.MASI].Value != nil {
		t.Errorf("the figures are %+v", measured.Figures)
	}
	people.adjudicator.get("/api/v1/projects/1/disagreements?measure=spans&limit=1").want(http.StatusOK, `{"annotator":"anna","text":"Not marked","silent":true}`)
}

func TestAgreementRefusesWhatItDoesNotKnow(t *testing.T) {
	s := signedIn(t)
	for query, cause := range map[string]string{
		"measure=colour": `no measure or attribute "colour"`, "kind=verb": "no kind of mention",
		"chains=longest": "no way to compare chains", "annotator=anna": "two different annotators",
	} {
		s.get("/api/v1/projects/1/disagreements?"+query).wantProblem(http.StatusUnprocessableEntity, cause)
		s.get("/projects/1/agreement/disagreements?" + query).want(http.StatusUnprocessableEntity)
	}
}
