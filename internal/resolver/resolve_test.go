package resolver_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/score"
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
func TestTheBuiltInModelStillFitsItsFeatures(t *testing.T) {
	var key, response []score.Document
	for _, item := range must(catalog.ReadAll(testenv.Shared(t, "data", "gum", "dev", "dep"))) {
		doc, layer := resolve(t, general(), item.Document, nil)
		key = append(key, score.Document{Document: item.Document, Layer: item.Layer})
		response = append(response, score.Document{Document: doc, Layer: layer})
	}
	const documented = 0.590
	if got := must(score.Compare(key, response, score.Options{DropSingletons: true})).CoNLL; got < documented-0.001 || got > documented+0.001 {
		t.Errorf("CoNLL F1 is %.4f, and docs/resolver.md says %.3f", got, documented)
	}
}

func BenchmarkResolve(b *testing.B) {
	for name, copies := range map[string]int{"10,000 tokens": 320, "100,000 tokens": 3200} {
		b.Run(name, func(b *testing.B) {
			model, text, tokens := general(), annotation.Text(strings.Repeat(story+"\n\n", copies)), 0
			for b.Loop() {
				doc, _ := resolve(b, model, &annotation.Document{Text: text}, nil)
				tokens += len(doc.Tokens)
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
