// Package topics is latent Dirichlet allocation (Blei, Ng and Jordan, 2003) by
// collapsed Gibbs sampling. Equal input gives equal results.
package topics

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Settings must be positive, but for Seed.
type Settings struct {
	Topics int
	// MixturePrior is the Dirichlet prior of each topic in a document, and
	// WordPrior that of each word in a topic.
	MixturePrior, WordPrior float64
	// Sweeps is how often each word's topic is drawn.
	Sweeps int
	Seed   uint64
}

// Share is the part of a document's words that a topic has.
type Share struct {
	Topic int
	Part  float64
}

// Mixture has the topics that occur in a document, the greatest first.
type Mixture []Share

// Cosine is 0 for mixtures with no topic in common, and 1 for equal ones.
func (m Mixture) Cosine(other Mixture) float64 {
	dot := func(a, b Mixture) (sum float64) {
		for _, x := range a {
			for _, y := range b {
				if x.Topic == y.Topic {
					sum += x.Part * y.Part
				}
			}
		}
		return sum
	}
	if len(m) == 0 || len(other) == 0 {
		return 0
	}
	return dot(m, other) / math.Sqrt(dot(m, m)*dot(other, other))
}

// Fit finds the topics of documents, each given as its words, and returns the mixture of each.
func Fit(ctx context.Context, documents [][]string, settings Settings) ([]Mixture, error) {
	vocabulary, mixtures := Vocabulary{}, make([]Mixture, len(documents))
	numbered := make([][]int32, len(documents))
	for d, words := range documents {
		numbered[d] = vocabulary.Number(words)
	}
	sampler := NewSampler(numbered, len(vocabulary), settings)
	counts := make([]int32, settings.Topics)
	for range settings.Sweeps {
		for d := range documents {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			sampler.Resample(d, count(counts, sampler.Topics[d]))
		}
	}
	for d := range documents {
		mixtures[d] = mixtureOf(count(counts, sampler.Topics[d]), len(numbered[d]))
	}
	return mixtures, nil
}

func count(counts, topics []int32) []int32 {
	clear(counts)
	for _, topic := range topics {
		counts[topic]++
	}
	return counts
}

func mixtureOf(counts []int32, total int) Mixture {
	var mixture Mixture
	for topic, n := range counts {
		if n > 0 {
			mixture = append(mixture, Share{topic, float64(n) / float64(total)})
		}
	}
	slices.SortStableFunc(mixture, func(a, b Share) int { return cmp.Compare(b.Part, a.Part) })
	return mixture
}

// Vocabulary numbers words from 0, in the order in which it meets them.
type Vocabulary map[string]int32

// Number returns the number of each word, and adds those that are new.
func (v Vocabulary) Number(words []string) []int32 {
	numbers := make([]int32, len(words))
	for i, word := range words {
		number, known := v[word]
		if !known {
			number = int32(len(v))
			v[word] = number
		}
		numbers[i] = number
	}
	return numbers
}
