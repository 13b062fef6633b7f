package mixture

import (
	"math/rand/v2"

	"referent/internal/learn/topics"
)

// topical is LDA in which the documents of a cluster share one mixture: equation 2.6.
type topical struct {
	*channel
	sampler        *topics.Sampler
	before, counts []int32
}

// newTopical puts topics in place of the channel's tokens.
func newTopical(ch *channel, vocabulary int, settings Settings, random *rand.Rand) *topical {
	sampler := topics.NewSampler(ch.symbols, vocabulary,
		topics.Settings{Topics: settings.Topics, MixturePrior: ch.prior, WordPrior: settings.WordPrior, Seed: random.Uint64()})
	ch.symbols = sampler.Topics
	return &topical{channel: ch, sampler: sampler, before: make([]int32, settings.Topics)}
}

func (t *topical) resample(document int, cluster int32) {
	for topic := range t.before {
		t.before[topic] = t.Count(int32(topic), cluster)
	}
	t.counts = append(t.counts[:0], t.before...)
	t.sampler.Resample(document, t.counts)
	for topic, count := range t.counts {
		if count != t.before[topic] {
			t.Add(int32(topic), cluster, count-t.before[topic])
		}
	}
}
