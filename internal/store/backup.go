package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// BackUp writes the database as it is at one moment to path, and holds up no writer.
func (s *Store) BackUp(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite", s.source)
	if err != nil {
		return err
	}
	return errors.Join(backUp(ctx, db, path), db.Close())
}

// backUp gives the file its name only when it is whole and on disk.
func backUp(ctx context.Context, db *sql.DB, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), UnfinishedBackup)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, file.Name())
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// UnfinishedBackup matches the names of backups that are being written, or were cut off.
const UnfinishedBackup = ".unfinished-backup-*"

// CheckIsBackup refuses any other file, which Open would make into an empty database.
func CheckIsBackup(ctx context.Context, path string) error {
	source, err := dataSource(path)
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", source+"&mode=ro")
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	var id string
	if err := db.QueryRowContext(ctx, `SELECT id FROM instance`).Scan(&id); err != nil {
		return fmt.Errorf("it is not a whole Referent backup: %w", err)
	}
	return nil
}

// RenewInstance makes this another database than the one it was copied from, whose index it cannot use.
func (t *Tx) RenewInstance() error {
	return t.exec(`UPDATE instance SET id = lower(hex(randomblob(16)))`)
}

// IsFull reports whether a write failed for lack of room. A quota or a limit on
// a file's size gives only the second code.
func IsFull(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code() == codes.SQLITE_FULL || cause.Code() == codes.SQLITE_IOERR_WRITE || cause.Code() == codes.SQLITE_IOERR_SHMSIZE)
}
