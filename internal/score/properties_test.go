package score_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/score"
)

func drawSides(t *rapid.T) (key, response []score.Document) {
	doc := annotationtest.Document(t)
	return []score.Document{{Document: doc, Layer: annotationtest.Layer(t, doc)}},
		[]score.Document{{Document: doc, Layer: annotationtest.Layer(t, doc)}}
}

func drawOptions(t *rapid.T) score.Options {
	options := score.Options{
		Match:          rapid.SampledFrom([]score.Match{score.Exact, score.Partial, score.Head, score.Min, score.Craft}).Draw(t, "match"),
		Zeros:          rapid.SampledFrom([]score.Zeros{score.ZerosByPosition, score.ZerosByDependency}).Draw(t, "zeros"),
		DropSingletons: rapid.Bool().Draw(t, "drop singletons"),
		AllMeasures:    true,
	}
	options.SplitAntecedents = !options.DropSingletons && rapid.Bool().Draw(t, "split antecedents")
	return options
}

func TestAKeyScoresPerfectlyAgainstItself(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, _ := drawSides(t)
		options := drawOptions(t)
		options.DropSingletons, options.SplitAntecedents = false, false
		want := metric(1, 1)
		if len(key[0].Layer.Entities()) == 0 {
			want = metric(0, 0)
		}
		got := compare(t, key, key, options)
		for _, m := range []*score.Metric{
			&got.Mentions, &got.BCubed, &got.CEAFe, &got.LEA, got.CEAFm, got.Purity, got.Entropy,
			got.MUCSingletons, got.PairwiseSingletons, got.MentionOverlap,
		} {
			assertFigures(t, want, *m)
		}
		assertFigures(t, []float64{want.F1, want.F1}, []float64{*got.NMI, *got.ACEUniform})
		for _, f := range got.Figures() {
			if f.Prominence == score.Special && f.Metric != nil {
				assertFigures(t, metric(1, 1), *f.Metric)
			}
		}
		// MUC has links to count just when something is left without singletons.
		options.DropSingletons = true
		assertFigures(t, compare(t, key, key, options).Mentions, got.MUC)
	})
}

func TestFiguresStayInRange(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, response := drawSides(t)
		for _, f := range compare(t, key, response, drawOptions(t)).Figures() {
			values, lowest, highest := []float64{f.Value}, 0.0, 1+1e-9
			switch {
			case f.Metric != nil:
				values = append(values, f.Metric.Precision, f.Metric.Recall)
			case f.InBits:
				highest = math.MaxFloat64
			case strings.HasPrefix(f.Key, "ace_"):
				lowest = -math.MaxFloat64
			}
			if !(slices.Min(values) >= lowest && slices.Max(values) <= highest) {
				t.Fatalf("%s is %v", f.Key, values)
			}
		}
	})
}

func TestSwappingSidesSwapsPrecisionAndRecall(t *testing.T) {
	// These give the key a part of its own.
	lopsided := []string{"blanc", "zeros", "bridging_entity", "ace_uniform", "ace_level", "ace_mention", "split_antecedents", "deixis"}
	annotationtest.Check(t, func(t *rapid.T) {
		key, response := drawSides(t)
		options := score.Options{DropSingletons: rapid.Bool().Draw(t, "drop singletons"), AllMeasures: true}
		symmetric := func(r *score.Result) []score.Figure {
			return slices.DeleteFunc(r.Figures(), func(f score.Figure) bool { return slices.Contains(lopsided, f.Key) })
		}
		swapped := symmetric(compare(t, response, key, options))
		for _, f := range swapped {
			if m := f.Metric; m != nil {
				m.Precision, m.Recall = m.Recall, m.Precision
			}
		}
		assertFigures(t, symmetric(compare(t, key, response, options)), swapped)
	})
}

func TestDocumentsAddUpToTheCorpus(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		var key, response []score.Document
		var sum score.Counts
		options := drawOptions(t)
		for d := range 3 {
			k, r := drawSides(t)
			k[0].Document.Name = fmt.Sprint(d)
			key, response = append(key, k...), append(response, r...)
			counts, err := score.Count(k[0], r[0], options)
			if err != nil {
				t.Fatal(err)
			}
			sum.Add(counts)
		}
		assertFigures(t, compare(t, key, response, options), sum.Result())
	})
}

// drawEntities divides some of ten letters into entities, in the notation of letters.
func drawEntities(t *rapid.T, label string) (written string, entityOf []int) {
	entityOf = rapid.SliceOfN(rapid.IntRange(-1, 3), 10, 10).Draw(t, label)
	entities := make([]string, 4)
	for letter, entity := range entityOf {
		if entity >= 0 {
			entities[entity] += string(rune('a' + letter))
		}
	}
	return strings.Join(entities, " "), entityOf
}

func TestBLANCsHalvesAreThoseOfListingEveryPair(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, inKey := drawEntities(t, "key")
		response, inResponse := drawEntities(t, "response")
		got := compare(t, letters(t, "d", key), letters(t, "d", response), allMeasures)
		for linked, half := range map[bool]*score.Metric{true: got.Pairwise, false: got.NonLinks} {
			var both, keys, responses float64
			for a := range inKey {
				for b := range a {
					has := func(entityOf []int) float64 {
						if min(entityOf[a], entityOf[b]) >= 0 && (entityOf[a] == entityOf[b]) == linked {
							return 1
						}
						return 0
					}
					both, keys, responses = both+has(inKey)*has(inResponse), keys+has(inKey), responses+has(inResponse)
				}
			}
			assertFigures(t, metric(both/max(responses, 1), both/max(keys, 1)), *half)
		}
	})
}

func renamed(t *rapid.T, side []score.Document) []score.Document {
	var contents annotation.Contents
	for _, entity := range rapid.Permutation(side[0].Layer.Entities()).Draw(t, "entities") {
		id := annotation.EntityID(fmt.Sprint("x", len(contents.Entities)))
		contents.Entities = append(contents.Entities, annotation.Entity{ID: id})
		for _, m := range side[0].Layer.Members(entity.ID) {
			contents.Mentions = append(contents.Mentions, annotation.Mention{
				ID: annotation.MentionID(fmt.Sprint("y", len(contents.Mentions))), Span: m.Span, Head: m.Head, Entity: id,
			})
		}
	}
	return withContents(t, side[0].Document, contents)
}

func TestIdsPlayNoPart(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, response := drawSides(t)
		options := drawOptions(t)
		options.AllMeasures, options.SplitAntecedents = false, false // The copies have no readings.
		assertFigures(t, compare(t, key, response, options), compare(t, renamed(t, key), renamed(t, response), options))
	})
}

func TestPartialMatchingFindsAtLeastWhatExactDoes(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, response := drawSides(t)
		exact := compare(t, key, response, score.Options{}).Mentions
		partial := compare(t, key, response, score.Options{Match: score.Partial}).Mentions
		if !slices.IsSorted([]float64{0, exact.F1, partial.F1, 1}) {
			t.Fatalf("exact %v, partial %v", exact, partial)
		}
	})
}
