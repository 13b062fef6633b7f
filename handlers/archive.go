package handlers

import (
	"cmp"
	"io"
	"net/http"

	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/web"
)

func (a api) archiveOperations() {
	a.stream(project.Lead, stream{
		method: http.MethodGet, path: "/projects/{project}/archive", id: "downloadArchive", summary: "Get the whole project, history included",
		gives: zipType, status: http.StatusOK,
	}, a.downloadArchive)
	a.stream(anyone, stream{
		method: http.MethodPost, path: "/archives", id: "uploadArchive", summary: "Bring in a project from its archive, as an administrator",
		query: [][2]string{
			{"name", "Another name for the project."},
			{"samePeople", "With true, accounts here stand for the archive's accounts of the same names."},
		},
		takes: multipartType, status: http.StatusCreated, answer: project.Arrived{},
	}, asAdministrator(a.uploadArchive))
}

func (s *server) downloadArchive(w http.ResponseWriter, r *http.Request) error {
	p, err := s.service.Project(r.Context(), userOf(r.Context()), idParameter(r, "project"))
	if err != nil {
		return err
	}
	return sendZip(w, r, catalog.FileName(p.Name)+".referent.zip", func(to io.Writer) error {
		return s.service.WriteArchive(r.Context(), p.ID, to)
	})
}

func showArrival(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, web.Arrival(userOf(r.Context())))
}

// uploadArchive takes a multipart form with one file.
func (s *server) uploadArchive(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	how := project.Arrival{Name: query.Get("name"), SamePeople: query.Get("samePeople") == "true"}
	r.Body = http.MaxBytesReader(w, r.Body, project.MaxArchiveSize)
	parts, err := r.MultipartReader()
	if err != nil {
		return errNotMultipart
	}
	part, err := parts.NextPart()
	if err != nil {
		return cutShort(err)
	}
	arrived, err := s.service.ReadArchive(r.Context(), userOf(r.Context()), cmp.Or(part.FileName(), "the upload"), part, how)
	if err != nil {
		return err
	}
	w.Header().Set("Location", web.ProjectURL(arrived.Project.ID, "team"))
	return sendJSON(w, http.StatusCreated, arrived)
}
