package main

import (
	"cmp"
	"maps"
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/resolver"
)

// guessTags gives each word the commonest tag of the treebank's words whose vectors are nearest to its own,
// itself left out. A tagger that has read only an encyclopedia otherwise takes 昨天, "yesterday", for a name.
func guessTags(examples []resolver.Example, words []string, vectors *lexicon.Vectors) map[string]string {
	const neighbours = 8
	counts := map[string]map[string]float32{}
	for _, word := range words {
		counts[word] = map[string]float32{}
	}
	for _, e := range examples {
		for i, token := range e.Document.Tokens {
			if tags := counts[e.Document.Word(i)]; tags != nil {
				tags[token.XPOS]++
			}
		}
	}
	type tagged struct {
		word, tag string
		vector    []float32
		closeness float32
	}
	var known []tagged
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if len(counts[word]) > 0 {
			known = append(known, tagged{word: word, tag: commonest(counts[word]), vector: vectors.Of(word)})
		}
	}
	guesses := map[string]string{}
	for _, word := range words {
		vector, nearest := vectors.Of(word), make([]tagged, neighbours)
		for _, other := range known {
			if other.closeness = learn.Dot(vector, other.vector); other.word != word && other.closeness > nearest[0].closeness {
				nearest[0] = other
				slices.SortStableFunc(nearest, func(a, b tagged) int { return cmp.Compare(a.closeness, b.closeness) })
			}
		}
		votes := map[string]float32{}
		for _, other := range nearest {
			votes[other.tag] += other.closeness * other.closeness
		}
		guesses[word] = commonest(votes)
	}
	return guesses
}

func commonest(counts map[string]float32) string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
}
