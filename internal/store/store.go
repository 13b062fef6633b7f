// Package store keeps everything in SQLite, the only truth. It has one writing
// connection and a pool of readers, and several processes can share a file.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"

	"referent/migrations"
)

// ErrNotFound says that no row is what was asked for.
var ErrNotFound = errors.New("not found")

// Store is an open database.
type Store struct {
	// source opens a connection of its own.
	source  string
	writer  writer
	readers pool
}

// patience is how long to wait for another process.
const patience = 30 * time.Second

// Open opens or creates the database at path and brings its schema up to date.
// Before that it backs an older one up in the folder backups, unless that is "".
func Open(ctx context.Context, path, backups string) (*Store, error) {
	dsn, err := dataSource(path)
	if err != nil {
		return nil, err
	}
	waiting := fmt.Sprintf("&_pragma=busy_timeout(%d)", patience.Milliseconds())
	// Taking the write lock at the start keeps a transaction that reads and then
	// writes from failing on another process's commit.
	const writing = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_txlock=immediate"

	// Neither goose nor the switch to WAL waits for another process that is doing
	// the same. The step that loses fails whole, and the next try goes on from there.
	for range 10 {
		if err = migrate(ctx, dsn+waiting+writing, 0, backups); err == nil || errors.Is(err, errNewer) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	s := &Store{source: dsn + waiting}
	// Triggers make each statement keep a journal, and bulk writes touch index pages at random.
	const roomy = "&_pragma=cache_size(-32000)&_pragma=temp_store(MEMORY)"
	if s.writer.db.DB, err = sql.Open("sqlite", dsn+writing+roomy); err != nil {
		return nil, err
	}
	if s.readers.DB, err = sql.Open("sqlite", dsn+waiting+"&_pragma=query_only(1)"); err != nil {
		return nil, errors.Join(err, s.writer.db.Close())
	}
	s.readers.SetMaxIdleConns(24)
	return s, nil
}

func dataSource(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	// A volume name must follow a slash too.
	return "file:" + (&url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).EscapedPath() + "?_pragma=foreign_keys(1)", err
}

var errNewer = errors.New("a newer Referent wrote it")

// migrate brings a database up to a version, or for 0 to the last.
func migrate(ctx context.Context, dsn string, version int64, backups string) error {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if newest := max(stored, version); newest > known {
		return fmt.Errorf("%w: its version is %d, and this one reads up to %d", errNewer, newest, known)
	}
	if backups != "" && 0 < stored && stored < known {
		if err := backUp(ctx, db, filepath.Join(backups, fmt.Sprintf("before-upgrade-from-%d.db", stored))); err != nil {
			return fmt.Errorf("it needs an upgrade, and the backup before that failed: %w", err)
		}
	}
	_, err = provider.UpTo(ctx, cmp.Or(version, known))
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.db.Close()) }

// Read runs work on one snapshot, and holds up no writer.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	tx, err := begin(ctx, s.readers.DB)
	if err != nil {
		return err
	}
	return s.readers.transact(tx, work)
}

// Write commits all that work does, or nothing. Writes take turns, so work
// must be short.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	return s.writer.write(ctx, work)
}

// Get is Read for work that returns a value.
func Get[T any](ctx context.Context, s *Store, work func(*Tx) (T, error)) (result T, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		result, err = work(tx)
		return err
	})
	return result, err
}

func begin(ctx context.Context, db *sql.DB) (*sql.Tx, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Once begun, a transaction runs to its end: the driver pays for a
	// cancellable context with a goroutine for each statement.
	return db.BeginTx(context.WithoutCancel(ctx), nil)
}

func (p *pool) transact(tx *sql.Tx, work func(*Tx) error) error {
	defer func() { _ = tx.Rollback() }()
	if err := work(&Tx{tx: tx, pool: p, prepared: map[string]*sql.Stmt{}}); err != nil {
		return err
	}
	return tx.Commit()
}
