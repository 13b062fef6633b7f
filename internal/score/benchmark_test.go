//go:build unix

package score_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/score"
	"referent/internal/testenv"
)

// clustered makes a document in which entityOf places each mention. A mention
// is the last few words of a group of three. Types and levels are ACE's, so that
// NIST's values are computed too.
func clustered(b *testing.B, name string, mentions, words int, entityOf func(mention int) int) []score.Document {
	chains := make([]chain, mentions)
	for m := range mentions {
		entity := entityOf(m)
		chains[entity] = append(chains[entity], span(6*m+6-2*words, 6*m+5))
	}
	chains = slices.DeleteFunc(chains, func(c chain) bool { return c == nil })
	contents := contentsOf(chains...)
	for i := range contents.Entities {
		contents.Entities[i].Type = []string{"PER", "PER", "ORG", "GPE"}[i%4]
	}
	for i, m := range contents.Mentions {
		contents.Mentions[i].Level = []annotation.Level{annotation.Name, annotation.Nominal, annotation.Pronoun}[m.Span[0].End/6%3]
	}
	return withContents(b, text(name, strings.Repeat("a b c ", mentions)), contents)
}

func timeComparing(b *testing.B, key, response []score.Document, options score.Options) {
	timeWork(b, func() { compare(b, key, response, options) })
}

// timeWork reports processor time too, which a busy machine affects less.
func timeWork(b *testing.B, work func()) {
	start := processorTime(b)
	for b.Loop() {
		work()
	}
	b.ReportMetric((processorTime(b)-start).Seconds()/float64(b.N), "cpu-s/op")
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// The response is the same 30 documents in OntoNotes' scheme.
func BenchmarkGUM(b *testing.B) {
	key := read(b, catalog.Options{}, testenv.Shared(b, "data", "gum", "dev", "dep"))
	response := read(b, catalog.Options{}, testenv.Shared(b, "data", "gum", "dev", "ontogum"))
	for _, match := range []score.Match{score.Exact, score.Head} {
		b.Run(string(match), func(b *testing.B) { timeComparing(b, key, response, score.Options{Match: match, AllMeasures: true}) })
	}
	b.Run("itself", func(b *testing.B) {
		timeComparing(b, key, read(b, catalog.Options{}, testenv.Shared(b, "data", "gum", "dev", "dep")), allMeasures)
	})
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
	timeComparing(b, key, response, allMeasures)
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
		for _, size := range []int{2, 3, 5, 7, 10, 30, 200} {
			b.Run(fmt.Sprintf("%s/size=%d", shape.name, size), func(b *testing.B) {
				key, response := clustered(b, "d", mentions, 3, shape.draw(size)), clustered(b, "d", mentions, 3, shape.draw(size))
				timeComparing(b, key, response, allMeasures)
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
			timeComparing(b, key, response, score.Options{Match: match, AllMeasures: true})
		})
	}
}

// An agreement page counts 200 documents for each of three pairs of annotators.
func BenchmarkLayersOfOneDocument(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	anyOf90 := func(int) int { return random.IntN(90) }
	key, response := clustered(b, "d", 280, 3, anyOf90)[0], clustered(b, "d", 280, 3, anyOf90)[0]
	response.Document = key.Document
	timeWork(b, func() {
		for range 600 {
			if _, err := score.Count(key, response, score.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
