package handlers

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"
	"strconv"
	"time"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/project"
	"referent/web"
)

func formatNamed(name string) (format.Format, error) {
	to, err := catalog.Lookup(name)
	if err != nil {
		return to, &project.Refusal{Message: err.Error()}
	}
	return to, nil
}

type formatInfo struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

func (a api) exportOperations() {
	operation(a, anyone, http.MethodGet, "/formats", "listFormats", "List the formats",
		func(context.Context, *struct{}) (all []formatInfo, _ error) {
			for _, f := range catalog.Listed() {
				all = append(all, formatInfo{f.Name, f.Title})
			}
			return all, nil
		})

	a.stream(project.Lead, stream{
		method: http.MethodGet, path: "/projects/{project}/export", id: "export",
		summary: "Get the documents as a zip, with the number of losses in the header Referent-Losses",
		query:   [][2]string{{"to", "The name of a format."}}, gives: zipType, status: http.StatusOK,
	}, a.download)

	operation(a, project.Lead, http.MethodGet, "/projects/{project}/export/losses", "getLosses", "Get what an export leaves out or changes, and where",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			To      string `query:"to" required:"true" doc:"The name of a format."`
		},
		) (project.Exported, error) {
			return a.losses(ctx, in.Project, in.To)
		})
}

func unwatched(int, int) {}

func (s *server) showExport(w http.ResponseWriter, r *http.Request, place web.Place) error {
	if err := s.countInto(r, &place); err != nil {
		return err
	}
	chosen, _ := formatNamed(r.FormValue("to")) // Until one is chosen, the page only lists them.
	return show(w, r, web.Export(place, chosen.Name))
}

// nowhere takes an export that is run only for its losses.
type nowhere struct{}

func (nowhere) WriteFile(string, []byte) error { return nil }

func (s *server) losses(ctx context.Context, id int64, formatName string) (project.Exported, error) {
	to, err := formatNamed(formatName)
	if err != nil {
		return project.Exported{}, err
	}
	return s.service.Export(ctx, id, to, nowhere{}, unwatched)
}

func (s *server) showLosses(w http.ResponseWriter, r *http.Request, place web.Place) error {
	exported, err := s.losses(r.Context(), place.Project.ID, r.FormValue("to"))
	if err != nil {
		return err
	}
	return show(w, r, web.Losses(exported.Losses))
}

func (s *server) download(w http.ResponseWriter, r *http.Request) error {
	to, err := formatNamed(r.FormValue("to"))
	if err != nil {
		return err
	}
	p, err := s.service.Project(r.Context(), userOf(r.Context()), idParameter(r, "project"))
	if err != nil {
		return err
	}
	return sendZip(w, r, fmt.Sprintf("%s-%s.zip", catalog.FileName(p.Name), to.Name), func(file io.Writer) error {
		archive := zip.NewWriter(file)
		exported, err := s.service.Export(r.Context(), p.ID, to, catalog.Zip{Writer: archive}, unwatched)
		lost := 0
		for _, loss := range exported.Losses {
			lost += loss.Count
		}
		w.Header().Set("Referent-Losses", strconv.Itoa(lost))
		return errors.Join(err, archive.Close())
	})
}

// sendZip builds the whole zip before it answers, so that a failure is an
// error and never a file cut short.
func sendZip(w http.ResponseWriter, r *http.Request, name string, write func(io.Writer) error) error {
	file, err := os.CreateTemp("", "referent-*.zip")
	if err != nil {
		return err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	if err := write(file); err != nil {
		return err
	}
	asAttachment(w, "application/zip", name)
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

func asAttachment(w http.ResponseWriter, contentType, name string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
