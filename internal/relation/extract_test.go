package relation_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/nlp"
	"referent/internal/relation"
	"referent/internal/resolver"
)

const story = "[Nora Vale|a PER] works for [Harbour Bank|b ORG]. [It|b] is based in [Leeds|c GPE]. [She|a] is married to [Tom Reed|d PER]. " +
	"The rain had stopped by then. [Tom|d] thanked [Ida Moss|e PER]. [She|a] is a director of [the bank|b]."

func TestBuiltinModelFindsEachRelationOnceWithItsStatements(t *testing.T) {
	same(t, extracted(t, must(relation.Builtin()), example(t, story)),
		"a ORG-AFF/Employment b ×2", "a PER-SOC/Family d ×1", "b GEN-AFF/Org-Location c ×1")
}

func TestAPronounHasTheTypeOfItsChain(t *testing.T) {
	const text = "I like [Ashby|a %s]. [It|a] is located in [Yorkshire|b GPE]."
	same(t, extracted(t, must(relation.Builtin()), example(t, fmt.Sprintf(text, "organization"))), "a GEN-AFF/Org-Location b ×1")
	same(t, extracted(t, must(relation.Builtin()), example(t, fmt.Sprintf(text, "event"))))
}

func TestOnlySentencesWithTwoMentionsAreParsed(t *testing.T) {
	e := example(t, story)
	var parsed []string
	trees := e.Trees
	e.Trees = func(sentence int) *nlp.Tree {
		parsed = append(parsed, fmt.Sprint(sentence))
		return trees(sentence)
	}
	extracted(t, must(relation.Builtin()), e)
	same(t, parsed, "0", "1", "2", "4", "5")
}

func TestAnyLayerGivesSuggestionsThatItTakesAndSoundScores(t *testing.T) {
	model, parser := must(relation.Builtin()), must(resolver.Open("ace"))
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		e := relation.Example{Document: doc, Layer: annotationtest.Layer(t, doc), Trees: must(parser.Trees(t.Context(), doc))}
		for _, row := range must(model.Evaluate(t.Context(), []relation.Example{e})) {
			for _, tally := range []relation.Tally{row.Chains, row.NoChains, row.Baseline} {
				if tally.Right > min(tally.Key, tally.Found) || tally.Key != row.Chains.Key {
					t.Fatalf("%+v", row)
				}
			}
		}
		contents := e.Layer.Contents()
		contents.Relations = nil
		found := must(model.Extract(t.Context(), e))
		if change := must(must(annotation.NewLayer(len(doc.Text), contents)).SuggestRelations(found, nil)); len(change.Relations) != len(found) {
			t.Fatalf("the layer took %d of %+v", len(change.Relations), found)
		}
	})
}

func BenchmarkExtract(b *testing.B) {
	model, parser, e := must(relation.Builtin()), must(resolver.Open("ace")), example(b, strings.Repeat(story+" ", 200))
	run := func(b *testing.B, trees func() nlp.Trees) {
		for b.Loop() {
			e.Trees = trees()
			must(model.Extract(b.Context(), e))
		}
		b.ReportMetric(float64(b.N*len(e.Document.Tokens))/b.Elapsed().Seconds(), "tokens/s")
	}
	b.Run("with parsing", func(b *testing.B) { run(b, func() nlp.Trees { return must(parser.Trees(b.Context(), e.Document)) }) })
	b.Run("parsed", func(b *testing.B) { run(b, func() nlp.Trees { return e.Trees }) })
}
