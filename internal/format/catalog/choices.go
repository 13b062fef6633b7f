package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"referent/internal/format"
)

// offers gathers the choices of all documents of a batch.
type offers struct {
	mu    sync.Mutex
	byKey map[string]*offer
}

type offer struct {
	format.Choice
	// likeliest counts for each value the documents in which it came first.
	likeliest map[string]int
}

func (o *offers) add(c format.Choice) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byKey == nil {
		o.byKey = map[string]*offer{}
	}
	known := o.byKey[c.Key]
	if known == nil {
		known = &offer{format.Choice{Key: c.Key, Question: c.Question}, map[string]int{}}
		o.byKey[c.Key] = known
	}
	for i, option := range c.Options {
		if _, seen := known.likeliest[option.Value]; !seen {
			known.Options, known.likeliest[option.Value] = append(known.Options, option), 0
		}
		if i == 0 {
			known.likeliest[option.Value]++
		}
	}
}

// Choices lists what the documents read so far could mean in several ways.
func (b *Batch) Choices() []format.Choice {
	b.offers.mu.Lock()
	defer b.offers.mu.Unlock()
	choices := []format.Choice{}
	for _, key := range slices.Sorted(maps.Keys(b.offers.byKey)) {
		known := b.offers.byKey[key]
		choice := known.Choice
		choice.Options = slices.SortedFunc(slices.Values(known.Options), func(a, b format.Option) int {
			return cmp.Or(known.likeliest[b.Value]-known.likeliest[a.Value], cmp.Compare(a.Value, b.Value))
		})
		if len(choice.Options) > 1 {
			choices = append(choices, choice)
		}
	}
	return choices
}

// CheckChoices finds a choice that no document has, or a value that none offers.
// It reads the batch until each has been met, so that a slip stores nothing.
func (b *Batch) CheckChoices() error {
	err := b.unmetChoice()
	if err == nil {
		return nil
	}
	for range b.Read() {
		if b.unmetChoice() == nil {
			return nil
		}
	}
	return b.unmetChoice()
}

func (b *Batch) unmetChoice() error {
	b.offers.mu.Lock()
	defer b.offers.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(b.options.Choices)) {
		known, value := b.offers.byKey[key], b.options.Choices[key]
		if known == nil {
			return fmt.Errorf("these files have no choice %q; they have %s", key, listed(b.offers.byKey))
		}
		if _, offered := known.likeliest[value]; !offered {
			return fmt.Errorf("these files have no %q for %s; they have %s", value, key, listed(known.likeliest))
		}
	}
	return nil
}

func listed[V any](keyed map[string]V) string {
	return cmp.Or(strings.Join(slices.Sorted(maps.Keys(keyed)), ", "), "none")
}
