package agreement

import (
	"slices"

	"referent/internal/score"
)

// scoreTally is one annotator scored against another, before division.
type scoreTally struct {
	counts score.Counts
	// mentions and links are those of both. Without any, the scorer's convention
	// is 0, which would read as complete disagreement.
	mentions, links int
}

func (t *scoreTally) add(other scoreTally) {
	t.counts.Add(other.counts)
	t.mentions += other.mentions
	t.links += other.links
}

func (t *scoreTally) conll() *float64 {
	if t.links == 0 {
		return nil
	}
	return &t.counts.Result().CoNLL
}

func (t *scoreTally) lea() *float64 {
	if t.mentions == 0 {
		return nil
	}
	return &t.counts.Result().LEA.F1
}

func scorePair(a, b *side) scoreTally {
	var t scoreTally
	var partitions [2][]int
	for i, s := range []*side{a, b} {
		seen := make([]bool, len(s.entities))
		partitions[i] = make([]int, len(s.marks))
		for item, at := range s.marks {
			if partitions[i][item] = at.entity; at.entity == nowhere {
				continue
			}
			if t.mentions++; seen[at.entity] {
				t.links++
			}
			seen[at.entity] = true
		}
	}
	t.counts = score.CountPartitions(partitions[0], partitions[1])
	return t
}

// entityLabels labels each item as the scorer sees it: with the entity of its
// first reading, or as in none.
func (a *Alignment) entityLabels() *labelling {
	l := &labelling{kinds: a.kinds}
	for _, s := range a.sides {
		members := make([][]int, len(s.entities))
		for item, at := range s.marks {
			if at.entity != nowhere {
				members[at.entity] = append(members[at.entity], item)
			}
		}
		labels := slices.Repeat([]label{nonReferring}, len(s.marks))
		for _, items := range members {
			own := l.label(items)
			for _, item := range items {
				labels[item] = own
			}
		}
		l.of = append(l.of, labels)
	}
	return l
}

// countScored counts the items that a group's scores rest on, and those of them
// that cost points.
func countScored(entities *labelling, group []int) (items, disputed int) {
	var labels []label
	for item := range entities.kinds {
		if labels = entities.given(labels[:0], group, item); slices.ContainsFunc(labels, label.isSet) {
			items++
		}
		if differ(labels) {
			disputed++
		}
	}
	return items, disputed
}

// differ reports whether values are not all the same.
func differ[T comparable](values []T) bool {
	return slices.ContainsFunc(values, func(value T) bool { return value != values[0] })
}
