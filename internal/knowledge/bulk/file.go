package bulk

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // The driver.
)

// Format tells one kind of File from the others.
type Format struct {
	// Name is what messages call such a file, such as "Wikipedia store".
	Name        string
	ID, Version int32
}

const aboutPart = "about"

// File is values by key, in an SQLite file that never changes. It is safe for
// concurrent use, and closes itself once nothing refers to it, so a newer one
// can take its place while work on it goes on.
type File struct {
	path string

	mu sync.Mutex
	// One connection, since a later one could open a file that has replaced this one.
	conn *sql.Conn
	get  *sql.Stmt
	err  error
}

func openDatabase(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
	return sql.Open("sqlite", "file:"+address.EscapedPath()+"?"+options)
}

// Open opens a file, and reads what it says about itself into about. The error
// is os.ErrNotExist if there is none.
func Open(path string, format Format, about any) (*File, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	db, err := openDatabase(path, "mode=ro&immutable=1&_pragma=cache_size(-16000)")
	if err != nil {
		return nil, err
	}
	f := &File{path: path}
	if f.conn, err = db.Conn(context.Background()); err != nil {
		return nil, errors.Join(f.Damaged(err), db.Close())
	}
	runtime.AddCleanup(f, func(conn *sql.Conn) { _, _ = conn.Close(), db.Close() }, f.conn)

	var found Format
	err = f.conn.QueryRowContext(context.Background(), `SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&found.ID, &found.Version)
	switch {
	case err != nil:
		return nil, f.Damaged(err)
	case found.ID != format.ID:
		return nil, fmt.Errorf("%s is not a %s", path, format.Name)
	case found.Version > format.Version:
		return nil, fmt.Errorf("a newer Referent wrote %s: its version is %d, and this one reads up to %d", path, found.Version, format.Version)
	}
	if f.get, err = f.conn.PrepareContext(context.Background(), `SELECT value FROM entries WHERE key = ?`); err != nil {
		return nil, f.Damaged(err)
	}
	if err := json.Unmarshal(f.Part(aboutPart), about); err != nil {
		return nil, f.Damaged(err)
	}
	return f, nil
}

// Get returns an entry's value, or "" if there is none. Err reports a fault.
func (f *File) Get(key string) (value string) {
	f.scan(&value, func() *sql.Row { return f.get.QueryRow(key) })
	return value
}

// Part returns a large value, or nil if there is none. Err reports a fault.
func (f *File) Part(name string) (value []byte) {
	f.scan(&value, func() *sql.Row {
		return f.conn.QueryRowContext(context.Background(), `SELECT value FROM parts WHERE name = ?`, name)
	})
	return value
}

func (f *File) scan(value any, query func() *sql.Row) {
	f.mu.Lock()
	err := query().Scan(value)
	f.mu.Unlock()
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		_ = f.Damaged(err)
	}
}

// Damaged notes that the file holds something wrong, and returns what Err now does.
func (f *File) Damaged(cause error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err == nil {
		f.err = fmt.Errorf("%s is damaged, and must be made again: %w", f.path, cause)
	}
	return f.err
}

// Err returns the first fault in reading.
func (f *File) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}
