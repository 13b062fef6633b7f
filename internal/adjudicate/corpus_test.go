package adjudicate_test

import (
	"strings"
	"testing"

	"referent/internal/adjudicate"
	"referent/internal/format/catalog"
	"referent/internal/resolver"
	"referent/internal/testenv"
)

func TestSidingWithGoldAgainstTheResolverGivesGold(t *testing.T) {
	model := must(resolver.Open("general"))
	for _, item := range must(catalog.ReadAll(testenv.Shared(t, "data/gum/dev/dep")))[:4] {
		proposal := must(model.Propose(t.Context(), item.Document, resolver.Given{}))
		comparison := adjudicate.Compare(item.Document, []adjudicate.Source{{Name: "resolver", Layer: proposal.Layer}, {Name: "gold", Layer: item.Layer}})
		if len(comparison.Questions) == 0 {
			t.Fatalf("%s: the resolver made no error", item.Document.Name)
		}
		if got, want := partition(sideWith(comparison, comparison.Questions, "gold")), partition(item.Layer); got != want {
			t.Errorf("%s: the chains are\n%s, want\n%s", item.Document.Name, got, want)
		}
	}
}

// BenchmarkLongDocument has 28,000 mentions and 1,400 questions.
func BenchmarkLongDocument(b *testing.B) {
	agreed := strings.Repeat("[Putin|p] said [he|p] saw [Bob|b] there. ", 6)
	doc, sources := sourcesOf([]string{
		strings.Repeat(agreed+"[Ann|a] saw [him|p]. ", 1400), strings.Repeat(agreed+"[Ann|a] saw [him|b]. ", 1400),
	})
	comparison := adjudicate.Compare(doc, sources)
	result := must(comparison.Proposal())
	b.Run("questions", func(b *testing.B) {
		for b.Loop() {
			adjudicate.Compare(doc, sources)
		}
	})
	b.Run("proposal", func(b *testing.B) {
		for b.Loop() {
			must(comparison.Proposal())
		}
	})
	b.Run("answer", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			q := comparison.Questions[i%len(comparison.Questions)]
			must(adjudicate.Settle(result, comparison.Questions, []adjudicate.Answer{{Question: q.ID, Option: q.Options[1].ID}}))
		}
	})
}
