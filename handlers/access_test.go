package handlers_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
)

type route struct{ method, pattern string }

// path names the first project, document or job.
func (r route) path() string { return regexp.MustCompile(`\{\w+\}`).ReplaceAllString(r.pattern, "1") }

// routes asks the router, so that a new route is tested without being listed.
func (s site) routes() (routes []route) {
	s.Helper()
	s.check(chi.Walk(s.handler.(chi.Routes), func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		routes = append(routes, route{method, pattern})
		return nil
	}))
	for _, known := range []route{{http.MethodGet, "/projects/{project}/search"}, {http.MethodPost, "/api/v1/projects/{project}/edits"}} {
		if !slices.Contains(routes, known) {
			s.Fatalf("%v is not among the routes %v", known, routes)
		}
	}
	return routes
}

func TestEveryRouteNeedsASession(t *testing.T) {
	t.Parallel()
	open := []string{"/static/*", "/welcome/{secret}", "/join/{secret}", "/sign-in", "/sign-on", "/sign-on/return", "/healthz"}
	s := signedIn(t)
	ended := s.get(s.startingLink()).session()
	s.with(ended).postForm("/sign-out", nil).wantRedirect("/sign-in")
	unusedLink := strings.TrimPrefix(s.startingLink(), "/welcome/")

	for _, session := range []*http.Cookie{nil, ended, {Name: ended.Name, Value: "guess"}, {Name: ended.Name, Value: unusedLink}} {
		for _, route := range s.routes() {
			if slices.Contains(open, route.pattern) {
				continue
			}
			switch reply := s.with(session).send(route.method, route.path(), ""); {
			case strings.HasPrefix(route.pattern, "/api/"):
				reply.wantProblem(http.StatusUnauthorized, "not signed in")
			case route.method == http.MethodGet:
				reply.wantRedirect("/sign-in?next=" + url.QueryEscape(route.path()))
			default:
				reply.wantRedirect("/sign-in")
			}
		}
	}
}

func TestAFragmentWithoutASessionRenewsItsPage(t *testing.T) {
	t.Parallel()
	newSite(t).send(http.MethodGet, "/projects/1/jobs", "", "HX-Request", "true").
		wantHeader("HX-Refresh", "true").wantHeader("Location", "")
}

func TestAnotherSiteCannotChangeAnything(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, route := range s.routes() {
		if slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, route.method) {
			continue
		}
		for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.invalid"}} {
			s.send(route.method, route.path(), "", header...).want(http.StatusForbidden)
		}
	}
	s.send(http.MethodPost, "/projects/1/prelink", "", "Sec-Fetch-Site", "same-origin").wantRedirect("/projects/1")
}

func TestAnswersCarryTheContentPolicy(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, path := range []string{"/", "/sign-in", "/documents/1", "/nowhere", "/api/v1/documents/1/text"} {
		reply := s.get(path).wantHeader("X-Content-Type-Options", "nosniff").wantHeader("Cache-Control", "no-store")
		policy := reply.Header().Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'self'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}
