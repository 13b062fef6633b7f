package search

import (
	"math"
	"slices"
)

// resemblance compares the words of one document with those of others.
type resemblance struct {
	// scores are by layer, from 0 to 1 for the closest.
	scores []float64
	// rarities are the inverse document frequencies of the document's words.
	rarities map[string]float64
}

// resemble counts twice the words around some mentions of the document.
func (c *corpus) resemble(d *document, around []mention, layers []searched) resemblance {
	// Each distinct word of d has a slot, counted from 1.
	slots, words := make([]int32, len(c.words.values)), []id{0}
	for _, word := range d.words {
		if slots[word] == 0 {
			slots[word], words = int32(len(words)), append(words, word)
		}
	}
	documents, shared := make([]tally, len(words)), make([][]int32, len(layers))
	var all []int32
	for i, l := range layers {
		start := len(all)
		for _, word := range l.document.words {
			if slot := slots[word]; slot != 0 && documents[slot].next <= int32(i) {
				documents[slot].add(int32(i))
				all = append(all, slot)
			}
		}
		shared[i] = all[start:]
	}
	r := resemblance{make([]float64, len(layers)), map[string]float64{}}
	weights := make([]float64, len(words))
	for slot := 1; slot < len(words); slot++ {
		rarity := math.Log(float64(len(layers)+2) / float64(documents[slot].rows+1))
		r.rarities[c.words.values[words[slot]]], weights[slot] = rarity, rarity*rarity
	}
	doubled := make([]bool, len(words))
	for _, m := range around {
		for _, word := range d.words[max(m.from-usualReach, 0):min(int(m.to)+usualReach, len(d.words))] {
			if slot := slots[word]; !doubled[slot] {
				doubled[slot], weights[slot] = true, 2*weights[slot]
			}
		}
	}
	for i, l := range layers {
		for _, slot := range shared[i] {
			r.scores[i] += weights[slot]
		}
		r.scores[i] /= math.Sqrt(float64(len(l.document.words) + 1))
	}
	if closest := slices.Max(append(r.scores, 0)); closest > 0 {
		for i := range r.scores {
			r.scores[i] /= closest
		}
	}
	return r
}

// rarity takes a word that the document lacks to be in no other either.
func (r resemblance) rarity(word string) float64 {
	if rarity, known := r.rarities[word]; known {
		return rarity
	}
	return math.Log(float64(len(r.scores) + 2))
}
