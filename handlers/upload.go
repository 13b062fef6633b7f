package handlers

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"

	"referent/internal/format/catalog"
	"referent/internal/project"
)

// upload takes a multipart form of files, and answers with the job that imports
// them. The query may name the format, the encoding and the language.
func (s *server) upload(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	options := catalog.Options{Format: query.Get("format"), Encoding: query.Get("encoding"), Language: query.Get("language")}
	return s.receiveUpload(w, r, func(upload *project.Upload) (project.Job, error) {
		return upload.Import(r.Context(), idParameter(r, "project"), options)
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
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusAccepted)
	return json.NewEncoder(w).Encode(job)
}

func receiveFiles(r *http.Request, upload *project.Upload) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return &project.Refusal{Message: "an upload must be multipart/form-data"}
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
