package bulk

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Writer fills a new File.
type Writer struct {
	folder  string
	tallies []*Tally

	tx      *sql.Tx
	insert  *sql.Stmt
	pending []any
	key     string
	value   []byte
}

const (
	batch         = 128
	workingPrefix = "building-"
)

// Write makes a File beside path, and moves it there once it is whole. fill
// returns what the file is to say about itself.
func Write(ctx context.Context, path string, format Format, fill func(*Writer) (about any, err error)) error {
	parent := filepath.Dir(path)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return err
	}
	removeAbandoned(parent)
	folder, err := os.MkdirTemp(parent, workingPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	w, draft := &Writer{folder: folder}, filepath.Join(folder, "store")
	if err := w.write(draft, format, fill); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (w *Writer) write(path string, format Format, fill func(*Writer) (any, error)) (err error) {
	db, err := openDatabase(path, "_pragma=journal_mode(OFF)&_pragma=synchronous(FULL)")
	if err != nil {
		return err
	}
	defer func() {
		for _, tally := range w.tallies {
			tally.close()
		}
		err = errors.Join(err, db.Close())
	}()
	if w.tx, err = db.Begin(); err != nil {
		return err
	}
	defer func() { _ = w.tx.Rollback() }()
	if _, err := w.tx.Exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d;
		CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
		CREATE TABLE parts (name TEXT PRIMARY KEY, value BLOB)`, format.ID, format.Version)); err != nil {
		return err
	}
	if w.insert, err = w.tx.Prepare(insertion(batch)); err != nil {
		return err
	}
	about, err := fill(w)
	if err != nil {
		return err
	}
	if w.endEntry(); len(w.pending) > 0 {
		if _, err := w.tx.Exec(insertion(len(w.pending)/2), w.pending...); err != nil {
			return err
		}
	}
	encoded, err := json.Marshal(about)
	if err != nil {
		return err
	}
	if err := w.PutPart(aboutPart, encoded); err != nil {
		return err
	}
	return w.tx.Commit()
}

func insertion(rows int) string {
	return "INSERT INTO entries VALUES (?, ?)" + strings.Repeat(", (?, ?)", rows-1)
}

// NewTally returns a tally that lasts as long as the writing does.
func (w *Writer) NewTally() *Tally {
	tally := &Tally{folder: w.folder, budget: tallyBudget}
	w.tallies = append(w.tallies, tally)
	return tally
}

// Append adds pieces to an entry's value. Those of one key must come together,
// and it is quickest when the keys come in order.
func (w *Writer) Append(key string, pieces ...string) (err error) {
	if key != w.key {
		w.endEntry()
		w.key = key
	}
	for _, piece := range pieces {
		w.value = append(w.value, piece...)
	}
	if len(w.pending) == 2*batch {
		_, err = w.insert.Exec(w.pending...)
		w.pending = w.pending[:0]
	}
	return err
}

func (w *Writer) endEntry() {
	if len(w.value) > 0 {
		w.pending, w.value = append(w.pending, w.key, string(w.value)), w.value[:0]
	}
}

// PutPart adds a large value, which would slow the search for the entries near it.
func (w *Writer) PutPart(name string, value []byte) error {
	_, err := w.tx.Exec(`INSERT INTO parts VALUES (?, ?)`, name, value)
	return err
}

// removeAbandoned clears up after killed processes. A folder in which anything
// changed in the last hour may be that of a live one.
func removeAbandoned(parent string) {
	folders, _ := os.ReadDir(parent) // Write meets the same fault.
	for _, folder := range folders {
		if !strings.HasPrefix(folder.Name(), workingPrefix) {
			continue
		}
		path := filepath.Join(parent, folder.Name())
		files, _ := os.ReadDir(path)
		abandoned := true
		for _, file := range append(files, folder) {
			info, err := file.Info()
			abandoned = abandoned && err == nil && time.Since(info.ModTime()) > time.Hour
		}
		if abandoned {
			_ = os.RemoveAll(path)
		}
	}
}
