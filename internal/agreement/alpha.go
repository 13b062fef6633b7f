package agreement

import "slices"

// alphaTally is Krippendorff's alpha before division.
//
// Sets from different documents never meet, so they are at distance 1. Expected
// disagreement is therefore all pairs of labels, less the closeness of sets
// within each document, less the pairs of equal categories.
type alphaTally struct {
	items, disputed, labels int
	observed, closeness     distances
	categories              [categoryCount]int
}

func (t *alphaTally) add(other *alphaTally) {
	t.items += other.items
	t.disputed += other.disputed
	t.labels += other.labels
	t.observed.add(other.observed, 1)
	t.closeness.add(other.closeness, 1)
	for i, count := range other.categories {
		t.categories[i] += count
	}
}

// disagreement returns the observed and the expected mean distance.
func (t *alphaTally) disagreement(distance int) (observed, expected float64) {
	if t.labels == 0 {
		return 0, 0
	}
	n := float64(t.labels)
	apart := n*n - t.closeness[distance]
	for _, count := range t.categories {
		apart -= float64(count) * float64(count)
	}
	return t.observed[distance] / n, apart / (n * (n - 1))
}

func (t *alphaTally) figure(distance int) Figure {
	return Figure{Value: alpha(t.disagreement(distance)), Items: t.items, Disputed: t.disputed}
}

// labelling is what each annotator says of each item.
type labelling struct {
	labelSets
	rule  rule
	kinds []Kind
	// of is indexed by annotator, then item.
	of [][]label
}

// given appends to labels those that a group gave an item.
func (l *labelling) given(labels []label, group []int, item int) []label {
	for _, annotator := range group {
		if own := l.of[annotator][item]; own != noLabel {
			labels = append(labels, own)
		}
	}
	return labels
}

// spread is the distance between an item's labels, summed over ordered pairs.
func (l *labelling) spread(labels []label, item int) distances {
	var sum distances
	for i, a := range labels {
		for _, b := range labels[i+1:] {
			sum.add(l.apart(a, b, l.rule.observed, item), 2)
		}
	}
	return sum
}

func (l *labelling) tally(group []int) *[kindCount]alphaTally {
	var tallies [kindCount]alphaTally
	uses := make([][]use, len(l.sets))
	var labels []label
	for item, kind := range l.kinds {
		if labels = l.given(labels[:0], group, item); len(labels) < 2 {
			continue
		}
		own := alphaTally{items: 1, labels: len(labels)}
		own.observed.add(l.spread(labels, item), 1/float64(len(labels)-1))
		if own.observed[nominal] > 0 {
			own.disputed = 1
		}
		for _, given := range labels {
			if given.isSet() && l.rule.expected.left(l.sets[given], item) == 0 {
				given = emptySet
			}
			if given.isSet() {
				uses[given] = l.counted(uses[given], item)
			} else {
				own.categories[-1-given]++
			}
		}
		for _, k := range kind.andAny() {
			tallies[k].add(&own)
		}
	}
	for _, o := range l.overlaps {
		l.addCloseness(&tallies, o, uses[o.a], uses[o.b])
	}
	return &tallies
}

// sortedSet puts numbers in order and drops repeats.
func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
