package mixture

import (
	"math/rand/v2"
	"slices"
)

// stopping decides for each token whether it is its cluster's or global.
type stopping struct {
	*channel
	random     *rand.Rand
	sharePrior float64
	tokens     [][]int32
	// weights has for each token its prior in the global topic, which is its
	// count in all documents, and its present count there. total is their sum.
	weights []float64
	total   float64
}

// newStopping starts with every token in its cluster.
func newStopping(ch *channel, vocabulary int, settings Settings, random *rand.Rand) *stopping {
	s := &stopping{channel: ch, random: random, sharePrior: settings.SharePrior, weights: make([]float64, vocabulary)}
	for _, tokens := range ch.symbols {
		s.tokens = append(s.tokens, slices.Clone(tokens))
		for _, token := range tokens {
			s.weights[token]++
			s.total++
		}
	}
	return s
}

func (s *stopping) resample(document int, cluster int32) {
	symbols, globals := s.symbols[document], 0.0
	for _, symbol := range symbols {
		if symbol == global {
			globals++
		}
	}
	count := func(token, symbol, n int32) {
		if symbol != global {
			s.Add(token, cluster, n)
			return
		}
		s.weights[token] += float64(n)
		s.total += float64(n)
		globals += float64(n)
	}
	others, allPriors := float64(len(symbols)-1), s.prior*float64(len(s.weights))
	for i, token := range s.tokens[document] {
		count(token, symbols[i], -1)
		asGlobal := (globals + s.sharePrior) * s.weights[token] / s.total
		asOwn := (others - globals + s.sharePrior) * (float64(s.Count(token, cluster)) + s.prior) / (float64(s.Sizes[cluster]) + allPriors)
		if symbols[i] = token; s.random.Float64()*(asGlobal+asOwn) < asGlobal {
			symbols[i] = global
		}
		count(token, symbols[i], 1)
	}
}
