package handlers

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"referent/internal/format/catalog"
	"referent/internal/project"
)

// upload takes a multipart form of files, and answers with the job that imports
// them. The query says how to read and store them.
func (s *server) upload(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	choices, err := parseChoices(query["choose"])
	if err != nil {
		return err
	}
	options := catalog.Options{Format: query.Get("format"), Encoding: query.Get("encoding"), Language: query.Get("language"), Choices: choices}
	how := project.Importing{As: project.ImportAs(query.Get("as")), Annotator: strings.TrimSpace(query.Get("annotator"))}
	return s.receiveUpload(w, r, func(upload *project.Upload) (project.Job, error) {
		return upload.Import(r.Context(), idParameter(r, "project"), options, how, query.Get("preview") == "true")
	})
}

// receiveUpload saves a multipart form's files, and answers with the job that queue makes of them.
func (s *server) receiveUpload(w http.ResponseWriter, r *http.Request, queue func(*project.Upload) (project.Job, error)) error {
	if r.ContentLength > project.MaxUploadSize {
		return &http.MaxBytesError{Limit: project.MaxUploadSize}
	}
	r.Body = http.MaxBytesReader(w, r.Body, project.MaxUploadSize)
	upload := s.service.NewUpload()
	var job project.Job
	err := receiveFiles(r, upload)
	if err == nil {
		job, err = queue(upload)
	}
	if err != nil {
		upload.Discard()
		return err
	}
	return sendJSON(w, http.StatusAccepted, job)
}

var errNotMultipart = &project.Refusal{Message: "an upload must be multipart/form-data"}

func receiveFiles(r *http.Request, upload *project.Upload) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return errNotMultipart
	}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return cutShort(err)
		}
		// Part.FileName drops the folders, which MMAX2 projects need.
		_, parameters, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if path := parameters["filename"]; path != "" {
			if err := upload.Add(path, part); errors.Is(err, io.ErrUnexpectedEOF) {
				return cutShort(err)
			} else if err != nil {
				return err
			}
		}
	}
}

func cutShort(cause error) error {
	return &project.Refusal{Message: "the upload was cut short or is malformed: " + cause.Error()}
}
