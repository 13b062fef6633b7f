package score_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"referent/internal/score"
)

// clustered makes a document in which entityOf places each mention. A mention
// is the last few words of a group of three.
func clustered(b *testing.B, name string, mentions, words int, entityOf func(mention int) int) []score.Document {
	chains := make([]chain, mentions)
	for m := range mentions {
		entity := entityOf(m)
		chains[entity] = append(chains[entity], span(6*m+6-2*words, 6*m+5))
	}
	chains = slices.DeleteFunc(chains, func(c chain) bool { return c == nil })
	return withChains(b, text(name, strings.Repeat("a b c ", mentions)), chains...)
}

func BenchmarkCorpus(b *testing.B) {
	const documents, mentions = 30, 280
	random := rand.New(rand.NewPCG(1, 1))
	anyOf90 := func(int) int { return random.IntN(90) }
	var key, response []score.Document
	for d := range documents {
		key = append(key, clustered(b, fmt.Sprint(d), mentions, 3, anyOf90)...)
		response = append(response, clustered(b, fmt.Sprint(d), mentions, 3, anyOf90)...)
	}
	for b.Loop() {
		compare(b, key, response, score.Options{})
	}
}

// Unrelated clusterings are the hard case for CEAF: nearly all entities form one
// connected group, and no pairing stands out.
func BenchmarkOneClustering(b *testing.B) {
	const mentions = 55_000
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []struct {
		name string
		draw func(size int) func(int) int
	}{
		{"equal", func(size int) func(int) int {
			order := random.Perm(mentions)
			return func(m int) int { return order[m] / size }
		}},
		{"varied", func(size int) func(int) int { return func(int) int { return random.IntN(mentions / size) } }},
	} {
		for _, size := range []int{2, 3, 5, 10, 30, 200} {
			b.Run(fmt.Sprintf("%s/size=%d", shape.name, size), func(b *testing.B) {
				key, response := clustered(b, "d", mentions, 3, shape.draw(size)), clustered(b, "d", mentions, 3, shape.draw(size))
				for b.Loop() {
					compare(b, key, response, score.Options{})
				}
			})
		}
	}
}

func BenchmarkInexactMatching(b *testing.B) {
	const mentions = 55_000
	inFives := func(m int) int { return m / 5 }
	key, response := clustered(b, "d", mentions, 3, inFives), clustered(b, "d", mentions, 2, inFives)
	for _, match := range []score.Match{score.Partial, score.Head} {
		b.Run(string(match), func(b *testing.B) {
			for b.Loop() {
				compare(b, key, response, score.Options{Match: match})
			}
		})
	}
}

// An agreement page counts 200 documents for each of three pairs of annotators.
func BenchmarkLayersOfOneDocument(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	anyOf90 := func(int) int { return random.IntN(90) }
	key, response := clustered(b, "d", 280, 3, anyOf90)[0], clustered(b, "d", 280, 3, anyOf90)[0]
	response.Document = key.Document
	for b.Loop() {
		for range 600 {
			if _, err := score.Count(key, response, score.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
