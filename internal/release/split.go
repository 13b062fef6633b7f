package release

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// The parts of a split.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// Parts has them in their usual order.
var Parts = []string{Train, Dev, Test}

// Split returns the part of each named document, given the percentages of dev and
// test. A document keeps the part that it has in earlier, so that no model's
// training text becomes a later release's test text. The others go, in an order
// that follows from their names alone, to the part that is furthest short.
func Split(names, earlier []string, dev, test int) []string {
	shares := map[string]int{Train: 100 - dev - test, Dev: dev, Test: test}
	parts, sizes := slices.Clone(earlier), map[string]int{}
	var open []int
	hashes := make([][sha256.Size]byte, len(names))
	for i, part := range earlier {
		if sizes[part]++; part == "" {
			open, hashes[i] = append(open, i), sha256.Sum256([]byte(names[i]))
		}
	}
	slices.SortFunc(open, func(a, b int) int { return bytes.Compare(hashes[a][:], hashes[b][:]) })
	short := func(part string) int { return shares[part]*len(names) - 100*sizes[part] }
	for _, i := range open {
		parts[i] = slices.MaxFunc(Parts, func(a, b string) int { return short(a) - short(b) })
		sizes[parts[i]]++
	}
	return parts
}
