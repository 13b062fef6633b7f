package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"referent/internal/store"
)

// backupsFolder is in the data folder.
const backupsFolder = "backups"

// stamp sorts by time, and is safe in a file's name.
const stamp = "2006-01-02T150405Z"

// BackUp writes all projects and accounts to one file, as they are at one moment, and
// returns its path. Without a path, it makes one in the data folder.
func (s *Service) BackUp(ctx context.Context, path string) (string, error) {
	path = cmp.Or(path, filepath.Join(s.folder, backupsFolder, "backup-"+time.Now().UTC().Format(stamp)+".db"))
	if _, err := os.Lstat(path); err == nil {
		return "", refuse("%s exists already, and a backup replaces no file", path)
	}
	return path, s.store.BackUp(ctx, path)
}

// Schedule says when a server backs up by itself.
type Schedule struct {
	// Every is 0 for never.
	Every time.Duration
	// Keep is how many of these backups stay.
	Keep int
	// Folder is in the data folder when empty.
	Folder string
}

const scheduledPrefix = "scheduled-"

// scheduledBackups returns the folder, and the times of those in it, the oldest first.
func (s *Service) scheduledBackups(plan Schedule) (folder string, times []time.Time) {
	folder = cmp.Or(plan.Folder, filepath.Join(s.folder, backupsFolder))
	entries, _ := os.ReadDir(folder) // Writing the next one reports what is wrong with it.
	for _, entry := range entries {
		if made, err := time.Parse(scheduledPrefix+stamp+".db", entry.Name()); err == nil {
			times = append(times, made)
		}
	}
	return folder, times
}

// backUpIfDue removes an old backup only once a new one is whole.
func (s *Service) backUpIfDue(ctx context.Context, plan Schedule, now time.Time) error {
	folder, times := s.scheduledBackups(plan)
	if plan.Every == 0 || len(times) > 0 && now.Sub(slices.MaxFunc(times, time.Time.Compare)) < plan.Every {
		return nil
	}
	path := func(made time.Time) string {
		return filepath.Join(folder, made.UTC().Format(scheduledPrefix+stamp+".db"))
	}
	cutOff, _ := fs.Glob(os.DirFS(folder), store.UnfinishedBackup) // Only a bad pattern fails.
	for _, name := range cutOff {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && now.Sub(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
	if err := s.store.BackUp(ctx, path(now)); err != nil {
		return err
	}
	return eachOf(times[:max(len(times)+1-max(plan.Keep, 1), 0)], func(made time.Time) error { return os.Remove(path(made)) })
}

// Restore makes a backup the database of a data folder that no server is using. It
// checks the backup first, and returns the folder that now has the database before it, if any.
func Restore(ctx context.Context, backup, folder string, progress Progress) (replaced string, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	lock, err := lockFolder(folder)
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	scratch, err := os.MkdirTemp(folder, ".restoring-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := prepareRestored(ctx, backup, scratch, progress); err != nil {
		return "", fmt.Errorf("%s: %w; nothing was changed", backup, err)
	}
	// The journal comes first: beside another database it would damage that.
	for _, suffix := range []string{"-shm", "-wal", ""} {
		old := filepath.Join(folder, DatabaseName+suffix)
		if _, err := os.Stat(old); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		replaced = cmp.Or(replaced, filepath.Join(folder, backupsFolder, "replaced-"+time.Now().UTC().Format(stamp)+"-"+newID()[:4]))
		if err := cmp.Or(os.MkdirAll(replaced, 0o700), os.Rename(old, filepath.Join(replaced, DatabaseName+suffix))); err != nil {
			return replaced, err
		}
	}
	return replaced, os.Rename(filepath.Join(scratch, DatabaseName), filepath.Join(folder, DatabaseName))
}

// prepareRestored makes a data folder of a backup, which it leaves as it is.
func prepareRestored(ctx context.Context, backup, scratch string, progress Progress) error {
	path := filepath.Join(scratch, DatabaseName)
	if err := cmp.Or(copyFile(backup, path), store.CheckIsBackup(ctx, path)); err != nil {
		return err
	}
	s, err := Open(ctx, scratch)
	if err != nil {
		return err
	}
	checked, err := s.Check(ctx, progress)
	if len(checked.Faults) > 0 {
		err = errors.New(strings.Join(checked.Faults[:min(len(checked.Faults), 5)], "; "))
	}
	return cmp.Or(err, s.store.Write(ctx, (*store.Tx).RenewInstance), s.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = source.Close() }()
	target, err := createNew(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Sync(), target.Close())
}
