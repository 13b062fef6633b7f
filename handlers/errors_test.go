package handlers_test

import (
	"mime"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const edits = "/api/v1/projects/1/edits"

func TestTheAPIHasOneShapeOfError(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.postJSON(edits, addAda).want(http.StatusOK)

	for _, path := range []string{
		"/nowhere", "/documents/9/text", "/documents/9/layer", "/documents/9/links", "/documents/9/events", "/jobs/9",
		"/projects/1/corpus-entity?id=none",
	} {
		s.get("/api/v1"+path).wantProblem(http.StatusNotFound, "nothing at this address")
	}
	s.get("/api/v1/projects/1/export?to=tei").wantProblem(http.StatusUnprocessableEntity, "tei")
	s.get("/api/v1/projects/1/documents?limit=0").want(http.StatusUnprocessableEntity, "query.limit").wantProblem(http.StatusUnprocessableEntity, "")
	s.postJSON("/api/v1/projects", `{"name":"Stories"}`).wantProblem(http.StatusUnprocessableEntity, "Stories")

	s.postJSON(edits, `{"id":`).wantProblem(http.StatusBadRequest, "")
	s.postJSON(edits, `{"id":"empty"}`).wantProblem(http.StatusUnprocessableEntity, "just one of")
	s.postJSON(edits, strings.Repeat(" ", 17<<20)).wantProblem(http.StatusRequestEntityTooLarge, "")
	resize := func(client, end string) reply {
		return s.postJSON(edits, `{"id":"`+client+end+`","client":"`+client+`","document":1,"revision":1,
			"edits":[{"op":"resize","mentions":["m1"],"span":[{"start":0,"end":`+end+`}]}]}`)
	}
	resize("one", "999").wantProblem(http.StatusUnprocessableEntity, "999")
	resize("one", "9").want(http.StatusOK)
	resize("other", "15").wantProblem(http.StatusConflict, "changed the same thing")
}

func TestMissingPagesSaySo(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, path := range []string{"/nowhere", "/documents/9", "/documents/x", "/projects/9", "/projects/1/nowhere", "/projects/1/entity?id=none"} {
		s.get(path).want(http.StatusNotFound, "There is nothing at this address.", "Go to your projects").
			wantHeader("Content-Type", "text/html; charset=utf-8")
	}
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	signedIn(t).postForm("/projects", url.Values{"name": {"Stories"}}).want(http.StatusUnprocessableEntity, `role="alert"`, `value="Stories"`)
}

func TestOddPageNumbersAreNoError(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, list := range []string{"/projects/1", "/projects/1/search", "/projects/1/entities"} {
		for _, page := range []string{"0", "-1", "x", "99999999999999999999"} {
			s.get(list + "?page=" + page).want(http.StatusOK)
		}
	}
}

func TestAProjectsNameStaysANameInADownload(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.postJSON("/api/v1/projects", `{"name":"../Zoë\"; x=\\y"}`).want(http.StatusOK)
	s.await(s.upload("/api/v1/projects/2/imports", "story.txt"))

	reply := s.get("/api/v1/projects/2/export?to=text").want(http.StatusOK).wantHeader("Content-Type", "application/zip")
	kind, parameters, err := mime.ParseMediaType(reply.Header().Get("Content-Disposition"))
	s.check(err)
	name := parameters["filename"]
	if kind != "attachment" || len(parameters) != 1 || !strings.Contains(name, "Zoë") || strings.ContainsAny(name, `/\"`) {
		t.Errorf("the download is %s with %q", kind, parameters)
	}
}

func TestAMissingProjectIsNotAnEmptyOne(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, path := range []string{"/documents", "/search?q=ada", "/export?to=apf"} {
		s.get("/api/v1/projects/9"+path).wantProblem(http.StatusNotFound, "nothing at this address")
	}
}

func TestAWrongMethodIsAnErrorOfTheSameShape(t *testing.T) {
	t.Parallel()
	signedIn(t).get(edits).wantProblem(http.StatusMethodNotAllowed, "")
}

func TestAFormPastTheLimitSaysSo(t *testing.T) {
	t.Parallel()
	signedIn(t).postForm("/projects", url.Values{"name": {strings.Repeat("a", 1<<20)}}).want(http.StatusRequestEntityTooLarge, "larger than the limit")
}
