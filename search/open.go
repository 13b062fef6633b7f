package search

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/blevesearch/bleve/v2"
	bolterrors "go.etcd.io/bbolt/errors"
)

var errInUse = errors.New("another process has the search index open")

var errDamaged = errors.New("the search index is damaged")

// Open opens the index at path. It starts an empty one when that is missing or
// damaged, belongs to another database, or is ahead of lastChange.
func Open(path, database string, lastChange int64) (*Index, error) {
	x, err := reopen(path)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, errInUse
	case err == nil && x.position.Layout == layout && x.position.Database == database && x.position.Change <= lastChange && x.loadTables() == nil:
		return x, nil
	case x != nil:
		if err := x.Close(); err != nil {
			return nil, err
		}
	}
	if err := os.RemoveAll(path); err != nil {
		return nil, err
	}
	fields, err := newMapping()
	if err != nil {
		return nil, err
	}
	index, err := bleve.New(path, fields)
	if err != nil {
		return nil, fmt.Errorf("making the search index: %w", err)
	}
	return &Index{index: index, position: position{Layout: layout, Database: database}}, nil
}

// reopen may return an open index along with what is wrong with it.
func reopen(path string) (x *Index, err error) {
	// Bleve maps its files into memory, and panics on some that are damaged.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	// Listed first, as an open index may be in the middle of writing another.
	segments, _ := fs.Glob(os.DirFS(path), "store/*.zap") // Only a bad pattern fails.
	index, err := bleve.OpenUsing(path, map[string]any{"bolt_timeout": "300ms"})
	if err != nil {
		return nil, err
	}
	x = &Index{index: index}
	for _, segment := range segments {
		if err := checkSegment(filepath.Join(path, segment)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return x, err
		}
	}
	stored, err := index.GetInternal(positionKey)
	if err != nil {
		return x, err
	}
	return x, json.Unmarshal(stored, &x.position)
}

// checkSegment compares a segment with the checksum that ends it. Bleve writes
// that, but never checks it.
func checkSegment(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return err
	}
	var stored uint32
	if binary.Read(file, binary.BigEndian, &stored) != nil || stored != sum.Sum32() {
		return errDamaged
	}
	return nil
}
