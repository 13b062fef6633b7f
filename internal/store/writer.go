package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// SQLite has no queue for its write lock, and its own waiting looks ever more
// seldom, so an import by command would hold up the server's annotators. Here
// a process that waits looks often, and one that has had a turn leaves a gap.
const (
	lookEvery = 500 * time.Microsecond
	turn      = 20 * time.Millisecond
	gap       = 2 * time.Millisecond
)

type writer struct {
	mu sync.Mutex
	db pool
	// held is the time spent writing since the last gap.
	held     time.Duration
	released time.Time
}

func (w *writer) write(ctx context.Context, work func(*Tx) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held > turn {
		time.Sleep(gap - time.Since(w.released))
		w.held = 0
	}
	tx, err := w.lock(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	err = w.db.transact(tx, work)
	w.held, w.released = w.held+time.Since(began), time.Now()
	return err
}

func (w *writer) lock(ctx context.Context) (*sql.Tx, error) {
	for began := time.Now(); ; time.Sleep(lookEvery) {
		tx, err := begin(ctx, w.db.DB)
		if cause, ok := errors.AsType[*sqlite.Error](err); !ok || cause.Code()&0xff != codes.SQLITE_BUSY {
			return tx, err
		}
		if time.Since(began) > patience {
			return nil, fmt.Errorf("another program has kept the database locked for %v: %w", patience, err)
		}
	}
}
