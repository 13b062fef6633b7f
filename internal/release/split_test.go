package release

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASplitHasItsSharesAndKeepsEarlierParts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dev := rapid.IntRange(0, 100).Draw(t, "dev")
		test := rapid.IntRange(0, 100-dev).Draw(t, "test")
		names := make([]string, rapid.IntRange(1, 120).Draw(t, "documents"))
		for i := range names {
			names[i] = fmt.Sprint("document ", i)
		}
		parts := Split(names, make([]string, len(names)), dev, test)
		for part, share := range map[string]int{Dev: dev, Test: test, Train: 100 - dev - test} {
			size := len(slices.DeleteFunc(slices.Clone(parts), func(p string) bool { return p != part }))
			if off := 100*size - share*len(names); off <= -100 || off >= 100 {
				t.Fatalf("%s has %d of %d documents", part, size, len(names))
			}
		}

		backwards := slices.Clone(names)
		slices.Reverse(backwards)
		again := Split(backwards, make([]string, len(names)), dev, test)
		if slices.Reverse(again); !slices.Equal(again, parts) {
			t.Fatal("the order of the documents matters")
		}

		grown := Split(append(names, "new 1", "new 2"), append(slices.Clone(parts), "", ""), test, dev)
		if !slices.Equal(grown[:len(parts)], parts) || slices.Contains(grown, "") {
			t.Fatalf("%v became %v", parts, grown)
		}
	})
}
