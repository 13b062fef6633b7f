package mixture

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var models = map[string]Model{"baseline": Baseline, "topical": Topical, "self-stopping": SelfStopping}

// urns draws from Pólya urns by name, which gives the joint probability of any
// state straight from the models' definitions.
type urns map[string]float64

func (u urns) draw(urn string, ball any, prior, allPriors float64) float64 {
	key := fmt.Sprint(urn, "/", ball)
	p := (u[key] + prior) / (u[urn] + allPriors)
	u[key]++
	u[urn]++
	return p
}

// joint takes one bit of hidden for each token: its topic, or whether it is global.
func joint(class Evidence, s Settings, clusters []int, hidden int) float64 {
	all := slices.Concat(class.Documents...)
	counts := map[string]float64{}
	for _, token := range all {
		counts[token]++
	}
	p, u, vocabulary := 1.0, urns{}, float64(len(counts))
	for d, tokens := range class.Documents {
		own := fmt.Sprint("cluster", clusters[d])
		for _, token := range tokens {
			bit := hidden & 1
			hidden >>= 1
			if s.Model == SelfStopping {
				p *= u.draw(fmt.Sprint("document", d), bit, s.SharePrior, 2*s.SharePrior)
			}
			switch {
			case s.Model == Topical:
				p *= u.draw(own, bit, class.Prior, 2*class.Prior) * u.draw(fmt.Sprint("topic", bit), token, s.WordPrior, vocabulary*s.WordPrior)
			case s.Model == SelfStopping && bit == 1:
				p *= u.draw("global", token, counts[token], float64(len(all)))
			default:
				p *= u.draw(own, token, class.Prior, vocabulary*class.Prior)
			}
		}
	}
	return p
}

// posterior enumerates the partitions of three documents, and under each all hidden variables.
func posterior(evidence []Evidence, s Settings) map[[3]int]float64 {
	exact, total := map[[3]int]float64{}, 0.0
	for _, clusters := range [][3]int{{0, 0, 0}, {0, 0, 2}, {0, 1, 0}, {0, 1, 1}, {0, 1, 2}} {
		p, sizes := 1.0, map[int]float64{}
		for _, cluster := range clusters {
			if sizes[cluster] == 0 {
				p *= s.Concentration
			} else {
				p *= sizes[cluster]
			}
			sizes[cluster]++
		}
		for _, class := range evidence {
			sum := 0.0
			for hidden := range 1 << len(slices.Concat(class.Documents...)) {
				sum += joint(class, s, clusters[:], hidden)
			}
			p *= sum
		}
		exact[clusters] = p
		total += p
	}
	for clusters := range exact {
		exact[clusters] /= total
	}
	return exact
}

func TestSamplersMatchEnumeration(t *testing.T) {
	const sweeps, tolerance = 150_000, 0.008
	evidence := []Evidence{
		{[][]string{{"sax", "sax", "the"}, {"sax", "the"}, {"goal", "goal", "the"}}, 0.2},
		{[][]string{{"club"}, {"team", "team"}, {"team"}}, 0.3},
	}
	for name, model := range models {
		for classes := 1; classes <= 2; classes++ {
			settings := Settings{Model: model, Concentration: 0.7, Topics: 2, WordPrior: 0.15, SharePrior: 0.8}
			c, visits := newChain(evidence[:classes], settings), map[[3]int]float64{}
			for range sweeps {
				c.sweep()
				visits[[3]int(c.firsts())]++
			}
			for clusters, want := range posterior(evidence[:classes], settings) {
				if got := visits[clusters] / sweeps; math.Abs(got-want) > tolerance {
					t.Errorf("%s with %d classes: %v has chance %.3f, want %.3f", name, classes, clusters, got, want)
				}
			}
		}
	}
}

// themed returns documents with a third of their words from one list, and the rest from that of their theme.
func themed(documents, themes int) []Evidence {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([][]string, documents)
	for d := range texts {
		for range 20 {
			texts[d] = append(texts[d], fmt.Sprint("the", random.IntN(3)), fmt.Sprint(d%themes, "-", random.IntN(8)), fmt.Sprint(d%themes, "-", random.IntN(8)))
		}
	}
	return []Evidence{{texts, 0.2}, {make([][]string, documents), 0.9}}
}

func TestEveryModelFindsPlainClusters(t *testing.T) {
	for name, model := range models {
		settings := Settings{Model: model, Concentration: 0.005, Sweeps: 100, Seed: 1, Topics: 20, WordPrior: 0.01, SharePrior: 10}
		got, err := Cluster(t.Context(), themed(9, 3), settings)
		if want := []int{0, 1, 2, 0, 1, 2, 0, 1, 2}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Cluster(ctx, themed(2, 1), Settings{Concentration: 1, Sweeps: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
