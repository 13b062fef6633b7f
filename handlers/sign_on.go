package handlers

import (
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"referent/internal/project"
	"referent/internal/signon"
	"referent/web"
)

// SignOnReturn is the route to register at the provider.
const SignOnReturn = "/sign-on/return"

const attemptCookie = "referent_sign_on"

// signOnTitle is empty without single sign-on.
func (s *server) signOnTitle() string {
	if s.SignOn == nil {
		return ""
	}
	return s.SignOn.Title
}

// beginSignOn, for someone who is signed in, connects their account.
func (s *server) beginSignOn(w http.ResponseWriter, r *http.Request) error {
	if s.SignOn == nil {
		return redirect(w, r, web.Path("/"))
	}
	user, _ := s.caller(r) // Most who come here are not signed in.
	if user.SignsOn {
		return redirect(w, r, nextPath(r))
	}
	address, a, err := s.SignOn.Begin(r.Context())
	if err != nil {
		slog.Error("beginning single sign-on", "error", err)
		return s.askToSignIn(w, r, http.StatusBadGateway, s.SignOn.Title+" cannot be reached. Try again later.")
	}
	kept := url.Values{"state": {a.State}, "nonce": {a.Nonce}, "verifier": {a.Verifier}, "next": {nextPath(r)}, "user": {strconv.FormatInt(user.ID, 10)}}
	s.setCookie(w, r, attemptCookie, kept.Encode(), 10*time.Minute)
	return redirect(w, r, address)
}

func (s *server) finishSignOn(w http.ResponseWriter, r *http.Request) error {
	if s.SignOn == nil {
		return redirect(w, r, web.Path("/"))
	}
	var kept url.Values
	if cookie, err := r.Cookie(attemptCookie); err == nil {
		kept, _ = url.ParseQuery(cookie.Value) // A damaged one fails as a missing one does.
	}
	s.setCookie(w, r, attemptCookie, "", 0)
	r.Form.Set("next", kept.Get("next"))
	who, err := s.SignOn.Finish(r.Context(), signon.Attempt{State: kept.Get("state"), Nonce: kept.Get("nonce"), Verifier: kept.Get("verifier")}, r.URL.Query())
	if err != nil {
		slog.Warn("finishing single sign-on", "error", err)
		return s.askToSignIn(w, r, http.StatusUnauthorized, "Signing in with "+s.SignOn.Title+" did not go through. Try again.")
	}
	if user, err := s.caller(r); err == nil && user.ID == number(kept.Get("user")) {
		if err := s.service.Connect(r.Context(), user, who); err != nil {
			return err
		}
		return redirect(w, r, nextPath(r))
	}
	return s.admit(w, r, who)
}

func (s *server) admit(w http.ResponseWriter, r *http.Request, who signon.Identity) error {
	grounds, next := project.Admission{Anyone: s.SignOn.SignUp}, nextPath(r)
	if secret, invited := strings.CutPrefix(next, web.Path("/join/")); invited {
		grounds.Invitation, next = secret, web.Path("/")
	}
	session, err := s.service.SignOn(r.Context(), who, grounds)
	if problem := refusal(err); problem != "" {
		return s.askToSignIn(w, r, http.StatusForbidden, problem)
	} else if err != nil {
		return err
	}
	s.setSession(w, r, session)
	return redirect(w, r, next)
}
