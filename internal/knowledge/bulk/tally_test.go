package bulk

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestATallyAddsUpAsAMapDoesHoweverOftenItSpills(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		tally, want := &Tally{folder: folder, budget: rapid.IntRange(1, 600).Draw(r, "budget")}, map[string]int64{}
		field := rapid.SampledFrom([]string{"", "a", "ab", "é", "a long field", "a long field too"})
		for _, fields := range rapid.SliceOf(rapid.SliceOfN(field, 1, 3)).Draw(r, "keys") {
			count := rapid.Int64Range(1, 1<<40).Draw(r, "count")
			tally.Add(count, fields...)
			want[strings.Join(fields, separator)] += count
		}
		var keys []string
		if err := tally.Each(t.Context(), func(int, int) {}, func(fields []string, count int64) error {
			key := strings.Join(fields, separator)
			if keys = append(keys, key); count != want[key] {
				r.Errorf("%q has %d, want %d", key, count, want[key])
			}
			return nil
		}); err != nil {
			r.Fatal(err)
		}
		if sorted := slices.Sorted(maps.Keys(want)); !slices.Equal(keys, sorted) {
			r.Errorf("got %q, want %q", keys, sorted)
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			r.Errorf("%s is left", left[0].Name())
		}
	})
}
