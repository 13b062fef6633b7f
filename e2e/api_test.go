package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"referent/internal/project"
)

// request calls the API with the browser's session, and returns the body of a success.
func (s *server) request(method, path, contentType string, body io.Reader) []byte {
	s.tb.Helper()
	answer, err := s.tryRequest(method, path, contentType, body)
	check(s.tb, err)
	return answer
}

func (s *server) tryRequest(method, path, contentType string, body io.Reader) ([]byte, error) {
	request, err := http.NewRequestWithContext(s.tb.Context(), method, s.site+"/api/v1"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", contentType)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer, err
}

func decode[T any](s *server, data []byte) (value T) {
	s.tb.Helper()
	check(s.tb, json.Unmarshal(data, &value))
	return value
}

func get[T any](s *server, path string, arguments ...any) T {
	s.tb.Helper()
	return decode[T](s, s.request(http.MethodGet, fmt.Sprintf(path, arguments...), "", nil))
}

func post[T any](s *server, body any, path string, arguments ...any) T {
	s.tb.Helper()
	data, err := json.Marshal(body)
	check(s.tb, err)
	return decode[T](s, s.request(http.MethodPost, fmt.Sprintf(path, arguments...), "application/json", bytes.NewReader(data)))
}

// corpus is a project, as the API shows it.
type corpus struct {
	*server
	id int64
}

// demo returns the project that --demo made.
func (s *server) demo() corpus {
	s.tb.Helper()
	return corpus{s, get[[]project.Overview](s, "/projects")[0].ID}
}

// newCorpus makes a project and imports files, given by name, into it. The scheme may be empty.
func (s *server) newCorpus(name, scheme string, files map[string]string) corpus {
	s.tb.Helper()
	settings := struct {
		Name   string `json:"name"`
		Scheme string `json:"scheme,omitempty"`
	}{name, scheme}
	c := corpus{s, post[project.Project](s, settings, "/projects").ID}
	c.importFiles(files)
	return c
}

// importFiles uploads files, given by name, and waits until they are in.
func (c corpus) importFiles(files map[string]string) {
	c.tb.Helper()
	answer, err := c.tryUpload(files)
	check(c.tb, err)
	c.await(decode[project.Job](c.server, answer))
}

func (c corpus) tryUpload(files map[string]string) ([]byte, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for path, content := range files {
		part, _ := form.CreateFormFile("files", path) // A buffer takes any write.
		_, _ = io.WriteString(part, content)
	}
	_ = form.Close()
	return c.tryRequest(http.MethodPost, c.path("/imports"), form.FormDataContentType(), &body)
}

func (c corpus) trySubmit(submission project.Submission) error {
	data, err := json.Marshal(submission)
	if err == nil {
		_, err = c.tryRequest(http.MethodPost, c.path("/edits"), "application/json", bytes.NewReader(data))
	}
	return err
}

// path is that of a page of the project, and also of its routes in the API.
func (c corpus) path(rest string) string { return fmt.Sprintf("/projects/%d%s", c.id, rest) }

// await waits for a job, which must end without errors.
func (s *server) await(job project.Job) {
	s.tb.Helper()
	eventually(s.tb, func() error {
		if job = get[project.Job](s, "/jobs/%d", job.ID); job.Active() {
			return fmt.Errorf("the job is at %d of %d", job.Done, job.Total)
		}
		return nil
	})
	if job.State != "done" || len(job.Outcome.Errors) > 0 {
		s.tb.Fatalf("the job ended as %s: %+v", job.State, job.Outcome)
	}
}

// preannotate suggests mentions in the documents with these ids, or else in all that have none.
func (c corpus) preannotate(documents ...int64) {
	c.tb.Helper()
	body := struct {
		Documents []int64 `json:"documents,omitempty"`
	}{documents}
	c.await(post[project.Job](c.server, body, "/projects/%d/preannotations", c.id))
}

func (c corpus) prelink() {
	c.tb.Helper()
	c.await(post[project.Job](c.server, struct{}{}, "/projects/%d/prelinks", c.id))
}

func (c corpus) documents(partOfName string) []project.Document {
	c.tb.Helper()
	return get[[]project.Document](c.server, "/projects/%d/documents?limit=1000&name=%s", c.id, url.QueryEscape(partOfName))
}

func (c corpus) export(format string) []byte {
	c.tb.Helper()
	return c.request(http.MethodGet, c.path("/export?to="+format), "", nil)
}
