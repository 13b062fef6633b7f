package resolver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/resolver"
	"referent/internal/testenv"
)

func TestRawTextToChains(t *testing.T) {
	doc, layer := resolve(t, general(), &annotation.Document{Name: "raw", Text: annotation.Text(story)}, nil)
	got := chains(doc, layer)
	for _, want := range []string{
		"person: Maria Lopez | She | Lopez | her", "person: John Baker | He", "time: March", "place: Lisbon",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	var names []string
	for _, entity := range layer.Entities() {
		names = append(names, layer.Names(doc.Text, entity.ID)...)
		for i, m := range layer.Members(entity.ID) {
			linked := m.First().Kind == annotation.Same && len(m.First().Antecedents) == 1
			if m.Status != annotation.Suggested || m.Confidence <= 0 || m.Confidence > 1 || m.Level == "" || linked != (i > 0) {
				t.Errorf("got the mention %+v", *m)
			}
		}
	}
	for _, want := range []string{"Maria Lopez", "Bank of Norway", "John Baker"} {
		if !slices.Contains(names, want) {
			t.Errorf("%q is not among the names %q", want, names)
		}
	}
}

func TestRelativesStayApart(t *testing.T) {
	family := example("[John Baker|a] arrived late. [Baker|a] sat down. [Peter Baker|b] had already left.")
	got := chains(resolve(t, general(), family.Document, family.Layer))
	if diff := cmp.Diff([]string{"person: John Baker | Baker", "person: Peter Baker"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheInputsTagsAreNeitherUsedNorChanged(t *testing.T) {
	wantDoc, wantLayer := resolve(t, general(), document(story), nil)
	misleading := document(story)
	for i := range misleading.Tokens {
		token := &misleading.Tokens[i]
		token.UPOS, token.XPOS, token.Dependency = "VERB", "VB", "root"
	}
	before := slices.Clone(misleading.Tokens)
	doc, layer := resolve(t, general(), misleading, nil)
	if diff := cmp.Diff(wantLayer.Contents(), layer.Contents()) + cmp.Diff(wantDoc.Tokens, doc.Tokens); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(misleading.Tokens, before) {
		t.Error("the input changed")
	}
}

func TestGivenMentionsKeepTheirIDsAndLoseTheirChains(t *testing.T) {
	wrong := example("[Maria Lopez|x1] met [John Baker|x1] in Oslo, and [she|x2] thanked [him|x2].")
	doc, layer := resolve(t, general(), wrong.Document, wrong.Layer)
	if diff := cmp.Diff([]string{"person: Maria Lopez | she", "person: John Baker | him"}, chains(doc, layer)); diff != "" {
		t.Error(diff)
	}
	for _, given := range wrong.Layer.Mentions() {
		if m := layer.Mention(given.ID); m == nil || !slices.Equal(m.Span, given.Span) {
			t.Errorf("%s came back as %v", given.ID, m)
		}
	}
}

func TestAnyTextWithAnySpansResolves(t *testing.T) {
	model := general()
	words := rapid.SampledFrom([]string{"Ann", "she", "the", "bank", "of", "and", "said", "\"", ",", ".", "\n\n", "中文", "👍", "&amp;", "\u0301"})
	rapid.Check(t, func(rt *rapid.T) {
		doc := document(strings.Join(rapid.SliceOfN(words, 0, 30).Draw(rt, "words"), " "))
		for i := range doc.Tokens {
			if token := &doc.Tokens[i]; rapid.IntRange(0, 9).Draw(rt, "elided") == 9 {
				token.End, token.Elided = token.Start, true
			}
		}
		var contents annotation.Contents
		for i := range rapid.IntRange(0, 6).Draw(rt, "mentions") {
			edges := rapid.SliceOfN(rapid.IntRange(0, len(doc.Text)), 4, 4).Draw(rt, "edges")
			slices.Sort(edges)
			span := annotation.Span{{Start: edges[0], End: edges[1]}, {Start: edges[2], End: edges[3]}}[:1+i%2]
			contents.Mentions = append(contents.Mentions, annotation.Mention{ID: annotation.MentionID('a' + rune(i)), Span: span, Entity: "e"})
			contents.Entities = []annotation.Entity{{ID: "e"}}
		}
		for _, given := range []*annotation.Layer{nil, must(annotation.NewLayer(len(doc.Text), contents))} {
			tagged, layer, err := model.Resolve(t.Context(), doc, given)
			if err != nil || tagged.Check() != nil {
				rt.Fatal(err, tagged)
			}
			if given != nil && len(layer.Mentions()) != len(contents.Mentions) {
				rt.Fatalf("%d of %d mentions came back", len(layer.Mentions()), len(contents.Mentions))
			}
			for _, m := range layer.Mentions() {
				if !m.Span.Contains(m.Head) {
					rt.Fatalf("the head %v is outside %v", m.Head, m.Span)
				}
			}
		}
	})
}

func TestResolveStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := general().Resolve(ctx, document(story), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// A model's weights mean something only with the features that it was trained
// with. If this figure moves, every model that users have stored is affected.
func TestTheBuiltInModelsStillFitTheirFeatures(t *testing.T) {
	var examples []resolver.Example
	for i, item := range must(catalog.ReadAll(testenv.Shared(t, "data", "gum", "dev", "dep"))) {
		if i%4 == 0 {
			examples = append(examples, resolver.Example{Document: item.Document, Layer: item.Layer})
		}
	}
	for name, want := range map[string]float64{"general": 0.6145, "ace": 0.4410} {
		scores := must(resolver.Evaluate(t.Context(), must(resolver.Open(name)), examples, resolver.EvaluateOptions{}))
		if got := scores.Linked.CoNLL; math.Abs(got-want) > 0.002 {
			t.Errorf("%s has a CoNLL F1 of %.4f on these documents, and had %.4f", name, got, want)
		}
	}
}

func TestTheACEModelFindsOnlyItsOwnTypes(t *testing.T) {
	doc, layer := resolve(t, must(resolver.Open("ace")), document("In March, Maria Lopez drove her truck to France. She had an idea."), nil)
	if diff := cmp.Diff([]string{"PER: Maria Lopez | her | She", "VEH: her truck", "GPE: France"}, chains(doc, layer)); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkResolve works on one document of GUM's texts.
func BenchmarkResolve(b *testing.B) {
	items := must(catalog.ReadAll(testenv.Shared(b, "data", "gum", "train", "dep")))
	for _, size := range []int{10_000, 100_000} {
		var text annotation.Text
		tokens := 0
		for i := 0; tokens < size; i++ {
			text, tokens = append(append(text, items[i].Document.Text...), '\n', '\n'), tokens+len(items[i].Document.Tokens)
		}
		b.Run(fmt.Sprint(size, " tokens"), func(b *testing.B) {
			model := general()
			for b.Loop() {
				resolve(b, model, &annotation.Document{Text: text}, nil)
			}
			b.ReportMetric(float64(tokens*b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
