package patterns

import (
	"context"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"referent/internal/knowledge/bulk"
)

// An entry's key is a member, and its value has a line for each group with
// their count. The empty group has the member's total, and the key totalOf plus
// a group has that group's.
var format = bulk.Format{Name: "store of pattern counts", ID: 0x52465043, Version: 1}

const (
	totalOf    = "\t"
	cachedKeys = 1 << 13
)

// Summary describes a store.
type Summary struct {
	Files   []string  `json:"files"`
	Made    time.Time `json:"made"`
	Pairs   int       `json:"pairs"`
	Matches int       `json:"matches"`
}

// Store is a table on disk. It is safe for concurrent use.
type Store struct {
	file    *bulk.File
	summary Summary
	entries *lru.Cache[string, map[string]int]
}

// Open opens a store. The error is os.ErrNotExist if there is none.
func Open(path string) (_ *Store, err error) {
	s := &Store{}
	if s.file, err = bulk.Open(path, format, &s.summary); err != nil {
		return nil, err
	}
	s.entries, err = lru.New[string, map[string]int](cachedKeys)
	return s, err
}

// Summary says what the store was made of.
func (s *Store) Summary() Summary { return s.summary }

// Err returns the first fault in reading the store.
func (s *Store) Err() error { return s.file.Err() }

func (s *Store) count(pair Pair) int {
	switch {
	case pair == Pair{}:
		return s.summary.Matches
	case pair.Member == "":
		return s.entry(totalOf + pair.Group)[""]
	}
	return s.entry(pair.Member)[pair.Group]
}

func (s *Store) entry(key string) map[string]int {
	counts, cached := s.entries.Get(key)
	if cached {
		return counts
	}
	counts = map[string]int{}
	for line := range strings.Lines(s.file.Get(key)) {
		group, number, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		count, err := strconv.Atoi(number)
		if err != nil {
			_ = s.file.Damaged(err) // Err reports it.
		}
		counts[group] = count
	}
	s.entries.Add(key, counts)
	return counts
}

// write replaces the store at path by the pairs that gather adds.
func write(ctx context.Context, path string, from bulk.Sources, progress bulk.Progress, gather func(add func(Pair, int) error) error) (Summary, error) {
	summary := Summary{Files: from.Names(), Made: time.Now().UTC().Truncate(time.Second)}
	err := bulk.Write(ctx, path, format, func(w *bulk.Writer) (any, error) {
		tally := w.NewTally()
		if err := gather(func(pair Pair, count int) error {
			summary.Matches += count
			tally.Add(int64(count), pair.Member, pair.Group)
			tally.Add(int64(count), pair.Member, "")
			tally.Add(int64(count), totalOf+pair.Group, "")
			return tally.Err()
		}); err != nil {
			return nil, err
		}
		if err := tally.Each(ctx, progress.Of(bulk.Storing), func(fields []string, count int64) error {
			if fields[1] != "" {
				summary.Pairs++
			}
			return w.Append(fields[0], fields[1], "\t", strconv.FormatInt(count, 10), "\n")
		}); err != nil {
			return nil, err
		}
		return summary, nil
	})
	return summary, err
}
