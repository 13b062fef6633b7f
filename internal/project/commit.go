package project

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"referent/internal/store"
)

// commitQueue lets edits that arrive during one commit share the next. A disk
// then syncs once for many, and a busy server does not fall behind.
type commitQueue struct {
	mu      sync.Mutex
	waiting []*queuedWork
	// turn is held by whoever commits for all.
	turn chan struct{}
}

type queuedWork struct {
	ctx      context.Context
	work     func(*store.Tx) error
	announce func()
	err      error
	done     chan struct{}
}

var errAbandoned = errors.New("an internal error stopped the edits that it was saved with")

// commitWithOthers does work all or not at all, and calls announce once it is on disk, in the order of the work.
func (s *Service) commitWithOthers(ctx context.Context, work func(*store.Tx) error, announce func()) error {
	q, own := &s.commits, &queuedWork{ctx, work, announce, errAbandoned, make(chan struct{})}
	q.mu.Lock()
	q.waiting = append(q.waiting, own)
	q.mu.Unlock()
	select {
	case <-own.done:
	case q.turn <- struct{}{}:
		defer func() { <-q.turn }()
		s.commitWaiting(context.WithoutCancel(ctx))
	}
	return own.err
}

func (s *Service) commitWaiting(ctx context.Context) {
	s.editing.Lock()
	defer s.editing.Unlock()
	s.commits.mu.Lock()
	batch := s.commits.waiting
	s.commits.waiting = nil
	s.commits.mu.Unlock()
	if len(batch) == 0 {
		return
	}
	defer func() {
		for _, queued := range batch {
			close(queued.done)
		}
	}()
	failures := make([]error, len(batch))
	err := s.writeLayers(ctx, func(tx *store.Tx) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			if failures[i] = batch[i].ctx.Err(); failures[i] != nil {
				continue
			}
			before := len(s.uncommitted)
			if failures[i], err = tx.Attempt(func() error { return batch[i].work(tx) }); failures[i] != nil {
				for _, id := range s.uncommitted[before:] {
					s.layers.Remove(id)
				}
			}
		}
		return err
	})
	for i, queued := range batch {
		// A refusal may rest on earlier work of the batch, so it stands only if that does.
		if queued.err = cmp.Or(err, failures[i]); queued.err == nil {
			queued.announce()
		}
	}
}
