package project

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"referent/internal/store"
)

// lockFolder holds until it is closed or the process ends, however it ends.
func lockFolder(folder string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(folder, "server.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another Referent server is using %s", folder)
	}
	return lock, nil
}

// KeepUp backs up and empties the trash, each minute as they fall due, until ctx ends.
func (s *Service) KeepUp(ctx context.Context, plan Schedule) {
	s.warmDashboards(ctx)
	minutes := time.NewTicker(time.Minute)
	defer minutes.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-minutes.C:
			if err := errors.Join(s.backUpIfDue(ctx, plan, now), s.emptyTrash(ctx, now)); err != nil && ctx.Err() == nil {
				slog.Error("backing up and emptying the trash", "error", err)
			}
		}
	}
}

// warmDashboards counts every layer once, which takes seconds in a large project.
func (s *Service) warmDashboards(ctx context.Context) {
	projects, _ := store.Get(ctx, s.store, (*store.Tx).Projects) // A fault shows on the page itself.
	for _, p := range projects {
		_, _ = s.Dashboard(ctx, p.ID, time.Now())
	}
}

// Vitals are what a monitor watches.
type Vitals struct {
	Sockets, ActiveJobs int
	// LastBackup is the zero time until one has been made on schedule.
	LastBackup time.Time
}

// Vitals fails if the database cannot be read.
func (s *Service) Vitals(ctx context.Context, plan Schedule) (v Vitals, err error) {
	s.hub.mu.Lock()
	v.Sockets = len(s.hub.listeners)
	s.hub.mu.Unlock()
	if _, times := s.scheduledBackups(plan); len(times) > 0 {
		v.LastBackup = times[len(times)-1]
	}
	v.ActiveJobs, err = store.Get(ctx, s.store, (*store.Tx).ActiveJobs)
	return v, err
}

// IsDiskFull reports whether something failed for lack of room, and so can be tried again.
func IsDiskFull(err error) bool {
	return store.IsFull(err) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}
