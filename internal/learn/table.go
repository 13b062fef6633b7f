package learn

import (
	"cmp"
	"runtime"
	"slices"
)

// table maps features to numbers. Features are hashes already, so open
// addressing finds one in a single memory access, which is where a linear
// model spends its time.
type table struct {
	slots []slot
	used  int
}

type slot struct{ feature, number uint32 }

func (t *table) find(feature uint32) (number uint32, found bool) {
	if t.used == 0 {
		return 0, false
	}
	s := t.slotOf(feature)
	return s.number, s.feature != 0
}

// usualFeatures is enough room on the stack for the features of most instances.
const usualFeatures = 128

// touch reads the slots of features in a loop without branches, so that the
// processor waits for all that memory at once and not for each slot in turn.
func (t *table) touch(features Features) {
	mask, touched := uint32(len(t.slots)-1), uint32(0)
	for _, feature := range features {
		touched += t.slots[feature&mask].feature
	}
	runtime.KeepAlive(touched)
}

// sum adds up the numbers of the features that the table has.
func (t *table) sum(features Features) (sum uint32) {
	if t.used == 0 {
		return 0
	}
	t.touch(features)
	for _, feature := range features {
		sum += t.slotOf(feature).number
	}
	return sum
}

// numbers appends to found the numbers of the features that the table has.
func (t *table) numbers(features Features, found []uint32) []uint32 {
	if t.used == 0 {
		return found
	}
	t.touch(features)
	for _, feature := range features {
		if s := t.slotOf(feature); s.feature != 0 {
			found = append(found, s.number)
		}
	}
	return found
}

func (t *table) slotOf(feature uint32) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := feature & mask; ; i = (i + 1) & mask {
		if s := &t.slots[i]; s.feature == feature || s.feature == 0 {
			return s
		}
	}
}

// insert adds a feature that the table lacks.
func (t *table) insert(feature, number uint32) {
	if 2*t.used >= len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(2*len(old), 64))
		for _, s := range old {
			if s.feature != 0 {
				*t.slotOf(s.feature) = s
			}
		}
	}
	*t.slotOf(feature) = slot{feature, number}
	t.used++
}

func (t *table) sorted() []slot {
	slots := slices.DeleteFunc(slices.Clone(t.slots), func(s slot) bool { return s.feature == 0 })
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.feature, b.feature) })
	return slots
}
