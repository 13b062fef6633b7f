package topics

import "math/rand/v2"

// Sampler is the Markov chain behind Fit, for models in which several
// documents share one mixture.
type Sampler struct {
	// Topics has the present topic of each word of each document.
	Topics    [][]int32
	documents [][]int32
	urn       *urn
}

// NewSampler gives each word a topic at random. Words are numbered from 0 up to vocabulary.
func NewSampler(documents [][]int32, vocabulary int, settings Settings) *Sampler {
	random := rand.New(rand.NewPCG(settings.Seed, 0))
	u := &urn{Settings: settings, Tally: NewTally(vocabulary, settings.Topics), random: random, weights: make([]float64, settings.Topics)}
	s := &Sampler{Topics: make([][]int32, len(documents)), documents: documents, urn: u}
	for d, words := range documents {
		s.Topics[d] = make([]int32, len(words))
		for i, word := range words {
			s.Topics[d][i] = random.Int32N(int32(settings.Topics))
			u.Add(word, s.Topics[d][i], 1)
		}
	}
	return s
}

// Resample draws the topic of each word of a document again. counts has, for
// each topic, its words in this document and in those that share its mixture,
// and is kept up to date.
func (s *Sampler) Resample(document int, counts []int32) {
	if len(s.documents[document]) == 0 {
		return
	}
	s.urn.fill(counts)
	topics := s.Topics[document]
	for i, word := range s.documents[document] {
		s.urn.Add(word, topics[i], -1)
		s.urn.shift(topics[i], -1)
		topics[i] = s.urn.draw(word)
		s.urn.Add(word, topics[i], 1)
		s.urn.shift(topics[i], 1)
	}
}

// urn draws topics for one mixture. A topic's chance is its weight times the
// word's count in it plus WordPrior. As in Yao, Mimno and McCallum (2009), the
// prior's small part is kept as a running sum, so that most draws visit only
// the topics that the word is in.
type urn struct {
	Settings
	Tally
	random  *rand.Rand
	counts  []int32
	weights []float64
	sum     float64
}

func (u *urn) fill(counts []int32) {
	u.counts, u.sum = counts, 0
	for topic := range u.weights {
		u.weights[topic] = u.weight(int32(topic))
		u.sum += u.weights[topic]
	}
}

func (u *urn) weight(topic int32) float64 {
	return (float64(u.counts[topic]) + u.MixturePrior) / (float64(u.Sizes[topic]) + u.WordPrior*float64(len(u.Uses)))
}

func (u *urn) shift(topic, n int32) {
	u.counts[topic] += n
	weight := u.weight(topic)
	u.sum += weight - u.weights[topic]
	u.weights[topic] = weight
}

func (u *urn) draw(word int32) int32 {
	uses, seen := u.Uses[word], 0.0
	for _, use := range uses {
		seen += float64(use.Count) * u.weights[use.Topic]
	}
	left := u.random.Float64() * (seen + u.WordPrior*u.sum)
	for _, use := range uses {
		if left -= float64(use.Count) * u.weights[use.Topic]; left < 0 {
			return use.Topic
		}
	}
	left /= u.WordPrior
	for topic, weight := range u.weights {
		if left -= weight; left < 0 {
			return int32(topic)
		}
	}
	return int32(u.Topics - 1) // Rounding left a little over.
}
