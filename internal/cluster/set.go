package cluster

import (
	"cmp"
	"slices"
)

// Set is a cluster, with a bounded sample of its items.
type Set struct {
	Size int
	// Sample has the items that come first in one fixed shuffle of all items. So
	// any start of it is a fair sample too, and it changes little as the set grows.
	Sample []int
}

// SetOf returns the set of some items, with at most kept of them as its sample.
func SetOf(items []int, kept int) Set {
	sample := slices.Clone(items)
	slices.SortFunc(sample, func(a, b int) int { return cmp.Compare(scramble(a), scramble(b)) })
	return Set{len(items), sample[:min(len(sample), kept)]}
}

// Join returns the union of two sets that have no item in common.
func (s Set) Join(other Set, kept int) Set {
	return Set{s.Size + other.Size, SetOf(slices.Concat(s.Sample, other.Sample), kept).Sample}
}

// scramble is the finaliser of SplitMix64, which gives no two numbers one value.
func scramble(item int) uint64 {
	x := uint64(item) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Judge weighs whole sets, where a Linkage can only sum up pairs. It answers in
// log-odds, and must answer the same when a and b change places.
type Judge interface {
	// Between says whether two sets are one cluster. strongest is the greatest
	// similarity of an item of each.
	Between(a, b Set, strongest float64) float64
	// Within says whether a set of two or more items is all one cluster.
	Within(s Set) float64
}

// SetProblem is a Problem for a Judge. Only sets with a pair among Similarities
// are put to it, and Threshold applies to its answers.
type SetProblem struct {
	Problem
	Judge Judge
	// Kept is the greatest size of a sample.
	Kept int
	// Distinct are items of which no two may end in one cluster.
	Distinct []int
}
