package handlers_test

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"referent/handlers"
	"referent/internal/project"
)

// site is the application over a real data folder, and one visitor of it.
type site struct {
	*testing.T
	service *project.Service
	handler http.Handler
	// surroundings holds the data folder and nothing else.
	surroundings string
	session      *http.Cookie
}

// newSite has no accounts and no projects.
func newSite(t *testing.T) site {
	t.Helper()
	s := site{T: t, surroundings: t.TempDir()}
	var err error
	s.service, err = project.Open(t.Context(), filepath.Join(s.surroundings, "data"))
	s.check(err)
	t.Cleanup(func() { s.check(s.service.Close()) })
	s.check(s.service.Start(t.Context()))
	s.handler = handlers.New(s.service, handlers.Options{})
	return s
}

// signedIn has project 1 with document 1, and the first account as its visitor.
func signedIn(t *testing.T) site {
	t.Helper()
	s := newSite(t)
	s.session = s.get(s.startingLink()).session()
	s.postJSON("/api/v1/projects", `{"name":"Stories"}`).want(http.StatusOK)
	s.await(s.upload("/api/v1/projects/1/imports", "story.txt"))
	return s
}

func (s site) with(session *http.Cookie) site {
	s.session = session
	return s
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) startingLink() string {
	s.Helper()
	secret, err := s.service.StartingLink(s.Context())
	s.check(err)
	return "/welcome/" + secret
}

// send takes headers as names and values in turn.
func (s site) send(method, path, body string, headers ...string) reply {
	request := httptest.NewRequestWithContext(s.Context(), method, path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return s.serve(request)
}

func (s site) serve(request *http.Request) reply {
	if s.session != nil {
		request.AddCookie(s.session)
	}
	recorder := httptest.NewRecorder()
	s.handler.ServeHTTP(recorder, request)
	return reply{recorder, s, request.Method + " " + request.URL.String()}
}

func (s site) get(path string) reply { return s.send(http.MethodGet, path, "") }

func (s site) postForm(path string, form url.Values) reply {
	return s.send(http.MethodPost, path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
}

func (s site) postJSON(path, body string) reply {
	return s.send(http.MethodPost, path, body, "Content-Type", "application/json")
}

// multipartOf holds a different short text under each name.
func (s site) multipartOf(names ...string) (body, contentType string) {
	s.Helper()
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	for _, name := range names {
		part, err := form.CreateFormFile("files", name)
		s.check(err)
		_, err = io.WriteString(part, "Ada Quill wrote "+name)
		s.check(err)
	}
	s.check(form.Close())
	return buffer.String(), form.FormDataContentType()
}

func (s site) upload(path string, names ...string) reply {
	s.Helper()
	body, contentType := s.multipartOf(names...)
	return s.send(http.MethodPost, path, body, "Content-Type", contentType)
}

// await waits for the job that an upload started.
func (s site) await(accepted reply) {
	s.Helper()
	var job project.Job
	accepted.want(http.StatusAccepted).decode(&job)
	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	for job.Active() {
		<-ticker.C
		var err error
		job, err = s.service.Job(s.Context(), job.ID)
		s.check(err)
	}
	if job.State != "done" || len(job.Outcome.Errors) > 0 {
		s.Fatalf("the import ended as %s: %+v", job.State, job.Outcome)
	}
}

type reply struct {
	*httptest.ResponseRecorder
	site    site
	request string
}

// want checks the status, and that the body has each of parts.
func (r reply) want(status int, parts ...string) reply {
	r.site.Helper()
	if r.Code != status {
		r.site.Errorf("%s: the status is %d, want %d: %.300s", r.request, r.Code, status, r.Body)
	}
	for _, part := range parts {
		if !strings.Contains(r.Body.String(), part) {
			r.site.Errorf("%s: the body lacks %q: %.2000s", r.request, part, r.Body)
		}
	}
	return r
}

func (r reply) wantHeader(name, want string) reply {
	r.site.Helper()
	if got := r.Header().Get(name); got != want {
		r.site.Errorf("%s: %s is %q, want %q", r.request, name, got, want)
	}
	return r
}

func (r reply) wantRedirect(to string) reply {
	r.site.Helper()
	return r.want(http.StatusSeeOther).wantHeader("Location", to)
}

// wantProblem checks for the API's one shape of error.
func (r reply) wantProblem(status int, partOfDetail string) {
	r.site.Helper()
	var problem struct {
		Status        int
		Title, Detail string
	}
	r.want(status).wantHeader("Content-Type", "application/problem+json").decode(&problem)
	if problem.Status != status || problem.Title != http.StatusText(status) || problem.Detail == "" || !strings.Contains(problem.Detail, partOfDetail) {
		r.site.Errorf("%s: the problem is %+v, want status %d and a detail with %q", r.request, problem, status, partOfDetail)
	}
}

func (r reply) decode(value any) {
	r.site.Helper()
	if err := json.Unmarshal(r.Body.Bytes(), value); err != nil {
		r.site.Errorf("%s: %v: %.300s", r.request, err, r.Body)
	}
}

// session returns the cookie that the reply sets, or nil.
func (r reply) session() *http.Cookie {
	cookie, _ := http.ParseSetCookie(r.Header().Get("Set-Cookie"))
	return cookie
}
