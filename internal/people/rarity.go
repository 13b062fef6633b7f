package people

import (
	"bytes"
	_ "embed" // For the counts of English words.
	"io"
	"math"
	"sync"

	"referent/internal/learn"
)

//go:embed english.model
var englishFile []byte

var countsFile = learn.File{Kind: "referent-word-counts", Version: 1}

// WriteWordCounts writes the file that says how common each word is.
func WriteWordCounts(w io.Writer, texts []string) error {
	counts := map[string]int{}
	for _, text := range texts {
		for _, word := range split(text) {
			counts[word.key]++
		}
	}
	return countsFile.Write(w, counts)
}

// rarity is 0 for the commonest words and 1 for unknown ones. It goes by English
// at large, and not by the pages at hand: when most of them are about one
// person, that person's own words are the common ones there.
func rarity(key string) float64 {
	if known, found := englishRarities()[key]; found {
		return known
	}
	return 1
}

var englishRarities = sync.OnceValue(func() map[string]float64 {
	const common, unknown = 1e-3, 1e-6 // As shares of all words.
	var counts map[string]int
	if err := countsFile.Read(bytes.NewReader(englishFile), &counts); err != nil {
		panic(err) // It is built in.
	}
	total := 0
	for _, count := range counts {
		total += count
	}
	rarities := make(map[string]float64, len(counts))
	for key, count := range counts {
		scaled := max(math.Log(common/(float64(count)/float64(total)+unknown)), 0) / math.Log(common/unknown)
		rarities[key] = scaled * scaled
	}
	return rarities
})
