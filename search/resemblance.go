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
	// rarest is that of a word in one document.
	rarest float64
}

// resemble counts twice the words around some mentions of the document.
func (c *corpus) resemble(d *document, around []mention, layers []searched) resemblance {
	r := resemblance{make([]float64, len(layers)), map[string]float64{}, math.Log(float64(len(c.documents) + 1))}
	weights := make([]float32, len(c.words.values))
	weigh := func(words []id, factor float64) {
		for _, word := range words {
			rarity := math.Log(float64(len(c.documents)+1) / float64(c.frequencies[word]))
			r.rarities[c.words.values[word]], weights[word] = rarity, float32(factor*rarity*rarity)
		}
	}
	weigh(d.vocabulary, 1)
	for _, m := range around {
		weigh(d.words[max(m.from-usualReach, 0):min(int(m.to)+usualReach, len(d.words))], 2)
	}
	for i, l := range layers {
		var shared float32
		for _, word := range l.document.vocabulary {
			shared += weights[word]
		}
		r.scores[i] = float64(shared) / math.Sqrt(float64(len(l.document.words)+1))
	}
	if closest := slices.Max(append(r.scores, 0)); closest > 0 {
		for i := range r.scores {
			r.scores[i] /= closest
		}
	}
	return r
}

// rarity takes a word that the document lacks to be rare.
func (r resemblance) rarity(word string) float64 {
	if rarity, known := r.rarities[word]; known {
		return rarity
	}
	return r.rarest
}
