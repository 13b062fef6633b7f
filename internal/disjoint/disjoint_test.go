package disjoint

import (
	"slices"
	"testing"
)

func TestJoinKeepsTheRootOfTheSetJoined(t *testing.T) {
	s := New(5)
	joined := []bool{s.Join(0, 1), s.Join(3, 2), s.Join(0, 3), s.Join(1, 2)}
	roots := []int{s.Root(0), s.Root(1), s.Root(2), s.Root(3), s.Root(4)}
	if !slices.Equal(joined, []bool{true, true, true, false}) || !slices.Equal(roots, []int{2, 2, 2, 2, 4}) {
		t.Errorf("joined %v, roots %v", joined, roots)
	}
}
