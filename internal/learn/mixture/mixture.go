// Package mixture clusters documents with the generative models of section 2.4
// of the ELERFED report: mixtures under a Dirichlet process, by collapsed Gibbs
// sampling. It needs no labels and no number of clusters. Equal input gives
// equal clusters.
package mixture

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Model says how a cluster gives rise to the tokens of its documents.
type Model int

const (
	// Baseline gives each cluster one distribution over tokens.
	Baseline Model = iota
	// Topical is the report's LDA-coref. Each cluster has a distribution over
	// topics that all clusters share.
	Topical
	// SelfStopping takes each token either from its cluster's distribution or
	// from a global one, which soaks up the common words.
	SelfStopping
)

// Evidence is one class of tokens, such as words or links. Given the clusters,
// the classes are independent.
type Evidence struct {
	// Documents has the tokens of each document.
	Documents [][]string
	// Prior is the Dirichlet prior of each token, or each topic, in a cluster.
	Prior float64
}

// Settings must be positive where the model uses them, but for Seed.
type Settings struct {
	Model Model
	// Concentration is the weight of a new cluster, beside 1 for each member of an old one.
	Concentration float64
	Sweeps        int
	Seed          uint64
	// Topics and WordPrior are for Topical. The prior is that of each token in a topic.
	Topics    int
	WordPrior float64
	// SharePrior is for SelfStopping: the symmetric Beta prior of the share of a
	// document's tokens that are global.
	SharePrior float64
}

// Cluster returns for each document the first document of its cluster, as of
// the last sweep. There must be evidence, all of it about the same documents.
func Cluster(ctx context.Context, evidence []Evidence, settings Settings) ([]int, error) {
	c := newChain(evidence, settings)
	for range settings.Sweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.sweep()
	}
	return c.firsts(), nil
}

// chain is the state of the sampler. There are as many numbers for clusters as
// documents, and those of size 0 are free.
type chain struct {
	concentration float64
	random        *rand.Rand
	clusterOf     []int32
	sizes         []int
	channels      []*channel
	chances       []float64
}

// newChain starts each document in a cluster of its own.
func newChain(evidence []Evidence, settings Settings) *chain {
	documents := len(evidence[0].Documents)
	c := &chain{
		concentration: settings.Concentration, random: rand.New(rand.NewPCG(settings.Seed, 2)),
		clusterOf: make([]int32, documents), sizes: slices.Repeat([]int{1}, documents), chances: make([]float64, documents),
	}
	for d := range c.clusterOf {
		c.clusterOf[d] = int32(d)
	}
	for _, class := range evidence {
		c.channels = append(c.channels, newChannel(class, settings, c.random))
	}
	return c
}

// sweep draws the hidden variables of all tokens, and then every document's cluster.
func (c *chain) sweep() {
	for _, ch := range c.channels {
		if ch.hidden == nil {
			continue
		}
		for d, cluster := range c.clusterOf {
			ch.hidden.resample(d, cluster)
		}
	}
	for d := range c.clusterOf {
		c.reseat(d)
	}
}

// reseat is equation 2.5: the Chinese restaurant process times the chance of the document.
func (c *chain) reseat(document int) {
	old := c.clusterOf[document]
	c.sizes[old]--
	for cluster, size := range c.sizes {
		c.chances[cluster] = math.Log(float64(size))
	}
	c.chances[slices.Index(c.sizes, 0)] = math.Log(c.concentration)
	for _, ch := range c.channels {
		ch.lift(document, old)
		ch.addLogLikelihoods(c.chances)
	}
	chosen := c.draw(c.chances)
	for _, ch := range c.channels {
		ch.drop(chosen)
	}
	c.clusterOf[document] = chosen
	c.sizes[chosen]++
}

// draw picks by the logarithms of weights, and overwrites them.
func (c *chain) draw(logs []float64) int32 {
	highest, sum := slices.Max(logs), 0.0
	for i, value := range logs {
		sum += math.Exp(value - highest)
		logs[i] = sum
	}
	point := c.random.Float64() * sum
	return int32(slices.IndexFunc(logs, func(reached float64) bool { return reached > point }))
}

func (c *chain) firsts() []int {
	firsts := make([]int, len(c.clusterOf))
	for d, cluster := range c.clusterOf {
		firsts[d] = slices.Index(c.clusterOf, cluster)
	}
	return firsts
}
