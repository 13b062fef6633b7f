package learn_test

import (
	"slices"
	"testing"

	"referent/internal/learn"
)

func TestConjoinMakesEachCombinationOnce(t *testing.T) {
	for degree, want := range map[int]int{1: 5, 2: 5 + 10, 3: 5 + 10 + 10} {
		f := learn.Features{1, 2, 3, 4, 5}
		f.Conjoin(degree)
		if distinct := slices.Compact(slices.Sorted(slices.Values(f))); len(f) != want || len(distinct) != want {
			t.Errorf("degree %d gave %d features, %d distinct, want %d", degree, len(f), len(distinct), want)
		}
	}
}
