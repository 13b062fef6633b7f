package handlers

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"referent/internal/project"
)

// authorize checks the user's role in the project that a route's parameters
// name. A route with no role needs only a session.
func (s *server) authorize(ctx context.Context, parameter func(name string) string, least project.Role) error {
	if least == anyone {
		return nil
	}
	scope := project.Scope{Project: number(parameter("project")), Document: number(parameter("document")), Job: number(parameter("job"))}
	_, err := s.service.Authorize(ctx, userOf(ctx), scope, least)
	return err
}

// anyone is the role for routes that belong to no project.
const anyone project.Role = ""

type handler func(http.ResponseWriter, *http.Request) error

// as limits a handler to those who have at least a role.
func (s *server) as(least project.Role, handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := s.authorize(r.Context(), func(name string) string { return chi.URLParam(r, name) }, least); err != nil {
			return err
		}
		return handle(w, r)
	}
}

func asAdministrator(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !userOf(r.Context()).Admin {
			return &project.Refusal{Message: "that is for administrators", Forbidden: true}
		}
		return handle(w, r)
	}
}
