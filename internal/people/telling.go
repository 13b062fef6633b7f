package people

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// tellingWords returns for each group the words that weigh most in many of its
// pages, less their weight in the other pages.
func tellingWords(readings []*reading, groups [][]int, settings ContextSettings) [][]string {
	vectors, everywhere := make([]vector, len(readings)), map[string]float64{}
	for i, r := range readings {
		vectors[i] = vectorOf(settings.weigh(r))
		for _, w := range vectors[i] {
			everywhere[w.key] += w.weight
		}
	}
	telling := make([][]string, len(groups))
	for g, pages := range groups {
		inside, holders := map[string]float64{}, map[string]float64{}
		for _, page := range pages {
			for _, w := range vectors[page] {
				inside[w.key] += w.weight
				holders[w.key]++
			}
		}
		size, others, scores := float64(len(pages)), float64(max(len(readings)-len(pages), 1)), map[string]float64{}
		for key, weight := range inside {
			if lead := weight/size - (everywhere[key]-weight)/others; lead > 0 {
				scores[key] = lead * holders[key]
			}
		}
		keys := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
			return cmp.Or(cmp.Compare(scores[b], scores[a]), strings.Compare(a, b))
		})
		telling[g] = spellings(unlike(keys), readings, pages)
	}
	return telling
}

// unlike takes the first few keys that start differently, so that "climb" does not follow "climbing".
func unlike(keys []string) (kept []string) {
	const most, stem = 6, 5
	for _, key := range keys {
		alike := func(other string) bool { return key[:min(len(key), stem)] == other[:min(len(other), stem)] }
		if len(kept) < most && !slices.ContainsFunc(kept, alike) {
			kept = append(kept, key)
		}
	}
	return kept
}

// spellings returns each key as the pages most often write it.
func spellings(keys []string, readings []*reading, pages []int) []string {
	spelt, counts := make([]string, len(keys)), map[string]int{}
	for _, page := range pages {
		for _, t := range readings[page].terms {
			if i := slices.Index(keys, t.key); i >= 0 {
				if counts[t.text]++; counts[t.text] > counts[spelt[i]] {
					spelt[i] = t.text
				}
			}
		}
	}
	return spelt
}
