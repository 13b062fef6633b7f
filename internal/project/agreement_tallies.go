package project

import (
	"cmp"
	"context"
	"fmt"

	"referent/internal/agreement"
	"referent/internal/parallel"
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
	return work, parallel.Each(0, len(stale), func(i int) error {
		return s.store.Read(ctx, func(tx *store.Tx) error { return s.measure(tx, stale[i], work.options) })
	})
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
