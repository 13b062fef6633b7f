package catalog

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"referent/internal/format"
)

// Limits on one zip.
const (
	maxZipEntries  = 200_000
	maxZipUnpacked = 4 << 30
)

func (b *Batch) searchZip(in *format.Input, file string) {
	archive, err := b.openZip(in, file)
	if err != nil {
		b.fail(in.Problem(file, 0, "the zip cannot be opened: %v", err))
		return
	}
	outer := in.Problem(file, 0, "").File
	inner := &format.Input{FS: archive, Display: func(name string) string { return strings.TrimSuffix(outer+"/"+name, "/.") }}
	b.search(inner, []root{{path: "."}}, false)
}

func (b *Batch) openZip(in *format.Input, name string) (*zip.Reader, error) {
	file, err := in.FS.Open(name)
	if err != nil {
		return nil, err
	}
	b.closers = append(b.closers, file)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	seekable, ok := file.(io.ReaderAt)
	if !ok {
		return nil, errors.New("it is not a regular file")
	}
	archive, err := zip.NewReader(seekable, info.Size())
	if err != nil {
		return nil, fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	if len(archive.File) > maxZipEntries {
		return nil, fmt.Errorf("it has more than the limit of %d entries", maxZipEntries)
	}
	var unpacked uint64
	for _, entry := range archive.File {
		// archive/zip refuses an entry that outgrows its stated size.
		if unpacked += min(entry.UncompressedSize64, maxZipUnpacked+1); unpacked > maxZipUnpacked {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d GB", maxZipUnpacked>>30)
		}
		if entry.Flags&1 != 0 {
			return nil, errors.New("it is protected by a password")
		}
		if !utf8.ValidString(entry.Name) {
			// The zip specification's encoding for names that are not UTF-8.
			if entry.Name, err = charmap.CodePage437.NewDecoder().String(entry.Name); err != nil {
				return nil, err
			}
		}
		// archive/zip would take a Windows folder's own entry for a file.
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
	}
	return archive, nil
}
