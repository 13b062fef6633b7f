package handlers_test

import (
	"net/http"
	"net/url"
	"testing"
)

const password = "a long enough password"

func withPassword(t *testing.T) site {
	t.Helper()
	s := signedIn(t)
	s.postForm("/account", url.Values{"name": {"Ada"}, "password": {password}}).wantRedirect("/account?saved")
	return s
}

func TestTheLinkSignsInOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	link := s.startingLink()
	s.get(link+"x").want(http.StatusGone).wantHeader("Set-Cookie", "")

	session := s.get(link).wantRedirect("/").session()
	if !session.HttpOnly || session.SameSite != http.SameSiteLaxMode || session.Secure {
		t.Errorf("over HTTP, the cookie is %s", session)
	}
	s.with(session).get("/").want(http.StatusOK, "Projects")

	s.get(link).want(http.StatusGone, "This link has been used").wantHeader("Set-Cookie", "")
	s.with(session).get(link).wantRedirect("/")
}

func TestTheCookieIsSecureBehindHTTPS(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	if session := s.send(http.MethodGet, s.startingLink(), "", "X-Forwarded-Proto", "https").session(); !session.Secure {
		t.Errorf("the cookie is %s", session)
	}
}

func TestSigningInLeadsBackToThePage(t *testing.T) {
	t.Parallel()
	const wanted = "/projects/1/search?q=ada%20quill"
	visitor := withPassword(t).with(nil)
	form := "/sign-in?next=" + url.QueryEscape(wanted)
	visitor.get(wanted).wantRedirect(form)
	visitor.get(form).want(http.StatusOK, `name="next" value="`+wanted+`"`)

	for _, wrong := range [][2]string{{"Ada", "another password"}, {"Ada", ""}, {"Bram", password}} {
		visitor.postForm("/sign-in", url.Values{"name": {wrong[0]}, "password": {wrong[1]}, "next": {wanted}}).
			want(http.StatusUnauthorized, "do not match", wanted).wantHeader("Set-Cookie", "")
	}
	reply := visitor.postForm("/sign-in", url.Values{"name": {"Ada"}, "password": {password}, "next": {wanted}}).wantRedirect(wanted)
	visitor.with(reply.session()).get(wanted).want(http.StatusOK)
}

func TestSigningInNeverLeadsToAnotherSite(t *testing.T) {
	t.Parallel()
	visitor := withPassword(t).with(nil)
	for _, next := range []string{
		"//other.invalid", "https://other.invalid/", `/\other.invalid`, "/\t/other.invalid", "javascript:alert(1)",
		`/a/../\other.invalid`, "/a\r\nSet-Cookie: x=y",
	} {
		visitor.postForm("/sign-in", url.Values{"name": {"Ada"}, "password": {password}, "next": {next}}).wantRedirect("/")
	}
}

func TestAnAccountWithoutAPasswordTakesNone(t *testing.T) {
	t.Parallel()
	signedIn(t).with(nil).postForm("/sign-in", url.Values{"name": {"lead"}, "password": {""}}).want(http.StatusUnauthorized)
}

func TestANewPasswordEndsOtherSessions(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	other := s.with(s.get(s.startingLink()).session())

	s.postForm("/account", url.Values{"name": {"Ada"}, "password": {"short"}}).want(http.StatusUnprocessableEntity, "needs at least 10 characters")
	other.get("/api/v1/projects").want(http.StatusOK)

	s.postForm("/account", url.Values{"name": {"Ada"}, "password": {password}}).wantRedirect("/account?saved")
	other.get("/api/v1/projects").wantProblem(http.StatusUnauthorized, "not signed in")
	s.get("/api/v1/projects").want(http.StatusOK)
}
