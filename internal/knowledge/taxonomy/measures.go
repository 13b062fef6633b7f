package taxonomy

import "math"

// A Measure of similarity runs from 0, for concepts with no common ancestor, to at most 1.
type Measure int

// The measures.
const (
	// Rada is one over the number of concepts on the shortest path (Rada et al., 1989).
	Rada Measure = iota
	// WuPalmer is 2d / (2d + the links on the path), where d is the depth of the path's top (Wu and Palmer, 1994).
	WuPalmer
	// LeacockChodorow is -log(concepts on the path / twice the graph's depth), over its greatest value (Leacock and Chodorow, 1998).
	LeacockChodorow
	// Seco is the most information in a common ancestor: 1 - log(concepts at or below it) / log(all concepts) (Seco et al., 2004).
	Seco
	measures
)

func (m Measure) String() string {
	return [measures]string{"Rada", "Wu-Palmer", "Leacock-Chodorow", "Seco"}[m]
}

// Scores has a value for each Measure.
type Scores [measures]float64

// Similarity compares two concepts of one graph.
func Similarity(a, b Lineage) Scores {
	var s Scores
	shortest := int32(math.MaxInt32)
	for x, y := range shared(a, b) {
		links := x.Links + y.Links
		shortest = min(shortest, links)
		s[WuPalmer] = max(s[WuPalmer], float64(2*x.depth)/float64(2*x.depth+links))
		s[Seco] = max(s[Seco], float64(x.information))
	}
	if shortest < math.MaxInt32 {
		concepts := float64(shortest + 1)
		s[Rada] = 1 / concepts
		s[LeacockChodorow] = max(0, 1-math.Log(concepts)/math.Log(a.longest))
	}
	return s
}

// Compare takes every sense of one word with every sense of another, and returns the best and the average
// score by each measure. Both are zero if a word has no senses.
func Compare(as, bs []Lineage) (best, average Scores) {
	pairs := float64(len(as) * len(bs))
	for _, a := range as {
		for _, b := range bs {
			for m, score := range Similarity(a, b) {
				best[m] = max(best[m], score)
				average[m] += score / pairs
			}
		}
	}
	return best, average
}
