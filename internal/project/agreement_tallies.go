package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"referent/internal/agreement"
	"referent/internal/store"
)

// tallyKey names a document's tally under some options.
type tallyKey struct {
	document                        int64
	chains                          agreement.Condition
	followPointers, takeSuggestions bool
	layers                          int
}

// keptTally stands for as long as its sources are the same.
type keptTally struct {
	sources string
	measured
}

// measureWork gives each document that a query compares its tally.
func (s *Service) measureWork(ctx context.Context, q AgreementQuery) (*comparedWork, error) {
	work, err := store.Get(ctx, s.store, func(tx *store.Tx) (*comparedWork, error) { return chooseWork(tx, q) })
	if err != nil {
		return nil, err
	}
	var stale []*comparedDocument
	for _, d := range work.documents {
		key, sources := d.stamp(work.options)
		if kept, ok := s.tallies.Get(key); ok && kept.sources == sources {
			d.measured = kept.measured
		} else {
			stale = append(stale, d)
		}
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	faults := make([]error, min(runtime.GOMAXPROCS(0), len(stale)))
	for worker := range faults {
		workers.Go(func() {
			faults[worker] = s.store.Read(ctx, func(tx *store.Tx) (err error) {
				for i := next.Add(1); err == nil && i <= int64(len(stale)); i = next.Add(1) {
					err = s.measure(tx, stale[i-1], work.options)
				}
				return err
			})
		})
	}
	workers.Wait()
	return work, cmp.Or(ctx.Err(), errors.Join(faults...))
}

func (d *comparedDocument) stamp(options agreement.Options) (key tallyKey, sources string) {
	parts := []any{d.Name, d.layers}
	for _, attribute := range options.Attributes {
		parts = append(parts, attribute.Name, attribute.Label)
	}
	return tallyKey{d.ID, options.Chains, options.FollowPointers, options.TakeSuggestions, len(d.layers)}, fmt.Sprintln(parts...)
}

// measure may read a layer that has moved on since it was chosen. The result is
// then kept under a revision that nobody will ask for again.
func (s *Service) measure(tx *store.Tx, d *comparedDocument, options agreement.Options) error {
	alignment, alignErr := s.align(tx, d, options)
	headStarts, err := d.findHeadStarts(tx)
	if err := cmp.Or(alignErr, err); err != nil {
		return err
	}
	d.measured = measured{alignment.Tally(), headStarts}
	key, sources := d.stamp(options)
	s.tallies.Add(key, keptTally{sources, d.measured})
	return nil
}
