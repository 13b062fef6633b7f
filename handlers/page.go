package handlers

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"referent/internal/project"
	"referent/web"
)

func (s *server) page(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer s.service.Attend()()
		err := parseForm(r)
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			s.failPage(w, r, err)
		}
	}
}

// parseForm fails where PostFormValue would give empty fields, which a save
// would take for emptied ones.
func parseForm(r *http.Request) error {
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err == nil || tooLarge {
		return err
	}
	return &project.Refusal{Message: "the form cannot be read: " + err.Error()}
}

// projectPage is for the pages under /projects, each for those with at least a role.
func (s *server) projectPage(least project.Role, handle func(http.ResponseWriter, *http.Request, web.Place) error) http.HandlerFunc {
	return s.page(s.as(least, func(w http.ResponseWriter, r *http.Request) error {
		place, err := s.place(r, idParameter(r, "project"))
		if err != nil {
			return err
		}
		return handle(w, r, place)
	}))
}

func (s *server) place(r *http.Request, id int64) (web.Place, error) {
	user := userOf(r.Context())
	overview, err := s.service.ProjectBrief(r.Context(), user, id)
	return web.Place{User: user, Project: overview}, err
}

// countInto is for the few pages that show a project's totals.
func (s *server) countInto(r *http.Request, place *web.Place) (err error) {
	place.Project, err = s.service.Project(r.Context(), place.User, place.Project.ID)
	return err
}

// idParameter is 0, which nothing has as its id, when the path holds no number.
func idParameter(r *http.Request, name string) int64 { return number(chi.URLParam(r, name)) }

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func numbers(texts []string) []int64 {
	values := make([]int64, len(texts))
	for i, text := range texts {
		values[i] = number(text)
	}
	return values
}

func statusOf(report web.Report) int {
	if report.Problem != "" {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
	return nil
}

func show(w http.ResponseWriter, r *http.Request, page templ.Component) error {
	return render(w, r, http.StatusOK, page)
}

func redirect(w http.ResponseWriter, r *http.Request, to string) error {
	http.Redirect(w, r, to, http.StatusSeeOther)
	return nil
}

// paging reads the page number, and asks for one row more than it shows, to
// learn whether another page follows.
func paging(r *http.Request, size int) (web.Pager, project.Page) {
	const lastPage = 100_000
	pager := web.Pager{URL: *r.URL, Page: int(min(max(number(r.URL.Query().Get("page")), 1), lastPage))}
	return pager, project.Page{Offset: (pager.Page - 1) * size, Limit: size + 1}
}

// cut drops the row that paging added.
func cut[T any](pager *web.Pager, rows []T, size int) []T {
	pager.More = len(rows) > size
	return rows[:min(len(rows), size)]
}
