package score

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestExtendedBCubedWithOverlap(t *testing.T) {
	// The first item shares two clusters with itself, of which a response can find one.
	got := ExtendedBCubed([][]string{{"a", "b"}, {"a"}, {"b"}, {"c"}}, []int{0, 0, 2, 2})
	precision, recall := (1+1+0.5+0.5)/4, (1.5/3+1+0.5+1)/4
	if math.Abs(got.Precision-precision)+math.Abs(got.Recall-recall) > 1e-9 {
		t.Errorf("got %+v, want %v and %v", got, precision, recall)
	}
}

func TestExtendedBCubedIsBCubedWithoutOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.SliceOfN(rapid.IntRange(0, 4), 1, 15).Draw(t, "key")
		response := rapid.SliceOfN(rapid.IntRange(0, 4), len(key), len(key)).Draw(t, "response")
		labels := make([][]int, len(key))
		for i := range key {
			labels[i] = key[i : i+1]
		}
		got, want := ExtendedBCubed(labels, response), CountPartitions(key, response).Result().BCubed
		if math.Abs(got.Precision-want.Precision)+math.Abs(got.Recall-want.Recall) > 1e-9 {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestPairwiseCountsLinks(t *testing.T) {
	// Of the key's four links and the response's two, one is shared.
	if got := Pairwise([]int{0, 0, 0, 1, 1}, []int{5, 5, 6, 6, 7}); got.Precision != 0.5 || got.Recall != 0.25 {
		t.Errorf("got %+v", got)
	}
}
