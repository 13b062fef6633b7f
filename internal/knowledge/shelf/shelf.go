// Package shelf keeps the stores of knowledge that a data folder's projects share.
package shelf

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"referent/internal/knowledge"
	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia"
)

// Shelf needs no database, and follows what other processes put on it. It is safe for concurrent use.
type Shelf struct {
	mu        sync.Mutex
	wikipedia slot[wikipedia.Store]
	patterns  slot[patterns.Store]
}

// New returns the shelf of a data folder, which need not exist.
func New(data string) *Shelf {
	return &Shelf{
		wikipedia: slot[wikipedia.Store]{path: filepath.Join(data, "knowledge", "wikipedia.db"), open: wikipedia.Open},
		patterns:  slot[patterns.Store]{path: filepath.Join(data, "knowledge", "patterns.db"), open: patterns.Open},
	}
}

// slot holds a store for as long as its file stays the same.
type slot[S any] struct {
	path  string
	open  func(path string) (*S, error)
	file  fs.FileInfo
	store *S
}

func (s *slot[S]) current() (*S, error) {
	file, err := os.Stat(s.path)
	if err == nil && (s.store == nil || !os.SameFile(file, s.file) || !file.ModTime().Equal(s.file.ModTime())) {
		s.file = file
		s.store, err = s.open(s.path)
	}
	if err != nil {
		s.store = nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return s.store, err
}

// Stock is what is at hand at one moment. A store that is absent, or cannot be read, is nil.
type Stock struct {
	Wikipedia *wikipedia.Store
	Patterns  *patterns.Store
	// Own are the counts over one project's documents.
	Own *Own

	wikipediaErr, patternsErr error
}

// Own are a project's own counts.
type Own struct {
	patterns.Summary
	Documents int
	Table     patterns.Memory
}

// Stock costs two looks at the folder, unless a store has changed.
func (s *Shelf) Stock() (stock Stock) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stock.Wikipedia, stock.wikipediaErr = s.wikipedia.current(); stock.Wikipedia != nil && stock.Wikipedia.Err() != nil {
		stock.Wikipedia, stock.wikipediaErr = nil, stock.Wikipedia.Err()
	}
	if stock.Patterns, stock.patternsErr = s.patterns.current(); stock.Patterns != nil && stock.Patterns.Err() != nil {
		stock.Patterns, stock.patternsErr = nil, stock.Patterns.Err()
	}
	return stock
}

// Err says why stores that are there cannot be read, or could not when they were asked.
func (s Stock) Err() error {
	if s.Wikipedia != nil {
		s.wikipediaErr = s.Wikipedia.Err()
	}
	if s.Patterns != nil {
		s.patternsErr = s.Patterns.Err()
	}
	return errors.Join(s.wikipediaErr, s.patternsErr)
}

// Edition is equal for two stocks only if they hold the same.
func (s Stock) Edition() any { return [...]any{s.Wikipedia, s.Patterns, s.Own} }

// Sources are what a resolver takes.
func (s Stock) Sources() knowledge.Sources {
	sources := knowledge.Sources{Wikipedia: s.Wikipedia}
	if s.Patterns != nil {
		sources.Patterns = append(sources.Patterns, s.Patterns)
	}
	if s.Own != nil {
		sources.Patterns = append(sources.Patterns, s.Own.Table)
	}
	return sources
}

// Build replaces the Wikipedia store, and says what the new one holds.
func (s *Shelf) Build(ctx context.Context, in wikipedia.Input, progress bulk.Progress) (string, error) {
	summary, err := wikipedia.Build(ctx, s.wikipedia.path, in, progress)
	if err != nil {
		return "", err
	}
	return "Stored " + wikipediaHolds(summary) + ".", nil
}

// Count replaces the pattern counts by those of dumps and texts, and says what they come to.
func (s *Shelf) Count(ctx context.Context, texts bulk.Sources, progress bulk.Progress) (string, error) {
	return Counted(patterns.Count(ctx, s.patterns.path, texts, progress))
}

// Load replaces the pattern counts by those of tables, and says what they come to.
func (s *Shelf) Load(ctx context.Context, tables bulk.Sources, progress bulk.Progress) (string, error) {
	return Counted(patterns.Load(ctx, s.patterns.path, tables, progress))
}

// Counted says what some counting came to, unless it failed.
func Counted(summary patterns.Summary, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return "Stored " + patternsHold(summary) + ".", nil
}

// Remove deletes a store, if it is there.
func (s *Shelf) Remove(id ID) error {
	err := os.Remove(map[ID]string{WikipediaID: s.wikipedia.path, PatternsID: s.patterns.path}[id])
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
