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
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"referent/internal/words"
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

// MaxLine is the most bytes in a line of a text or a table.
const MaxLine = 16 << 20

// Lines visits each line of a text. An error gets the file's name and the line's number.
func (s Source) Lines(visit func(line string) error) error {
	lines := bufio.NewScanner(s)
	lines.Buffer(nil, MaxLine)
	number := 1
	// The scanner hands over what it has of a line when reading fails.
	for ; lines.Scan() && lines.Err() == nil; number++ {
		line := lines.Text()
		if !utf8.ValidString(line) || strings.Contains(line, separator) {
			return fmt.Errorf("%s:%d: the text is not UTF-8; save it as UTF-8", s.Name, number)
		}
		if err := visit(line); err != nil {
			return fmt.Errorf("%s:%d: %w", s.Name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: a line can have at most %s", s.Name, number, words.Size(MaxLine))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d: the file is cut short here", s.Name, number)
	case err != nil:
		return fmt.Errorf("%s:%d: %w", s.Name, number, err)
	}
	return nil
}

// Rows visits the cells of each row of a table that has these columns, with
// tabs between them and no header. Quotes mean nothing, as names have them.
func (s Source) Rows(columns []string, visit func(cells []string) error) error {
	rows := 0
	err := s.Lines(func(line string) error {
		if line = strings.TrimRight(line, "\t "); line == "" {
			return nil
		}
		cells := strings.Split(line, "\t")
		if len(cells) != len(columns) {
			return fmt.Errorf("the row has %s, not %d with tabs between them (%s)",
				words.Count(len(cells), "cell"), len(columns), strings.Join(columns, ", "))
		}
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); cells[i] == "" {
				return fmt.Errorf("the %s is empty", columns[i])
			}
		}
		rows++
		return visit(cells)
	})
	if err == nil && rows == 0 {
		return fmt.Errorf("%s: the table has no rows", s.Name)
	}
	return err
}
