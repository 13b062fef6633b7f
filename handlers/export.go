package handlers

import (
	"archive/zip"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"os"
	"time"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/web"
)

func formatOf(r *http.Request) (format.Format, error) {
	to, err := catalog.Lookup(r.FormValue("to"))
	if err != nil {
		return to, &project.Refusal{Message: err.Error()}
	}
	return to, nil
}

func unwatched(int, int) {}

func (s *server) showExport(w http.ResponseWriter, r *http.Request, place web.Place) error {
	chosen, _ := formatOf(r) // Until one is chosen, the page only lists them.
	return show(w, r, web.Export(place, chosen.Name))
}

// nowhere takes an export that is run only for its losses.
type nowhere struct{}

func (nowhere) WriteFile(string, []byte) error { return nil }

func (s *server) showLosses(w http.ResponseWriter, r *http.Request, place web.Place) error {
	to, err := formatOf(r)
	if err != nil {
		return err
	}
	exported, err := s.service.Export(r.Context(), place.Project.ID, to, nowhere{}, unwatched)
	if err != nil {
		return err
	}
	return show(w, r, web.Losses(exported.Losses))
}

// download builds the whole zip before it answers, so that a failure is an
// error and never a file cut short.
func (s *server) download(w http.ResponseWriter, r *http.Request) error {
	to, err := formatOf(r)
	if err != nil {
		return err
	}
	p, err := s.service.Project(r.Context(), userOf(r.Context()), idParameter(r, "project"))
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "referent-export-*.zip")
	if err != nil {
		return err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	archive := zip.NewWriter(file)
	_, err = s.service.Export(r.Context(), p.ID, to, catalog.Zip{Writer: archive}, unwatched)
	if err := errors.Join(err, archive.Close()); err != nil {
		return err
	}
	asAttachment(w, "application/zip", fmt.Sprintf("%s-%s.zip", catalog.FileName(p.Name), to.Name))
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

func asAttachment(w http.ResponseWriter, contentType, name string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
