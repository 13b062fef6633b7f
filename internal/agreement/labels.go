package agreement

import (
	"encoding/binary"
	"slices"
)

// label is what an annotator says of an item: a position in labelSets.sets, a
// category, or noLabel.
type label int

const (
	nonReferring label = -1 - iota
	noAntecedent
	// emptySet is what withoutItem leaves of a chain of one.
	emptySet
	noLabel
	categoryCount = 3
)

func (l label) isSet() bool { return l >= 0 }

// trim cuts a set down, by the item that it labels. Trimmed sets are never
// built, since a chain of n mentions would give n of them.
type trim uint8

const (
	whole trim = iota
	withoutItem
	beforeItem
)

// left counts the members of a set that remain when it is trimmed at item.
func (t trim) left(set []int, item int) int {
	if t == whole {
		return len(set)
	}
	before, in := slices.BinarySearch(set, item)
	switch {
	case t == beforeItem:
		return before
	case in:
		return len(set) - 1
	default:
		return len(set)
	}
}

// labelSets holds each distinct set of items once.
type labelSets struct {
	sets   [][]int
	labels map[string]label
	// key is room in which to spell a set.
	key []byte
	// overlaps are the pairs of sets that meet, each set with itself too.
	overlaps []overlap
	position map[[2]label]int
}

type overlap struct {
	a, b   label
	shared []int
}

// label returns the label of items, which are in order.
func (s *labelSets) label(items []int) label {
	s.key = appendKey(s.key[:0], items)
	l, known := s.labels[string(s.key)]
	if !known {
		if s.labels == nil {
			s.labels = map[string]label{}
		}
		l = label(len(s.sets))
		s.labels[string(s.key)], s.sets = l, append(s.sets, items)
	}
	return l
}

func keyOf(numbers []int) string { return string(appendKey(nil, numbers)) }

func appendKey(key []byte, numbers []int) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

// findOverlaps goes by items, so sets that do not meet cost nothing.
func (s *labelSets) findOverlaps(items int) {
	holders := make([][]label, items)
	for i, set := range s.sets {
		s.overlaps = append(s.overlaps, overlap{label(i), label(i), set})
		for _, item := range set {
			holders[item] = append(holders[item], label(i))
		}
	}
	s.position = map[[2]label]int{}
	for item, labels := range holders {
		for i, a := range labels {
			for _, b := range labels[i+1:] {
				at, known := s.position[[2]label{a, b}]
				if !known {
					at = len(s.overlaps)
					s.position[[2]label{a, b}] = at
					s.overlaps = append(s.overlaps, overlap{a: a, b: b})
				}
				s.overlaps[at].shared = append(s.overlaps[at].shared, item)
			}
		}
	}
}

// apart measures two labels of one item.
func (s *labelSets) apart(a, b label, t trim, item int) distances {
	if a == b {
		return distances{}
	}
	if !a.isSet() || !b.isSet() {
		return farApart
	}
	var shared []int
	if at, meet := s.position[[2]label{min(a, b), max(a, b)}]; meet {
		shared = s.overlaps[at].shared
	}
	return between(t.left(s.sets[a], item), t.left(s.sets[b], item), t.left(shared, item))
}
