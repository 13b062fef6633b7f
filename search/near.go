package search

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// near finds the mentions that have some words outside them, with fewer than
// reach others between.
func (s *scope) near(w wording, reach int32) []bool {
	found := make([]bool, s.size)
	length := int32(len(w))
	var starts []int32
	startsWithin := func(first, last int32) bool {
		i, _ := slices.BinarySearch(starts, first)
		return i < len(starts) && starts[i] <= last
	}
	for _, l := range s.layers {
		starts = starts[:0]
		for at := w.next(l.document.words, 0); at >= 0; at = w.next(l.document.words, at+1) {
			starts = append(starts, int32(at))
		}
		if len(starts) == 0 {
			continue
		}
		for i := range l.mentions {
			m := &l.mentions[i]
			found[l.offset+i] = startsWithin(m.from-length-reach+1, m.from-length) || startsWithin(m.to, m.to+reach-1)
		}
	}
	return found
}

// frontier is how far the matches that start up to some word extend: the one that
// ends last, and the one that ends last among those of other entities.
type frontier struct {
	from, to, entity int32
	othersTo         int32
}

// beside finds the mentions that have a match of another entity with fewer than
// reach words between.
func (s *scope) beside(matches []bool, reach int32) []bool {
	found := make([]bool, s.size)
	var frontiers []frontier
	for _, l := range s.layers {
		if frontiers = l.frontiers(frontiers[:0], matches); len(frontiers) == 0 {
			continue
		}
		for i := range l.mentions {
			m := &l.mentions[i]
			if before := sort.Search(len(frontiers), func(i int) bool { return frontiers[i].from >= m.to+reach }); before > 0 {
				f := frontiers[before-1]
				found[l.offset+i] = f.othersTo > m.from-reach || f.entity != l.columns[entityColumn][i] && f.to > m.from-reach
			}
		}
	}
	return found
}

func (l searched) frontiers(frontiers []frontier, matches []bool) []frontier {
	for i, matched := range l.part(matches) {
		if m := &l.mentions[i]; matched {
			frontiers = append(frontiers, frontier{m.from, m.to, l.columns[entityColumn][i], math.MinInt32})
		}
	}
	slices.SortFunc(frontiers, func(a, b frontier) int { return cmp.Compare(a.from, b.from) })
	for i := 1; i < len(frontiers); i++ {
		ahead, behind := frontiers[i-1], frontiers[i]
		if behind.to > ahead.to {
			ahead, behind = behind, ahead
		}
		others := max(ahead.othersTo, behind.othersTo)
		if ahead.entity != behind.entity {
			others = max(others, behind.to)
		}
		frontiers[i] = frontier{frontiers[i].from, ahead.to, ahead.entity, others}
	}
	return frontiers
}
