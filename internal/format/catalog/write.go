package catalog

import (
	"archive/zip"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"referent/internal/format"
)

// Write exports items, and returns what the format could not hold.
func Write(f format.Format, out format.Output, items iter.Seq2[format.Item, error]) ([]format.Loss, error) {
	var losses format.Losses
	taken := map[string]bool{}
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) } // As some file systems do.
	named := func(yield func(format.Item, error) bool) {
		for item, err := range items {
			if err == nil {
				name := UniqueName(FileName(item.Document.Name), func(name string) bool { return taken[fold(name)] })
				taken[fold(name)] = true
				if name != item.Document.Name {
					losses.Add(item.Document.Name, fmt.Sprintf("document written under the name %q", name), "")
					renamed := *item.Document
					renamed.Name, item.Document = name, &renamed
				}
			}
			if !yield(item, err) {
				return
			}
		}
	}
	err := f.Write(out, named, &losses)
	return losses.List, err
}

var (
	unsafeInFileName = regexp.MustCompile(`[\x00-\x1f\x7f<>:"/\\|?*$]|^[. ]|[. ]$`)
	windowsDevice    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// FileName returns name in a form that every common file system takes, with
// room left for an extension.
func FileName(name string) string {
	const maxBytes = 180
	name = strings.ToValidUTF8(name[:min(len(name), maxBytes)], "")
	name = unsafeInFileName.ReplaceAllString(name, "_")
	if name == "" || windowsDevice.MatchString(name) {
		name = "_" + name
	}
	return name
}

// UniqueName returns name or, if that is taken, the next of name-2, name-3…
func UniqueName(name string, taken func(string) bool) string {
	if !taken(name) {
		return name
	}
	// By halving, as every file of a corpus can have the same name.
	numbered := func(n int) string { return fmt.Sprintf("%s-%d", name, n) }
	free := 2
	for taken(numbered(free)) {
		free *= 2
	}
	return numbered(sort.Search(free, func(n int) bool { return n >= 2 && !taken(numbered(n)) }))
}

// Folder writes an export under a folder, which it makes when needed.
type Folder string

// WriteFile implements format.Output.
func (f Folder) WriteFile(path string, data []byte) error {
	local, err := filepath.Localize(path)
	if err != nil {
		return fmt.Errorf("writing %q: it would lie outside %s", path, f)
	}
	local = filepath.Join(string(f), local)
	if err := os.MkdirAll(filepath.Dir(local), 0o777); err != nil {
		return err
	}
	return os.WriteFile(local, data, 0o666)
}

// Zip writes an export into an archive.
type Zip struct{ *zip.Writer }

// WriteFile implements format.Output.
func (z Zip) WriteFile(path string, data []byte) error {
	file, err := z.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}
