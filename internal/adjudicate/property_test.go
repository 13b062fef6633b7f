package adjudicate_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/adjudicate"
	"referent/internal/annotationtest"
)

// drawSources gives layers that began alike and were edited apart, or unrelated ones.
func drawSources(t *rapid.T) (*annotation.Document, []adjudicate.Source) {
	doc := annotationtest.Document(t)
	start := annotationtest.Layer(t, doc)
	sources := make([]adjudicate.Source, rapid.IntRange(2, 3).Draw(t, "sources"))
	for s := range sources {
		layer := must(annotation.NewLayer(len(doc.Text), start.Contents()))
		if rapid.IntRange(0, 5).Draw(t, "unrelated") == 5 {
			layer = annotationtest.Layer(t, doc)
		}
		for i := range rapid.IntRange(0, 6).Draw(t, "edits") {
			_, _ = layer.Apply(annotationtest.Edit(t, doc, layer, fmt.Sprint(s, "x", i))) // Some do not fit.
		}
		sources[s] = adjudicate.Source{Name: fmt.Sprint(s), Layer: layer}
	}
	return doc, sources
}

func TestAnyAnswersLeaveAValidLayerAndCanBeUndone(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc, sources := drawSources(t)
		comparison := adjudicate.Compare(doc, sources)
		result := must(comparison.Proposal())
		for i := range min(len(comparison.Questions), 8) {
			if rapid.Bool().Draw(t, "by hand") {
				_, _ = result.Apply(annotationtest.Edit(t, doc, result, fmt.Sprint("hand", i)))
			}
			q := rapid.SampledFrom(comparison.Questions).Draw(t, "question")
			option := rapid.SampledFrom(q.Options).Draw(t, "option").ID
			if q.Ambiguable && rapid.Bool().Draw(t, "both") {
				option = adjudicate.Both
			}
			before := result.Contents()
			change := must(adjudicate.Settle(result, comparison.Questions, []adjudicate.Answer{{Question: q.ID, Option: option}}))
			undone := must(annotation.NewLayer(len(doc.Text), result.Contents()))
			if undone.Replay(change.Inverse()); !reflect.DeepEqual(undone.Contents().Rulings, before.Rulings) || len(undone.Mentions()) != len(before.Mentions) {
				t.Fatalf("undoing %q gives %+v, want %+v", q.Text, undone.Contents(), before)
			}
		}
	})
}

func TestALayerRaisesNoQuestionAgainstItself(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer := annotationtest.Layer(t, doc)
		comparison := adjudicate.Compare(doc, []adjudicate.Source{{Name: "A", Layer: layer}, {Name: "B", Layer: layer}})
		if len(comparison.Questions) > 0 {
			t.Fatalf("it raises %q", comparison.Questions[0].Text)
		}
		if got, want := partition(must(comparison.Proposal())), partition(layer); got != want {
			t.Fatalf("the proposal has the chains %s, want %s", got, want)
		}
	})
}

func partition(layer *annotation.Layer) string {
	chains := map[annotation.EntityID][]string{}
	for _, m := range layer.Mentions() {
		chains[m.Entity] = append(chains[m.Entity], m.Span.String())
	}
	var all []string
	for entity, spans := range chains {
		all = append(all, fmt.Sprint(entity == "", spans))
	}
	slices.Sort(all)
	return fmt.Sprint(all)
}

// sideWith gives a source's answer to each question, one at a time.
func sideWith(comparison *adjudicate.Comparison, questions []*adjudicate.Question, source string) *annotation.Layer {
	result := must(comparison.Proposal())
	for _, q := range questions {
		if o := optionOf(q, source); o != nil {
			must(adjudicate.Settle(result, questions, []adjudicate.Answer{{Question: q.ID, Option: o.ID}}))
		}
	}
	return result
}

func hasTwins(source adjudicate.Source) bool {
	mentions := source.Layer.Mentions()
	return len(slices.CompactFunc(slices.Clone(mentions), func(a, b *annotation.Mention) bool { return slices.Equal(a.Span, b.Span) })) < len(mentions)
}

func TestSidingWithOneSourceInAnyOrderGivesItsChains(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc, sources := drawSources(t)
		if slices.ContainsFunc(sources, hasTwins) {
			return // Nothing tells two mentions on the same words apart.
		}
		comparison := adjudicate.Compare(doc, sources)
		favourite := rapid.SampledFrom(sources).Draw(t, "favourite")
		result := sideWith(comparison, rapid.Permutation(comparison.Questions).Draw(t, "order"), favourite.Name)
		if got, want := partition(result), partition(favourite.Layer); got != want {
			t.Fatalf("siding with %s gives %s, want %s", favourite.Name, got, want)
		}
	})
}
