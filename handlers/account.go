package handlers

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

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

// setCookie with an empty value removes it.
func (s *server) setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	cookie := &http.Cookie{
		Name: name, Value: value, Path: web.Path("/"), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.isSecure(r),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

func (s *server) setSession(w http.ResponseWriter, r *http.Request, session string) {
	s.setCookie(w, r, sessionCookie, session, project.SessionLife)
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
			if err == nil && s.limits.requests != nil {
				_, err = s.limits.requests.take(strconv.FormatInt(user.ID, 10))
			}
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
			return redirect(w, r, web.Path("/"))
		}
		return s.askToSignIn(w, r, http.StatusGone, "This link has been used or has expired.")
	} else if err != nil {
		return err
	}
	s.setSession(w, r, session)
	return redirect(w, r, nextPath(r))
}

// ownPath matches addresses that a browser cannot take for another site's.
var ownPath = regexp.MustCompile(`^/[\w~-][!-\[\]-~]*$`)

func nextPath(r *http.Request) string {
	if next := r.FormValue("next"); ownPath.MatchString(next) {
		return next
	}
	return web.Path("/")
}

func (s *server) askToSignIn(w http.ResponseWriter, r *http.Request, status int, problem string) error {
	return render(w, r, status, web.SignIn(r.PostFormValue("name"), nextPath(r), problem, s.signOnTitle()))
}

func (s *server) showSignIn(w http.ResponseWriter, r *http.Request) error {
	return s.askToSignIn(w, r, http.StatusOK, "")
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	name, session := r.PostFormValue("name"), ""
	err := s.guess(r, name, func() (err error) {
		session, err = s.service.SignIn(r.Context(), name, r.PostFormValue("password"))
		return err
	})
	if often, ok := errors.AsType[*tooOften](err); ok {
		return s.askToSignIn(w, r, http.StatusTooManyRequests, often.Error())
	} else if errors.Is(err, project.ErrSignedOut) {
		return s.askToSignIn(w, r, http.StatusUnauthorized, "That name and password do not match.")
	} else if err != nil {
		return err
	}
	s.setSession(w, r, session)
	return redirect(w, r, nextPath(r))
}

func (s *server) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := s.service.SignOut(r.Context(), sessionOf(r)); err != nil {
		return err
	}
	s.setSession(w, r, "")
	return redirect(w, r, web.Path("/sign-in"))
}

func (s *server) signOutOthers(w http.ResponseWriter, r *http.Request) error {
	if err := s.service.SignOutOthers(r.Context(), userOf(r.Context()), sessionOf(r)); err != nil {
		return err
	}
	return redirect(w, r, web.Path("/account"))
}

func (s *server) showAccount(w http.ResponseWriter, r *http.Request) error {
	return s.renderAccount(w, r, "")
}

func (s *server) renderAccount(w http.ResponseWriter, r *http.Request, problem string) error {
	user := userOf(r.Context())
	sessions, err := s.service.CountSessions(r.Context(), user)
	if err != nil {
		return err
	}
	return render(w, r, statusOf(web.Report{Problem: problem}), web.Account(user, r.URL.Query().Has("saved"), problem, sessions-1, s.signOnTitle()))
}

func (s *server) updateAccount(w http.ResponseWriter, r *http.Request) error {
	user := userOf(r.Context())
	err := s.guess(r, user.Name, func() error {
		return s.service.UpdateAccount(r.Context(), user, sessionOf(r), project.AccountChange{
			Name: r.PostFormValue("name"), Password: r.PostFormValue("password"), OldPassword: r.PostFormValue("old"),
		})
	})
	if problem := refusal(err); problem != "" {
		return s.renderAccount(w, r, problem)
	} else if err != nil {
		return err
	}
	return redirect(w, r, web.Path("/account?saved"))
}
