package handlers_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var shownToken = regexp.MustCompile(`referent_[A-Z2-7]+`)

func TestATokenWorksInTheAPIAloneUntilItEnds(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	anna, script := people.annotator, people.annotator.with(nil)
	issue := func() string {
		made := anna.postForm("/account/tokens", url.Values{"name": {"<b>Nightly"}, "days": {"7"}}).want(http.StatusOK, "&lt;b&gt;Nightly")
		return "Bearer " + shownToken.FindString(made.Body.String())
	}
	get := func(path, token string) reply { return script.send(http.MethodGet, path, "", "Authorization", token) }
	token := issue()
	get("/api/v1/account", token).want(http.StatusOK, `"name":"anna"`)
	get("/api/v1/projects/1/jobs", token).wantProblem(http.StatusForbidden, "")
	get("/account/tokens", token).want(http.StatusSeeOther)
	get("/api/v1/account", token+"A").wantHeader("WWW-Authenticate", "Bearer").wantProblem(http.StatusUnauthorized, "token")
	if page := anna.get("/account/tokens").Body.String(); shownToken.MatchString(page) || strings.Contains(page, "Never") {
		t.Errorf("the list shows the secret, or not its use: %s", page)
	}
	anna.postForm("/account/tokens", url.Values{"name": {"For ever"}, "days": {"9999"}}).want(http.StatusUnprocessableEntity, "366 days")

	people.lead.postForm("/account/tokens", url.Values{"revoke": {"1"}})
	get("/api/v1/account", token).want(http.StatusOK)
	anna.postForm("/account/tokens", url.Values{"revoke": {"1"}}).wantRedirect("/account/tokens")
	get("/api/v1/account", token).want(http.StatusUnauthorized)

	token = issue()
	_, err := anna.service.ResetPassword(t.Context(), "anna")
	anna.check(err)
	get("/api/v1/account", token).want(http.StatusUnauthorized)
}

func TestAListLeadsToItsNextPage(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.await(s.upload("/api/v1/projects/1/imports", "tale 1.txt", "tale 2.txt", "tale 3.txt", "tale 4.txt"))
	for path, want := range map[string][][]string{
		"/api/v1/projects/1/documents?limit=2&name=tale": {{"tale 1", "tale 2"}, {"tale 3", "tale 4"}},
		"/api/v1/projects/1/assignments?limit=3":         {{"story", "tale 1", "tale 2"}, {"tale 3", "tale 4"}},
		"/api/v1/projects?offset=1":                      {nil},
	} {
		var pages [][]string
		for next := path; next != ""; {
			answer := s.get(next).want(http.StatusOK, "[")
			var items []struct {
				Name     string
				Document struct{ Name string }
			}
			answer.decode(&items)
			var names []string
			for _, item := range items {
				names = append(names, item.Name+item.Document.Name)
			}
			pages, next = append(pages, names), strings.TrimPrefix(strings.TrimSuffix(answer.Header().Get("Link"), `>; rel="next"`), "<")
		}
		if diff := cmp.Diff(want, pages); diff != "" {
			t.Errorf("%s:\n%s", path, diff)
		}
	}
	s.get("/api/v1/projects?limit=1001").wantProblem(http.StatusUnprocessableEntity, "")
}

func TestTheOpenAPIDocumentAndItsPageHaveEveryRoute(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	s.get("/api/v1/openapi.json").want(http.StatusOK).decode(&document)
	page := s.get("/api").want(http.StatusOK)
	for _, r := range s.routes() {
		if path, found := strings.CutPrefix(r.pattern, "/api/v1"); found && !strings.HasPrefix(path, "/openapi") {
			page.want(http.StatusOK, `<details id="`+document.Paths[path][strings.ToLower(r.method)].OperationID+`"`)
		}
	}
	for _, link := range regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(page.Body.String(), -1) {
		page.want(http.StatusOK, `id="`+link[1]+`"`)
	}
}

func TestARequestFromAnotherSiteGetsTheUsualError(t *testing.T) {
	t.Parallel()
	signedIn(t).send(http.MethodPost, "/api/v1/projects", `{"name":"X"}`, "Sec-Fetch-Site", "cross-site").wantProblem(http.StatusForbidden, "another site")
}
