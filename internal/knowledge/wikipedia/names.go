package wikipedia

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"referent/internal/knowledge/bulk"
)

// What a store keeps for one spelling of a name. Comparing two pages takes time
// by the product of their categories, of which editors put the chief ones first.
const (
	mostCategories = 16
	mostTargets    = 16
	mostLists      = 32
)

// nameWriter keeps the weightiest of the facts of one kind about one spelling.
type nameWriter struct {
	*builder
	out   *bulk.Writer
	key   string
	facts []fact
	// dropped sums the counts of the others.
	dropped int64
}

func (b *builder) writeNames(ctx context.Context, out *bulk.Writer, progress bulk.Progress) error {
	w := nameWriter{builder: b, out: out}
	err := b.names.Each(ctx, progress.Of(bulk.Storing), func(fields []string, count int64) (err error) {
		f := fact{spelling: fields[1], kind: fields[2], value: fields[3], count: count}
		if len(w.facts) > 0 && (fields[0] != w.key || f.spelling != w.facts[0].spelling || f.kind != w.facts[0].kind) {
			err = w.flush()
		}
		// A word such as "here" links to a hundred thousand pages.
		if w.key, w.facts = fields[0], append(w.facts, f); len(w.facts) == 1<<10 {
			w.trim()
		}
		return err
	})
	if err != nil || len(w.facts) == 0 {
		return err
	}
	return w.flush()
}

func (w *nameWriter) trim() {
	most := mostTargets
	if w.facts[0].kind == isListed {
		most = mostLists
		// One list of cities is enough to know a city.
		seen := map[string]bool{}
		w.facts = slices.DeleteFunc(w.facts, func(f fact) bool {
			subject := listSubject(w.site, f.value)
			again := seen[subject]
			seen[subject] = true
			return again
		})
	}
	slices.SortStableFunc(w.facts, func(a, b fact) int { return cmp.Compare(b.count, a.count) })
	for _, f := range w.facts[min(most, len(w.facts)):] {
		w.dropped += f.count
	}
	w.facts = w.facts[:min(most, len(w.facts))]
}

func (w *nameWriter) flush() error {
	if len(w.facts) > 1 {
		w.trim()
	}
	if first := w.facts[0]; first.kind == linksTo {
		if w.summary.Aliases += len(w.facts); w.dropped > 0 {
			w.facts = append(w.facts, fact{kind: linksTo, spelling: first.spelling, count: w.dropped})
		}
	}
	for _, f := range w.facts {
		if err := w.out.Append(w.key, f.kind, f.spelling, "\t", f.value, "\t", strconv.FormatInt(f.count, 10), "\n"); err != nil {
			return err
		}
	}
	w.facts, w.dropped = w.facts[:0], 0
	return nil
}
