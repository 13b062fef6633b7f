package project

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"referent/internal/format/catalog"
	"referent/internal/store"
	"referent/internal/words"
)

// Limits on one upload.
const (
	MaxUploadSize  = 2 << 30
	maxUploadFiles = 100_000
)

// Upload gathers files on disk until a job has imported them.
type Upload struct {
	service *Service
	name    string
	files   int
	size    int64
}

// NewUpload starts an upload. End it with Import or Discard.
func (s *Service) NewUpload() *Upload { return &Upload{service: s, name: newID()} }

func (s *Service) uploadPath(name string) string { return filepath.Join(s.folder, "uploads", name) }

// Add saves one file under its path in the folder that the user chose.
func (u *Upload) Add(path string, content io.Reader) error {
	if u.files++; u.files > maxUploadFiles {
		return refuse("an upload can have at most %s", words.Count(maxUploadFiles, "file"))
	}
	local := filepath.Clean(strings.TrimLeft(strings.ReplaceAll(path, `\`, "/"), "/"))
	if !filepath.IsLocal(local) || local == "." {
		return refuse("%q cannot be the name of an uploaded file", path)
	}
	file, err := createNew(filepath.Join(u.service.uploadPath(u.name), local))
	switch {
	case errors.Is(err, os.ErrExist), errors.Is(err, syscall.ENOTDIR):
		return refuse("%q has the name of another uploaded file; upload their folders instead", path)
	case errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EINVAL):
		return refuse("%q cannot be the name of an uploaded file", path)
	case err != nil:
		return err
	}
	size, err := io.Copy(file, io.LimitReader(content, MaxUploadSize-u.size+1))
	if u.size += size; u.size > MaxUploadSize {
		err = refuse("an upload can have at most %d GB", MaxUploadSize>>30)
	}
	return cmp.Or(err, file.Close())
}

func createNew(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// Import queues the job that reads the files and then removes them. With
// preview, files that can mean several things wait for ConfirmImport.
func (u *Upload) Import(ctx context.Context, project int64, options catalog.Options, how Importing, preview bool) (Job, error) {
	if u.files == 0 {
		return Job{}, refuse("the upload has no files")
	}
	if _, err := catalog.Lookup(options.Format); options.Format != "" && err != nil {
		return Job{}, refuse("%v", err)
	}
	tag, err := parseLanguage(options.Language)
	if err := cmp.Or(err, how.Check()); err != nil {
		return Job{}, err
	}
	return u.service.queue(ctx, project, ImportJob, store.JobArguments{
		Upload: u.name, Format: options.Format, Encoding: options.Encoding, Language: tag,
		Choices: options.Choices, Preview: preview, As: string(how.As), Annotator: how.Annotator,
	})
}

// Discard removes the files of an upload that will not be imported.
func (u *Upload) Discard() { u.service.discardUpload(u.name) }

func (s *Service) discardUpload(name string) {
	if name == "" {
		return
	}
	if err := os.RemoveAll(s.uploadPath(name)); err != nil {
		slog.Warn("removing an upload", "error", err)
	}
}

func (s *Service) discardUploadsExcept(waiting []Job) {
	uploads, _ := os.ReadDir(s.uploadPath("")) // The first upload makes the folder.
	for _, upload := range uploads {
		if !slices.ContainsFunc(waiting, func(job Job) bool { return job.Arguments.Upload == upload.Name() }) {
			s.discardUpload(upload.Name())
		}
	}
}
