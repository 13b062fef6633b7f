package agreement

import (
	"maps"
	"slices"

	"referent/annotation"
)

// chains labels each item with the chain that each annotator put it in.
func (a *Alignment) chains() *labelling {
	l := &labelling{rule: a.options.Chains.rule(), kinds: a.kinds}
	for _, s := range a.sides {
		labels := s.chainLabels(&l.labelSets, a.options.FollowPointers)
		for item, own := range labels {
			switch {
			case !own.isSet():
			case a.options.Chains == NoChain:
				labels[item] = noAntecedent
				if antecedents := s.antecedents(item); len(antecedents) > 0 {
					labels[item] = l.label(antecedents)
				}
			case l.rule.topless && l.sets[own][0] == item:
				labels[item] = noAntecedent
			}
		}
		l.of = append(l.of, labels)
	}
	l.findOverlaps(len(a.kinds))
	return l
}

// chainLabels gives each item the set of those that it may corefer with. So an
// ambiguous mention has the union of its readings' chains, and its rival
// antecedents stay out of each other's.
func (s *side) chainLabels(sets *labelSets, followPointers bool) []label {
	members := s.referents()
	if followPointers {
		s.inherit(members)
	}
	labels := make([]label, len(s.marks))
	for item, at := range s.marks {
		if labels[item] = noLabel; at.firmness == decided {
			labels[item] = nonReferring
		}
	}
	// ambiguous holds the labels of an item's referents, when it has several.
	ambiguous := map[int][]int{}
	for _, items := range members {
		own := sets.label(items)
		for _, item := range items {
			if labels[item].isSet() {
				ambiguous[item] = append(ambiguous[item], int(labels[item]), int(own))
			}
			labels[item] = own
		}
	}
	unions := map[string]label{}
	for _, item := range slices.Sorted(maps.Keys(ambiguous)) {
		rivals := sortedSet(ambiguous[item])
		key := keyOf(rivals)
		if _, known := unions[key]; !known {
			var chain []int
			for _, rival := range rivals {
				chain = append(chain, sets.sets[rival]...)
			}
			unions[key] = sets.label(sortedSet(chain))
		}
		labels[item] = unions[key]
	}
	return labels
}

// referents lists, for each thing that is referred to, the items that have a
// reading for it. The entities come first.
func (s *side) referents() [][]int {
	members := make([][]int, len(s.entities))
	for item := range s.marks {
		for _, m := range s.decided(item) {
			if m.Entity != "" {
				members[s.numbers[m.Entity]] = appendOnce(members[s.numbers[m.Entity]], item)
			}
			for _, reading := range m.Readings[min(1, len(m.Readings)):] {
				if antecedent := s.named(reading); antecedent != nil {
					number := s.numbers[antecedent.Entity]
					members[number] = appendOnce(members[number], item)
				} else if reading.Kind != annotation.NonReferring {
					members = append(members, []int{item})
				}
			}
		}
	}
	return members
}

// named returns the referring mention that a reading is the same as, or nil.
func (s *side) named(reading annotation.Reading) *annotation.Mention {
	if reading.Kind != annotation.Same || len(reading.Antecedents) == 0 {
		return nil
	}
	if antecedent := s.Layer.Mention(reading.Antecedents[0]); antecedent.Entity != "" {
		return antecedent
	}
	return nil
}

// inherit adds to each referent whatever points to one of its members.
func (s *side) inherit(members [][]int) {
	anaphors := make([][]int, len(s.marks))
	for item := range s.marks {
		for _, m := range s.decided(item) {
			for _, reading := range m.Readings {
				if antecedent := s.named(reading); antecedent != nil {
					target := s.itemOf[antecedent.ID]
					anaphors[target] = append(anaphors[target], item)
				}
			}
		}
	}
	reachedBy := slices.Repeat([]int{nowhere}, len(s.marks))
	for referent, items := range members {
		for _, item := range items {
			reachedBy[item] = referent
		}
		for i := 0; i < len(items); i++ {
			for _, anaphor := range anaphors[items[i]] {
				if reachedBy[anaphor] != referent {
					reachedBy[anaphor], items = referent, append(items, anaphor)
				}
			}
		}
		members[referent] = sortedSet(items)
	}
}

// antecedents are those that an item's readings name. A first reading that names
// none takes the nearest earlier mention of its entity.
func (s *side) antecedents(item int) []int {
	var items []int
	for _, m := range s.decided(item) {
		for _, reading := range m.Readings {
			if antecedent := s.named(reading); antecedent != nil {
				items = append(items, s.itemOf[antecedent.ID])
			}
		}
		if m.Entity != "" && s.named(m.First()) == nil {
			members := s.entityOf(item, m).items
			if at, _ := slices.BinarySearch(members, item); at > 0 {
				items = append(items, members[at-1])
			}
		}
	}
	return sortedSet(items)
}
