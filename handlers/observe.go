package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/project"
)

// Served is a request that has been answered.
type Served struct {
	// Route is a pattern, such as "/welcome/{secret}", and so holds nothing of a user's.
	Method, Route, Sender string
	// Status is 0 for a WebSocket.
	Status int
	Took   time.Duration
}

func (s *server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, answer := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so.
				panic(cause)
			} else if cause != nil {
				s.fail(answer, r, fmt.Errorf("%v\n%s", cause, debug.Stack()))
			}
			if s.Observe != nil {
				s.Observe(Served{r.Method, cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "none"), s.sender(r), answer.Status(), time.Since(began)})
			}
		}()
		next.ServeHTTP(answer, r)
	})
}

func (s *server) showHealth(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.service.Vitals(r.Context(), project.Schedule{}); err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}
