package bulk

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Source is a file's text, unpacked if it is bzip2 or gzip, without a byte order mark.
type Source struct {
	*bufio.Reader
	// Name is the file's name in messages.
	Name string
}

// Sources are files that are read one after another, as one stage of work.
type Sources struct {
	// Folder, if set, holds the files, and is left out of their names.
	Folder string
	Paths  []string
}

// Names returns the files' names without their folders.
func (s Sources) Names() []string {
	names := make([]string, len(s.Paths))
	for i, path := range s.Paths {
		names[i] = filepath.Base(path)
	}
	return names
}

// Each reads every file. Progress is in kilobytes of the files as they are stored.
func (s Sources) Each(ctx context.Context, progress func(done, total int), read func(Source) error) error {
	var total int64
	for _, path := range s.Paths {
		info, err := os.Stat(filepath.Join(s.Folder, path))
		switch {
		case errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("%s: there is no such file", path)
		case err != nil:
			return err
		case info.IsDir():
			return fmt.Errorf("%s is a folder; name the files in it", path)
		}
		total += info.Size()
	}
	var done atomic.Int64
	for _, path := range s.Paths {
		err := s.readFile(path, &done, read, func() error {
			progress(int(done.Load()>>10), int(total>>10))
			return ctx.Err()
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// readFile unpacks on a core of its own, as bzip2 takes longer than all the rest.
func (s Sources) readFile(path string, done *atomic.Int64, read func(Source) error, tick func() error) error {
	file, err := os.Open(filepath.Join(s.Folder, path))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unpacked, err := unpack(bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
		n, err := file.Read(p)
		done.Add(int64(n))
		return n, err
	}), 1<<16))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	const chunk = 1 << 18
	from, to := io.Pipe()
	defer func() { _ = from.Close() }()
	go func() {
		out := bufio.NewWriterSize(to, chunk)
		_, err := out.ReadFrom(transform.NewReader(unpacked, unicode.BOMOverride(transform.Nop)))
		_ = out.Flush() // It fails only once the reader has left.
		to.CloseWithError(err)
	}()
	return read(Source{Name: path, Reader: bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
		if err := tick(); err != nil {
			return 0, err
		}
		return from.Read(p)
	}), chunk)})
}

func unpack(in *bufio.Reader) (io.Reader, error) {
	start, _ := in.Peek(4) // A shorter file is not packed.
	switch {
	case bytes.HasPrefix(start, []byte("BZh")):
		return bzip2.NewReader(in), nil
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return gzip.NewReader(in)
	}
	switch string(start) {
	case "PK\x03\x04", "7z\xbc\xaf", "\xfd7zX", "\x28\xb5\x2f\xfd":
		return nil, errors.New("only bzip2 and gzip files can be read packed; unpack it first")
	}
	return in, nil
}
