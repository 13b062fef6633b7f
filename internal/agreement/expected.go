package agreement

import "slices"

// kindCounts counts labels by the kind of their mentions, and in all.
type kindCounts [kindCount]int32

// use counts labels that are one and the same trimmed set.
type use struct {
	item   int
	counts kindCounts
}

// counted adds to the uses of a set one for item. Items come in order.
func (l *labelling) counted(uses []use, item int) []use {
	if len(uses) == 0 || l.rule.expected != whole && uses[len(uses)-1].item != item {
		uses = append(uses, use{item: item})
	}
	for _, k := range l.kinds[item].andAny() {
		uses[len(uses)-1].counts[k]++
	}
	return uses
}

// shape is all that a distance needs of a trimmed set: its size, and how much it
// keeps of the untrimmed intersection with another.
type shape struct {
	size, kept int
	counts     kindCounts
}

// shapes merges uses as far as it can: to one for whole sets, and to two for
// sets without their item.
func (t trim) shapes(uses []use, set, shared []int) []shape {
	var shapes []shape
	for _, u := range uses {
		own := shape{size: t.left(set, u.item), kept: t.left(shared, u.item)}
		at := -1
		if t != beforeItem {
			at = slices.IndexFunc(shapes, func(s shape) bool { return s.size == own.size && s.kept == own.kept })
		}
		if at < 0 {
			at, shapes = len(shapes), append(shapes, own)
		}
		for k, count := range u.counts {
			shapes[at].counts[k] += count
		}
	}
	return shapes
}

// addCloseness adds that of every ordered pair of labels from two sets that meet.
func (l *labelling) addCloseness(tallies *[kindCount]alphaTally, o overlap, usesA, usesB []use) {
	if len(usesA) == 0 || len(usesB) == 0 {
		return
	}
	t, orders := l.rule.expected, 2.0
	if o.a == o.b {
		orders = 1
	}
	add := func(a, b *shape, shared int, weight float64) {
		if shared <= 0 {
			return
		}
		closeness := between(a.size, b.size, shared).closeness()
		for k := range tallies {
			if a.counts[k] > 0 && b.counts[k] > 0 {
				tallies[k].closeness.add(closeness, weight*float64(a.counts[k])*float64(b.counts[k]))
			}
		}
	}
	shapesA, shapesB := t.shapes(usesA, l.sets[o.a], o.shared), t.shapes(usesB, l.sets[o.b], o.shared)
	for i := range shapesA {
		for j := range shapesB {
			a, b := &shapesA[i], &shapesB[j]
			if t == withoutItem {
				add(a, b, a.kept+b.kept-len(o.shared), orders)
			} else {
				add(a, b, min(a.kept, b.kept), orders)
			}
		}
	}
	if t != withoutItem {
		return
	}
	// Two labels of one item lose one member between them, not two.
	for _, u := range usesA {
		j, both := slices.BinarySearchFunc(usesB, u.item, func(other use, item int) int { return other.item - item })
		if both {
			a, b := &shape{size: shapesA[0].size, counts: u.counts}, &shape{size: shapesB[0].size, counts: usesB[j].counts}
			add(a, b, len(o.shared)-2, -orders)
			add(a, b, len(o.shared)-1, orders)
		}
	}
}
