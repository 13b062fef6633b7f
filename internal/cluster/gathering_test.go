package cluster

import (
	"slices"
	"testing"
)

func TestGatheringAsksLessOfALargeCluster(t *testing.T) {
	// Items 0 to 3 are alike, and item 4 is as much like each of them as 5 is like 6.
	p := Problem{Items: 7, Threshold: 0.1}
	for b := range p.Items {
		for a := range b {
			s := Similarity{Pair: Pair{a, b}}
			if b < 4 {
				s.Value = 0.5
			} else if b == 4 || a == 5 {
				s.Value = 0.08
			}
			p.Similarities = append(p.Similarities, s)
		}
	}
	for linkage, want := range map[Linkage][]int{Gathering: {0, 0, 0, 0, 0, 5, 6}, Average: {0, 0, 0, 0, 4, 5, 6}} {
		if got, err := Agglomerative(t.Context(), p, linkage); err != nil || !slices.Equal(got, want) {
			t.Errorf("linkage %d: got %v, %v", linkage, got, err)
		}
	}
}
