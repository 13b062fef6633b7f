// Package project is what users do: import, pre-annotate, assign, edit,
// adjudicate, link, search and export. It is the one way in for handlers and commands.
package project

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	lru "github.com/hashicorp/golang-lru/v2"

	"referent/annotation"
	"referent/internal/knowledge/shelf"
	"referent/internal/resolver"
	"referent/internal/store"
	"referent/search"
)

// These come out of the store as they are.
type (
	// Project is a corpus under construction.
	Project = store.Project
	// Document describes a document.
	Document = store.Document
	// Totals count a project.
	Totals = store.Totals
	// User is an account.
	User = store.User
	// Job is long work.
	Job = store.Job
	// Entry is a step in the edit log.
	Entry = store.Entry
	// Page picks part of a list.
	Page = store.Page
	// CorpusEntitySummary is a corpus entity with counts.
	CorpusEntitySummary = store.CorpusEntitySummary
)

// DatabaseName is the database's file in a data folder.
const DatabaseName = "referent.db"

// Service works on one data folder. It is safe for concurrent use.
type Service struct {
	folder string
	store  *store.Store
	hub    hub
	claims claims
	closed sync.Once
	// attended counts the people who wait for a page.
	attended atomic.Int64

	// counts are the dashboard's, by layer.
	counts *lru.Cache[int64, keptCounts]
	// activity is by project. Whatever erases entries of the log must empty it.
	activity *lru.Cache[int64, *activityLog]

	texts   *lru.Cache[int64, *annotation.Document]
	rankers *lru.Cache[rankerKey, resolver.Ranker]
	// opening is held while a model is read into models.
	opening sync.Mutex
	models  *lru.Cache[int64, *resolver.Model]
	// questions are those of adjudications, by the revisions of their sources.
	questions *lru.Cache[string, []*Question]
	tallies   *lru.Cache[tallyKey, keptTally]

	shelf *shelf.Shelf
	// ownCounts are projects' pattern counts, by their ids.
	ownCounts *lru.Cache[int64, *shelf.Own]

	// editing guards the layers in memory, and keeps events in the order of
	// their commits.
	editing sync.Mutex
	commits commitQueue
	layers  *lru.Cache[int64, *openLayer]
	// uncommitted are the layers in memory that are ahead of the database.
	uncommitted []int64

	// The rest is set by Start.
	lock       *flock.Flock
	index      *search.Index
	indexing   chan struct{}
	jobs       jobRunner
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open opens a data folder, and makes it if needed. Other processes may have
// it open too.
func Open(ctx context.Context, folder string) (*Service, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, filepath.Join(folder, DatabaseName), filepath.Join(folder, backupsFolder))
	if err != nil {
		return nil, err
	}
	return &Service{
		folder:    folder,
		commits:   commitQueue{turn: make(chan struct{}, 1)},
		store:     db,
		counts:    newCache[int64, keptCounts](1 << 15),
		activity:  newCache[int64, *activityLog](256),
		texts:     newCache[int64, *annotation.Document](256),
		rankers:   newCache[rankerKey, resolver.Ranker](64),
		models:    newCache[int64, *resolver.Model](4),
		questions: newCache[string, []*Question](16),
		tallies:   newCache[tallyKey, keptTally](8192),
		layers:    newCache[int64, *openLayer](256),
		shelf:     shelf.New(folder),
		ownCounts: newCache[int64, *shelf.Own](16),
		jobs:      jobRunner{wake: make(chan struct{}, jobWorkers), cancels: map[int64]context.CancelCauseFunc{}},
	}, nil
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // It fails only for a size below 1.
	return cache
}

// Start opens the search index and begins to run jobs. Only one process, the
// server, can do so for a data folder.
func (s *Service) Start(ctx context.Context) (err error) {
	if s.lock, err = lockFolder(s.folder); err != nil {
		return err
	}
	if err := s.openIndex(ctx); err != nil {
		return err
	}
	if err := s.recoverJobs(ctx); err != nil {
		return err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.background.Go(func() { s.followChanges(ctx) })
	for range jobWorkers {
		s.background.Go(func() { s.runJobs(ctx) })
	}
	return nil
}

// Close stops the background work, whose jobs resume at the next Start.
func (s *Service) Close() (err error) {
	s.closed.Do(func() {
		if s.stop != nil {
			s.stop()
			s.background.Wait()
		}
		if s.index != nil {
			err = s.index.Close()
		}
		if err = errors.Join(err, s.store.Close()); s.lock != nil {
			err = errors.Join(err, s.lock.Close())
		}
	})
	return err
}

func (s *Service) text(tx *store.Tx, document int64) (*annotation.Document, error) {
	if doc, ok := s.texts.Get(document); ok {
		// Another language can mean other words, and an older transaction may have put this one here.
		if tag, err := tx.DocumentLanguage(document); err != nil || tag == doc.Language {
			return doc, err
		}
	}
	doc, err := tx.Text(document)
	if err == nil {
		s.texts.Add(document, doc)
	}
	return doc, err
}

// newID returns 60 random bits that are safe in a path and in any format.
func newID() string { return strings.ToLower(rand.Text()[:12]) }

// Progress hears how much of some work is done.
type Progress func(done, total int)

// between is for a part of the work, from one percentage of it to another.
func (p Progress) between(from, to int) Progress {
	const steps = 1000
	return func(done, total int) { p((from*steps+(to-from)*steps*done/max(total, 1))/100, steps) }
}
