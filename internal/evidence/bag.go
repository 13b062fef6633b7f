package evidence

import (
	"cmp"
	"math"
	"slices"

	"referent/internal/learn"
)

// Bag is terms with their weights, in the order of the terms.
type Bag []Weighted

// Weighted is a term of a Bag.
type Weighted struct {
	Term   Term
	Weight float32
}

// Count returns the bag of some terms, without the term 0.
func Count(terms []Term) Bag {
	sorted := slices.Clone(terms)
	slices.Sort(sorted)
	bag := make(Bag, 0, len(sorted))
	for _, term := range sorted {
		if last := len(bag) - 1; last >= 0 && bag[last].Term == term {
			bag[last].Weight++
		} else if term != 0 {
			bag = append(bag, Weighted{term, 1})
		}
	}
	return slices.Clone(bag)
}

// Weight is 0 for a term that b lacks.
func (b Bag) Weight(term Term) float32 {
	if at, found := slices.BinarySearchFunc(b, term, func(w Weighted, t Term) int { return cmp.Compare(w.Term, t) }); found {
		return b[at].Weight
	}
	return 0
}

// Overlap returns the dot product of two bags, and how many terms they share.
func (b Bag) Overlap(other Bag) (product float64, shared int) {
	for i, j := 0, 0; i < len(b) && j < len(other); {
		x, y := b[i].Term, other[j].Term
		if x == y {
			product += float64(b[i].Weight * other[j].Weight)
			shared++
		}
		// Without branches, which no processor could predict.
		i, j = i+int(learn.Flag(x <= y)), j+int(learn.Flag(y <= x))
	}
	return product, shared
}

func (b Bag) dot(other Bag) float64 {
	product, _ := b.Overlap(other)
	return product
}

// heaviest returns the terms of greatest weight, the greatest first.
func (b Bag) heaviest(most int) Bag {
	ranked := slices.Clone(b)
	slices.SortFunc(ranked, func(x, y Weighted) int { return cmp.Or(cmp.Compare(y.Weight, x.Weight), cmp.Compare(x.Term, y.Term)) })
	return ranked[:min(len(ranked), most)]
}

// cut returns the bag of the terms of greatest weight.
func (b Bag) cut(most int) Bag {
	if len(b) <= most {
		return b
	}
	kept := slices.Clone(b.heaviest(most))
	slices.SortFunc(kept, func(x, y Weighted) int { return cmp.Compare(x.Term, y.Term) })
	return kept
}

// frequencies counts the documents that hold each term.
type frequencies struct {
	documents int
	of        map[Term]int32
}

func frequenciesOf(documents []Document, bag func(*Document) Bag) frequencies {
	f := frequencies{len(documents), map[Term]int32{}}
	for i := range documents {
		for _, w := range bag(&documents[i]) {
			f.of[w.Term]++
		}
	}
	return f
}

// rarity is the inverse document frequency. A few imagined documents keep it
// from vanishing in a tiny corpus.
func (f frequencies) rarity(term Term) float64 {
	return math.Log(float64(f.documents+5) / float64(max(f.of[term], 1)))
}

// weigh returns the TF-IDF vector of some counts, with length 1. It then drops
// what no other document could match, and all but the most terms.
func (f frequencies) weigh(counts Bag, most int) Bag {
	vector, squares := make(Bag, 0, len(counts)), 0.0
	for _, w := range counts {
		weight := math.Sqrt(float64(w.Weight)) * f.rarity(w.Term)
		if squares += weight * weight; f.of[w.Term] > 1 {
			vector = append(vector, Weighted{w.Term, float32(weight)})
		}
	}
	for i := range vector {
		vector[i].Weight /= float32(math.Sqrt(squares))
	}
	return vector.cut(most)
}
