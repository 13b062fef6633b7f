package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the most bytes that one input file may have, unpacked.
const MaxFileSize = 256 << 20

// Input is a tree of files to read from: a disk, a zip or an upload. Paths in
// it are slash-separated, and nothing outside it can be reached.
type Input struct {
	FS fs.FS
	// Display turns a path into the name that the user knows the file by. When
	// it is nil, the path is that name.
	Display func(path string) string

	listings sync.Map // folder → map from folded name to name
}

// Problem describes a fault at a line of the file at path.
func (in *Input) Problem(path string, line int, cause string, args ...any) *Problem {
	if in.Display != nil {
		path = in.Display(path)
	}
	return &Problem{File: path, Line: line, Cause: fmt.Sprintf(cause, args...)}
}

// ReadFile returns the bytes of a file, or a *Problem.
func (in *Input) ReadFile(path string) ([]byte, error) {
	data, err := in.Peek(path, MaxFileSize+1)
	if err == nil && len(data) > MaxFileSize {
		return nil, in.tooLarge(path)
	}
	return data, err
}

// Peek returns at most the first limit bytes of a file, or a *Problem.
func (in *Input) Peek(path string, limit int64) ([]byte, error) {
	file, err := in.FS.Open(path)
	if err != nil {
		return nil, in.unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil && limit > MaxFileSize && info.Size() > MaxFileSize {
		return nil, in.tooLarge(path)
	} else if err == nil {
		const trusted = 32 << 20 // A zip can state any size.
		data.Grow(int(max(min(info.Size(), limit, trusted), 0)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return nil, in.unreadable(path, err)
	}
	return data.Bytes(), nil
}

func (in *Input) tooLarge(path string) *Problem {
	return in.Problem(path, 0, "the file is larger than the limit of %d MB", MaxFileSize>>20)
}

func (in *Input) unreadable(path string, err error) *Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return in.Problem(path, 0, "the file cannot be read: %v", err)
}

// Locate finds the file or folder that name means when seen from folder. It
// takes backslashes for slashes and ignores letter case and Unicode normal
// form, since those change as files travel between systems.
func (in *Input) Locate(folder, name string) (found string, ok bool) {
	wanted := path.Join(folder, strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(wanted) {
		return "", false
	}
	if _, err := fs.Stat(in.FS, wanted); err == nil {
		return wanted, true
	}
	found = "."
	for part := range strings.SplitSeq(wanted, "/") {
		if _, err := fs.Stat(in.FS, path.Join(found, part)); err != nil {
			if part, ok = in.listing(found)[foldName(part)]; !ok {
				return "", false
			}
		}
		found = path.Join(found, part)
	}
	return found, true
}

func (in *Input) listing(folder string) map[string]string {
	if cached, ok := in.listings.Load(folder); ok {
		return cached.(map[string]string)
	}
	names := map[string]string{}
	entries, _ := fs.ReadDir(in.FS, folder) // A folder that cannot be listed has no match.
	for _, entry := range entries {
		names[foldName(entry.Name())] = entry.Name()
	}
	in.listings.Store(folder, names)
	return names
}

func foldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// CutExtension returns name without the first of extensions that it ends in,
// whatever the letter case.
func CutExtension(name string, extensions ...string) (stem string, found bool) {
	for _, extension := range extensions {
		if cut := len(name) - len(extension); cut >= 0 && strings.EqualFold(name[cut:], extension) {
			return name[:cut], true
		}
	}
	return name, false
}
