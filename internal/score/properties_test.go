package score_test

import (
	"fmt"
	"slices"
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
	return score.Options{
		Match:          rapid.SampledFrom([]score.Match{score.Exact, score.Partial, score.Head}).Draw(t, "match"),
		DropSingletons: rapid.Bool().Draw(t, "drop singletons"),
	}
}

func TestAKeyScoresPerfectlyAgainstItself(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, _ := drawSides(t)
		options := drawOptions(t)
		options.DropSingletons = false
		want := metric(1, 1)
		if len(key[0].Layer.Entities()) == 0 {
			want = metric(0, 0)
		}
		got := compare(t, key, key, options)
		assertFigures(t, []score.Metric{want, want, want}, []score.Metric{got.Mentions, got.BCubed, got.CEAFe})
		// MUC has links to count just when something is left without singletons.
		options.DropSingletons = true
		assertFigures(t, compare(t, key, key, options).Mentions, got.MUC)
	})
}

func TestSwappingSidesSwapsPrecisionAndRecall(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		key, response := drawSides(t)
		options := score.Options{DropSingletons: rapid.Bool().Draw(t, "drop singletons")}
		swapped := compare(t, response, key, options)
		for _, m := range []*score.Metric{&swapped.Mentions, &swapped.MUC, &swapped.BCubed, &swapped.CEAFe, &swapped.LEA} {
			m.Precision, m.Recall = m.Recall, m.Precision
		}
		assertFigures(t, compare(t, key, response, options), swapped)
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
