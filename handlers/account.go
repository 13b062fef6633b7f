package handlers

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/go-chi/chi/v5"

	"referent/internal/project"
	"referent/web"
)

const sessionCookie = "referent_session"

type userKey struct{}

func userOf(ctx context.Context) project.User {
	user, _ := ctx.Value(userKey{}).(project.User)
	return user
}

func sessionOf(r *http.Request) string {
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		return cookie.Value
	}
	return ""
}

// setSession with an empty session removes the cookie.
func setSession(w http.ResponseWriter, r *http.Request, session string) {
	cookie := &http.Cookie{
		Name: sessionCookie, Value: session, Path: "/", MaxAge: int(project.SessionLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: isSecure(r),
	}
	if session == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// caller takes a token only in the API, so that none can change its account or make another.
func (s *server) caller(r *http.Request) (project.User, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && isAPI(r) {
		return s.service.TokenUser(r.Context(), strings.TrimSpace(token))
	}
	return s.service.SessionUser(r.Context(), sessionOf(r))
}

func (s *server) requireUser(fail func(http.ResponseWriter, *http.Request, error)) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			user, err := s.caller(r)
			if err != nil {
				fail(w, r, err)
				return
			}
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
		})
	}
}

func (s *server) useLink(w http.ResponseWriter, r *http.Request) error {
	session, err := s.service.UseLink(r.Context(), chi.URLParam(r, "secret"))
	if errors.Is(err, project.ErrSignedOut) {
		if _, err := s.service.SessionUser(r.Context(), sessionOf(r)); err == nil {
			return redirect(w, r, "/")
		}
		return render(w, r, http.StatusGone, web.SignIn("", "/", "This link has been used or has expired."))
	} else if err != nil {
		return err
	}
	setSession(w, r, session)
	return redirect(w, r, nextPath(r))
}

// ownPath matches addresses that a browser cannot take for another site's.
var ownPath = regexp.MustCompile(`^/[a-z][!-\[\]-~]*$`)

func nextPath(r *http.Request) string {
	if next := r.FormValue("next"); ownPath.MatchString(next) {
		return next
	}
	return "/"
}

func (s *server) showSignIn(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, web.SignIn("", nextPath(r), ""))
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	name := r.PostFormValue("name")
	session, err := s.service.SignIn(r.Context(), name, r.PostFormValue("password"))
	if errors.Is(err, project.ErrSignedOut) {
		return render(w, r, http.StatusUnauthorized, web.SignIn(name, nextPath(r), "That name and password do not match."))
	} else if err != nil {
		return err
	}
	setSession(w, r, session)
	return redirect(w, r, nextPath(r))
}

func (s *server) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := s.service.SignOut(r.Context(), sessionOf(r)); err != nil {
		return err
	}
	setSession(w, r, "")
	return redirect(w, r, "/sign-in")
}

func (s *server) showAccount(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, web.Account(userOf(r.Context()), r.URL.Query().Has("saved"), ""))
}

func (s *server) updateAccount(w http.ResponseWriter, r *http.Request) error {
	user := userOf(r.Context())
	err := s.service.UpdateAccount(r.Context(), user, sessionOf(r), project.AccountChange{
		Name: r.PostFormValue("name"), Password: r.PostFormValue("password"), OldPassword: r.PostFormValue("old"),
	})
	if problem := refusal(err); problem != "" {
		return render(w, r, http.StatusUnprocessableEntity, web.Account(user, false, problem))
	} else if err != nil {
		return err
	}
	return redirect(w, r, "/account?saved")
}
