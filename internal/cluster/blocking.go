package cluster

import (
	"cmp"
	"slices"
)

// Blocks chooses the pairs that are worth comparing: items that share a key.
// Among many that do, each is paired only with the few next to it in order, so
// the pairs grow with the items and not with their square.
type Blocks struct{ entries []entry }

type entry struct {
	key, order uint64
	item       int32
}

// Add puts an item in the block of a key. Items that are alike should have close orders.
func (b *Blocks) Add(item int, key, order uint64) {
	b.entries = append(b.entries, entry{key, order, int32(item)})
}

// Pairs appends the pairs that are at most reach apart in a block.
func (b *Blocks) Pairs(pairs []Pair, reach int) []Pair {
	slices.SortFunc(b.entries, func(x, y entry) int {
		if x.key != y.key {
			return cmp.Compare(x.key, y.key)
		}
		return cmp.Or(cmp.Compare(x.order, y.order), cmp.Compare(x.item, y.item))
	})
	b.entries = slices.Compact(b.entries)
	for i, x := range b.entries {
		for _, y := range b.entries[i+1 : min(i+1+reach, len(b.entries))] {
			if y.key != x.key {
				break
			}
			pairs = append(pairs, Pair{int(x.item), int(y.item)})
		}
	}
	return pairs
}

// Unique sorts pairs of two items, and returns each once with its lesser item first.
func Unique(pairs []Pair) []Pair {
	packed := make([]uint64, 0, len(pairs))
	for _, p := range pairs {
		if p.A != p.B {
			packed = append(packed, uint64(min(p.A, p.B))<<32|uint64(max(p.A, p.B)))
		}
	}
	slices.Sort(packed)
	pairs = pairs[:0]
	for _, p := range slices.Compact(packed) {
		pairs = append(pairs, Pair{int(p >> 32), int(uint32(p))})
	}
	return pairs
}
