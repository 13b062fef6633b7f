package handlers_test

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"referent/internal/project"
)

const imports = "/api/v1/projects/1/imports"

func (s site) wantDocuments(want ...string) {
	s.Helper()
	var documents []project.Document
	s.get("/api/v1/projects/1/documents").decode(&documents)
	var names []string
	for _, document := range documents {
		names = append(names, document.Name)
	}
	if diff := cmp.Diff(want, names); diff != "" {
		s.Errorf("the documents (-want +got):\n%s", diff)
	}
}

// wantNoLeftovers looks in and around the data folder for the files of refused uploads.
func (s site) wantNoLeftovers() {
	s.Helper()
	s.check(fs.WalkDir(os.DirFS(s.surroundings), ".", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".txt" && path.Base(name) != "story.txt" {
			s.Errorf("%s was left behind", name)
		}
		return nil // The index may remove its files meanwhile.
	}))
}

func TestUploadedNamesCannotClimbOut(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, name := range []string{"../out.txt", "../../../out.txt", "in/../../out.txt", `..\..\..\out.txt`, "/../out.txt", "..", "."} {
		s.upload(imports, "good.txt", name).wantProblem(http.StatusUnprocessableEntity, "cannot be the name of an uploaded file")
	}
	s.wantNoLeftovers()
	s.wantDocuments("story")
}

func TestUploadsKeepTheirFolders(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.await(s.upload(imports, "one/news.txt", "/dropped/two/news.txt", `windows\Zoë.TXT`))
	s.wantDocuments("news", "news-2", "story", "Zoë")
}

func TestARefusedUploadStoresNothing(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.upload(imports).wantProblem(http.StatusUnprocessableEntity, "has no files")
	s.upload(imports, "twice.txt", "twice.txt").wantProblem(http.StatusUnprocessableEntity, `"twice.txt" has the name of another`)
	s.upload(imports, strings.Repeat("long", 100)+".txt").wantProblem(http.StatusUnprocessableEntity, "cannot be the name")
	s.upload(imports+"?format=tei", "good.txt").wantProblem(http.StatusUnprocessableEntity, "tei")
	s.upload("/api/v1/projects/9/imports", "good.txt").wantProblem(http.StatusNotFound, "")
	s.postJSON(imports, "{}").wantProblem(http.StatusUnprocessableEntity, "multipart/form-data")

	huge := httptest.NewRequest(http.MethodPost, imports, nil)
	huge.ContentLength = project.MaxUploadSize + 1
	s.serve(huge).wantProblem(http.StatusRequestEntityTooLarge, "larger than the limit of 2")

	s.wantNoLeftovers()
	s.wantDocuments("story")
}

func TestAnUploadThatIsCutShortStoresNothing(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	body, contentType := s.multipartOf("first.txt", "second.txt")
	for _, cutAt := range []string{"Quill wrote second", `filename="second`} {
		sent, _, _ := strings.Cut(body, cutAt)
		request := httptest.NewRequest(http.MethodPost, imports, io.MultiReader(strings.NewReader(sent), iotest.ErrReader(io.ErrUnexpectedEOF)))
		request.Header.Set("Content-Type", contentType)
		s.serve(request).wantProblem(http.StatusUnprocessableEntity, "cut short")
	}
	s.wantNoLeftovers()
	s.wantDocuments("story")
}
