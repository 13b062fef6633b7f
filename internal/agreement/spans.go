package agreement

import "slices"

// matchTally is an F1 between two annotators' mentions before division.
type matchTally struct {
	// mentions counts those of both annotators, and matched those with a partner.
	mentions, matched int
	items, disputed   int
}

func (t *matchTally) add(other matchTally) {
	t.mentions += other.mentions
	t.matched += other.matched
	t.items += other.items
	t.disputed += other.disputed
}

func (t *matchTally) figure() Figure {
	return Figure{Value: ratio(float64(t.matched), float64(t.mentions)), Items: t.items, Disputed: t.disputed}
}

// partners gives, for each item that only one of two annotators marked, the item
// of the other's that has the same head, or nowhere. They pair one to one.
func partners(a, b *side) []int {
	partner := slices.Repeat([]int{nowhere}, len(a.marks))
	left, right := a.unshared(b), b.unshared(a)
	for len(left) > 0 && len(right) > 0 {
		switch x, y := a.marks[left[0]].head, b.marks[right[0]].head; {
		case x.Overlaps(y):
			partner[left[0]], partner[right[0]] = right[0], left[0]
			left, right = left[1:], right[1:]
		case byEnd(x, y) < 0:
			left = left[1:]
		default:
			right = right[1:]
		}
	}
	return partner
}

// unshared lists the items that s marked and other did not, by their heads.
func (s *side) unshared(other *side) []int {
	var items []int
	for item := range s.marks {
		if s.has(item) && !other.has(item) {
			items = append(items, item)
		}
	}
	slices.SortStableFunc(items, func(x, y int) int { return byEnd(s.marks[x].head, s.marks[y].head) })
	return items
}

// matching says of each item how a group's mentions there are matched.
func (a *Alignment) matching(group []int, byHead bool) []matchTally {
	items := make([]matchTally, len(a.kinds))
	for i, first := range group {
		for _, second := range group[i+1:] {
			x, y := a.sides[first], a.sides[second]
			var partner []int
			if byHead {
				partner = partners(x, y)
			}
			for item := range items {
				switch at := &items[item]; {
				case x.has(item) && y.has(item):
					at.items, at.mentions, at.matched = 1, at.mentions+2, at.matched+2
				case !x.has(item) && !y.has(item):
				case byHead && partner[item] != nowhere:
					at.items, at.mentions, at.matched = 1, at.mentions+1, at.matched+1
				default:
					at.items, at.mentions, at.disputed = 1, at.mentions+1, 1
				}
			}
		}
	}
	return items
}

func (a *Alignment) tallyMatches(group []int, byHead bool) (tallies [kindCount]matchTally) {
	for item, own := range a.matching(group, byHead) {
		for _, k := range a.kinds[item].andAny() {
			tallies[k].add(own)
		}
	}
	return tallies
}
