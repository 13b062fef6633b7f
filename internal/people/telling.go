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
	const most = 6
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
		telling[g] = spellings(keys[:min(len(keys), most)], readings, pages)
	}
	return telling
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
