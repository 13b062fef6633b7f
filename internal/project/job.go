package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"referent/internal/store"
)

// jobWorkers is how many jobs run at once. Those of one project take turns.
const jobWorkers = 2

var errCancelled = errors.New("cancelled")

type jobRunner struct {
	wake chan struct{}
	// mu is held from claiming a job until it can be cancelled.
	mu      sync.Mutex
	cancels map[int64]context.CancelCauseFunc
}

func (s *Service) queue(ctx context.Context, project int64, kind string, arguments store.JobArguments) (job Job, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Project(project); err != nil && project != noProject {
			return err
		}
		job, err = tx.AddJob(project, kind, arguments)
		return err
	})
	s.wakeWorker()
	return job, err
}

func (s *Service) wakeWorker() {
	select {
	case s.jobs.wake <- struct{}{}:
	default:
	}
}

// Job finds a job by id.
func (s *Service) Job(ctx context.Context, id int64) (Job, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Job, error) { return tx.Job(id) })
}

// Jobs lists a project's jobs that nobody has dismissed.
func (s *Service) Jobs(ctx context.Context, project int64) ([]Job, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Job, error) { return tx.Jobs(project) })
}

// DismissJob cancels a job that has yet to end, keeping the documents that it
// has finished. Of a job that has ended, it puts the report away.
func (s *Service) DismissJob(ctx context.Context, project, id int64) error {
	if job, err := s.Job(ctx, id); err != nil || job.Project != project {
		return cmp.Or(err, ErrNotFound)
	}
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	if cancel := s.jobs.cancels[id]; cancel != nil {
		cancel(errCancelled)
		return nil
	}
	var job Job
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if job, err = tx.Job(id); err != nil {
			return err
		}
		if job.Active() {
			job.State = store.Cancelled
			return tx.UpdateJob(job)
		}
		return tx.DismissJob(id)
	})
	if err == nil {
		s.discardUpload(job.Arguments.Upload)
	}
	return err
}

// recoverJobs queues again what a stopped server was doing. Every job can be
// repeated safely.
func (s *Service) recoverJobs(ctx context.Context) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		waiting, err := tx.RequeueJobs()
		if err == nil {
			s.discardUploadsExcept(waiting)
		}
		return err
	})
}

func (s *Service) runJobs(ctx context.Context) {
	for ctx.Err() == nil {
		err := s.runNextJob(ctx)
		if err == nil {
			continue
		}
		var retry <-chan time.Time
		if !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
			slog.Error("running jobs", "error", err)
			retry = time.After(5 * time.Second)
		}
		select {
		case <-ctx.Done():
		case <-s.jobs.wake:
		case <-retry:
		}
	}
}

func (s *Service) claimJob(ctx context.Context, cancel context.CancelCauseFunc) (job Job, err error) {
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		job, err = tx.ClaimJob()
		return err
	})
	if err == nil {
		s.jobs.cancels[job.ID] = cancel
	}
	return job, err
}

func (s *Service) runNextJob(ctx context.Context) error {
	jobCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	job, err := s.claimJob(ctx, cancel)
	if err != nil {
		return err
	}
	save := func() error { return s.store.Write(ctx, func(tx *store.Tx) error { return tx.UpdateJob(job) }) }
	var saved time.Time
	job.Outcome, err = s.guardedWork(jobCtx, job, func(done, total int) {
		if job.Done, job.Total = done, total; time.Since(saved) > 200*time.Millisecond {
			saved = time.Now()
			_ = save() // Progress is only for show; the work meets the same fault.
		}
	})
	switch {
	case err == nil:
		job.State = store.Done
	case errors.Is(context.Cause(jobCtx), errCancelled):
		job.State = store.Cancelled
	case IsDiskFull(err):
		job.State, job.Outcome.Errors = store.Failed, append(job.Outcome.Errors, "the server's disk is full; what was done stays, so start it again when there is room")
	default:
		job.State, job.Outcome.Errors = store.Failed, append(job.Outcome.Errors, err.Error())
	}
	// Left as running, it would hold up its project's other jobs.
	for err = s.endJob(job, save); IsDiskFull(err); err = s.endJob(job, save) {
		time.Sleep(time.Second)
	}
	return err
}

func (s *Service) endJob(job Job, save func() error) error {
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	// When the server is stopping this fails, and the job runs again at its start.
	err := save()
	if !IsDiskFull(err) {
		delete(s.jobs.cancels, job.ID)
	}
	if err == nil && !job.Outcome.Waits {
		s.discardUpload(job.Arguments.Upload)
	}
	return err
}

// guardedWork keeps a bug in a job from stopping the server at every start.
func (s *Service) guardedWork(ctx context.Context, job Job, progress Progress) (outcome store.JobOutcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("an internal error stopped the job: %v", cause)
		}
	}()
	return s.work(ctx, job, progress)
}
