package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"referent/internal/format/catalog"
	"referent/internal/store"
)

// Deleted is a document or a project that can still be brought back.
type Deleted = store.Deleted

// TrashLife is how long that lasts.
const TrashLife = 30 * 24 * time.Hour

// whileIdle changes which documents a project has. A job lists them once, at its start.
func (s *Service) whileIdle(ctx context.Context, project int64, change func(*store.Tx) error) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	return s.writeLayers(ctx, func(tx *store.Tx) error {
		jobs, err := tx.Jobs(project)
		if slices.ContainsFunc(jobs, Job.Active) {
			return &Refusal{Message: "a job is at work in this project; wait for it, or cancel it", Conflict: true}
		}
		if err = cmp.Or(err, change(tx)); err != nil {
			return err
		}
		return tx.ChangeLinking(project, func(l *store.Linking) { l.Ranked = false })
	})
}

// DeleteDocuments puts documents in the trash, all or none.
func (s *Service) DeleteDocuments(ctx context.Context, project int64, ids []int64) error {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) == 0 {
		return refuse("choose the documents to delete")
	}
	err := s.whileIdle(ctx, project, func(tx *store.Tx) error {
		return eachOf(ids, func(id int64) error {
			if _, err := documentIn(tx, project, id); err != nil {
				return err
			}
			return tx.DeleteDocument(id)
		})
	})
	if err == nil {
		s.hub.disconnect(func(l *listener) bool { return slices.Contains(ids, l.document) })
		s.publishLinks(project)
	}
	return err
}

// DeletedDocuments lists a project's trash, the latest first.
func (s *Service) DeletedDocuments(ctx context.Context, project int64) ([]Deleted, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Deleted, error) { return tx.DeletedDocuments(project) })
}

// RestoreDocuments brings documents back with all their work and links. One whose name was taken meanwhile gets a number.
func (s *Service) RestoreDocuments(ctx context.Context, project int64, ids []int64) error {
	if len(ids) == 0 {
		return refuse("choose the documents to bring back")
	}
	defer s.publishLinks(project)
	return s.whileIdle(ctx, project, func(tx *store.Tx) error {
		trash, err := tx.DeletedDocuments(project)
		trash = slices.DeleteFunc(trash, func(d Deleted) bool { return !slices.Contains(ids, d.ID) })
		return cmp.Or(err, eachOf(trash, func(d Deleted) error {
			name := catalog.UniqueName(d.Name, func(name string) bool {
				_, err := tx.DocumentNamed(project, name)
				return err == nil
			})
			if err := tx.RestoreDocument(d.ID, name); err != nil {
				return err
			}
			return s.follow(tx, Document{ID: d.ID}, &Entry{})
		}))
	})
}

// DeleteProject puts a project in the trash.
func (s *Service) DeleteProject(ctx context.Context, project int64) error {
	err := s.whileIdle(ctx, project, func(tx *store.Tx) error { return tx.DeleteProject(project) })
	if err == nil {
		s.hub.disconnect(func(l *listener) bool { return l.project == project })
	}
	return err
}

// DeletedProjects lists those that a user may bring back.
func (s *Service) DeletedProjects(ctx context.Context, user User) ([]Deleted, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Deleted, error) { return tx.DeletedProjects(user) })
}

// RestoreProject brings back one of those.
func (s *Service) RestoreProject(ctx context.Context, user User, id int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		trash, err := tx.DeletedProjects(user)
		i := slices.IndexFunc(trash, func(d Deleted) bool { return d.ID == id })
		if i < 0 {
			return cmp.Or(err, refuse("you have no deleted project with the id %d", id))
		}
		return tx.RestoreProject(id, catalog.UniqueName(trash[i].Name, func(name string) bool {
			_, err := tx.ProjectNamed(name)
			return err == nil
		}))
	})
}

// emptyTrash erases what has been there for TrashLife.
func (s *Service) emptyTrash(ctx context.Context, now time.Time) (err error) {
	for more := true; more && err == nil; {
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			more, err = tx.EraseNext(now.Add(-TrashLife))
			return err
		})
		if more {
			s.activity.Purge()
		}
	}
	return err
}
