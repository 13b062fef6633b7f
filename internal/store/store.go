// Package store keeps everything in SQLite, the only truth. It has one writing
// connection and a pool of readers, and several processes can share a file.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver.

	"referent/migrations"
)

// ErrNotFound says that no row is what was asked for.
var ErrNotFound = errors.New("not found")

// Store is an open database.
type Store struct {
	writer, readers *sql.DB
}

// Open opens or creates the database at path and brings its schema up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	dsn := "file:" + (&url.URL{Path: filepath.ToSlash(absolute)}).EscapedPath() +
		"?_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)"
	// Taking the write lock at the start keeps a transaction that reads and then
	// writes from failing on another process's commit.
	writer, err := sql.Open("sqlite", dsn+"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	readers, err := sql.Open("sqlite", dsn+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers.SetMaxIdleConns(8)
	s := &Store{writer: writer, readers: readers}
	// Neither goose nor the switch to WAL waits for another process that is doing
	// the same. The step that loses fails whole, and the next try goes on from there.
	for range 10 {
		if err = s.migrate(ctx); err == nil {
			return s, nil
		}
		time.Sleep(20 * time.Millisecond)
	}
	return nil, errors.Join(fmt.Errorf("opening %s: %w", path, err), s.Close())
}

func (s *Store) migrate(ctx context.Context) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, migrations.Files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("a newer Referent wrote it: its version is %d, and this one reads up to %d", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// Read runs work on one snapshot, and holds up no writer.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return transact(ctx, s.readers, work)
}

// Write commits all that work does, or nothing. Writes take turns, so work
// must be short.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	return transact(ctx, s.writer, work)
}

// Get is Read for work that returns a value.
func Get[T any](ctx context.Context, s *Store, work func(*Tx) (T, error)) (result T, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		result, err = work(tx)
		return err
	})
	return result, err
}

func transact(ctx context.Context, db *sql.DB, work func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Once begun, a transaction runs to its end: the driver pays for a
	// cancellable context with a goroutine for each statement.
	tx, err := db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(&Tx{tx: tx, prepared: map[string]*sql.Stmt{}}); err != nil {
		return err
	}
	return tx.Commit()
}
