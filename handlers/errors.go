package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/knowledge"
	"referent/internal/project"
	"referent/internal/words"
	"referent/web"
)

var (
	errWrongMethod = errors.New("wrong method")
	errOtherOrigin = &project.Refusal{Message: "a page of another site cannot make changes here", Forbidden: true}
)

// explain gives the status and the words for an error. Only errors that were
// meant for users reach them.
func explain(err error) (status int, message string) {
	if refusal, ok := errors.AsType[*project.Refusal](err); ok {
		if refusal.Forbidden {
			return http.StatusForbidden, words.Sentence(refusal.Message)
		}
		if refusal.Conflict {
			return http.StatusConflict, words.Sentence(refusal.Message)
		}
		return http.StatusUnprocessableEntity, words.Sentence(refusal.Message)
	}
	if absent, ok := errors.AsType[*knowledge.AbsentError](err); ok {
		return http.StatusUnprocessableEntity, words.Sentence(absent.Error())
	}
	if often, ok := errors.AsType[*tooOften](err); ok {
		return http.StatusTooManyRequests, often.Error()
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("That is larger than the limit of %s.", words.Size(tooLarge.Limit))
	}
	switch {
	case errors.Is(err, project.ErrNotFound):
		return http.StatusNotFound, "There is nothing at this address."
	case errors.Is(err, project.ErrSignedOut):
		return http.StatusUnauthorized, "You are not signed in."
	case errors.Is(err, errWrongMethod):
		return http.StatusMethodNotAllowed, "This address does not take that method."
	case project.IsDiskFull(err):
		slog.Error("the disk is full", "error", err)
		return http.StatusInsufficientStorage, "The server's disk is full, so this was not saved. Tell its administrator, and try again when there is room."
	case errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable, "The request was stopped before it finished."
	}
	slog.Error("serving a request", "error", err)
	return http.StatusInternalServerError, "Something went wrong on the server. Its log has the cause."
}

func apiError(err error) huma.StatusError { return huma.NewError(explain(err)) }

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	if isAPI(r) {
		failAPI(w, r, err)
	} else {
		s.failPage(w, r, err)
	}
}

// failAPI answers in the shape that huma gives errors.
func failAPI(w http.ResponseWriter, _ *http.Request, err error) {
	problem := apiError(err)
	if problem.GetStatus() == http.StatusUnauthorized {
		problem = huma.Error401Unauthorized("You are not signed in, or your token has expired or was revoked.")
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if often, ok := errors.AsType[*tooOften](err); ok {
		w.Header().Set("Retry-After", fmt.Sprint(often.seconds()))
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // It fails only when the client has gone.
}

func (s *server) failPage(w http.ResponseWriter, r *http.Request, err error) {
	status, message := explain(err)
	switch {
	case status != http.StatusUnauthorized:
		_ = render(w, r, status, web.Failure(userOf(r.Context()), status, message))
	case r.Header.Get("HX-Request") != "":
		w.Header().Set("HX-Refresh", "true") // The page around the fragment leads to sign-in.
	case r.Method == http.MethodGet:
		http.Redirect(w, r, web.Path("/sign-in?next=")+url.QueryEscape(web.Path(r.URL.RequestURI())), http.StatusSeeOther)
	default:
		http.Redirect(w, r, web.Path("/sign-in"), http.StatusSeeOther)
	}
}

// refusal returns the message of an error that a form should show beside its
// fields, or "".
func refusal(err error) string {
	if refused, ok := errors.AsType[*project.Refusal](err); ok && !refused.Forbidden {
		return words.Sentence(refused.Message)
	}
	return ""
}
