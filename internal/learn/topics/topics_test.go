package topics

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// themed returns documents whose words come from one of several lists, in turn.
func themed(documents, length, themes, wordsEach int) [][]string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([][]string, documents)
	for d := range texts {
		for range length {
			texts[d] = append(texts[d], fmt.Sprint(d%themes, "-", random.IntN(wordsEach)))
		}
	}
	return texts
}

func TestFindsThemes(t *testing.T) {
	settings := Settings{Topics: 3, MixturePrior: 0.1, WordPrior: 0.05, Sweeps: 60, Seed: 1}
	documents := append(themed(30, 30, 3, 15), nil)
	mixtures, err := Fit(t.Context(), documents, settings)
	if err != nil {
		t.Fatal(err)
	}
	for d, mixture := range mixtures[:30] {
		for theme := range 3 {
			if alike := mixture.Cosine(mixtures[theme]); (alike > 0.9) != (d%3 == theme) {
				t.Errorf("documents %d and %d have cosine %.2f", d, theme, alike)
			}
		}
	}
	if mixtures[30] != nil {
		t.Error("a document with no word has topics")
	}
	if again, _ := Fit(t.Context(), documents, settings); !reflect.DeepEqual(again, mixtures) {
		t.Error("the same seed gave other topics")
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, themed(2, 2, 1, 2), Settings{2, 1, 1, 1, 0}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSamplerMatchesEnumeration(t *testing.T) {
	documents := [][]int32{{0, 0, 1}, {1, 2}}
	settings := Settings{Topics: 2, MixturePrior: 0.4, WordPrior: 0.3}
	// The joint probability of words and topics, by drawing them in turn from Pólya urns.
	var exact [32]float64
	total := 0.0
	for state := range exact {
		var uses [2][3]float64
		p, bit := 1.0, 0
		for _, words := range documents {
			var counts [2]float64
			for i, word := range words {
				topic := state >> bit & 1
				p *= (counts[topic] + 0.4) / (float64(i) + 2*0.4)
				p *= (uses[topic][word] + 0.3) / (uses[topic][0] + uses[topic][1] + uses[topic][2] + 3*0.3)
				counts[topic]++
				uses[topic][word]++
				bit++
			}
		}
		exact[state] = p
		total += p
	}
	const sweeps = 200_000
	var visits [32]float64
	sampler, counts := NewSampler(documents, 3, settings), make([]int32, 2)
	for range sweeps {
		state, bit := 0, 0
		for d := range documents {
			sampler.Resample(d, count(counts, sampler.Topics[d]))
			for _, topic := range sampler.Topics[d] {
				state |= int(topic) << bit
				bit++
			}
		}
		visits[state]++
	}
	distance := 0.0
	for state := range exact {
		distance += math.Abs(visits[state]/sweeps-exact[state]/total) / 2
	}
	if distance > 0.015 {
		t.Errorf("the total variation distance is %.3f", distance)
	}
}

func BenchmarkFit(b *testing.B) {
	documents := themed(1000, 200, 50, 300)
	for b.Loop() {
		if _, err := Fit(b.Context(), documents, Settings{Topics: 200, MixturePrior: 0.1, WordPrior: 0.01, Sweeps: 50}); err != nil {
			b.Fatal(err)
		}
	}
}
