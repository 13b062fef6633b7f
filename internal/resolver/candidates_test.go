package resolver_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/resolver"
	"referent/internal/testenv"
)

func candidatesOfLast(t *testing.T, marked string, limit int) []resolver.Candidate {
	e := example(marked)
	mentions := e.Layer.Mentions()
	return must(general().Prepare(t.Context(), e.Document)).Candidates(mentions, len(mentions)-1, limit)
}

func TestCandidatesAreSummedByPresentEntity(t *testing.T) {
	const marked = "[Maria Lopez|a] met [John Baker|b]. [Lopez|a] spoke first, and [she|c] was brief."
	got := candidatesOfLast(t, marked, 10)
	var entities []annotation.EntityID
	total := 0.0
	for i, c := range got {
		entities, total = append(entities, c.Entity), total+c.Probability
		if (c.Entity == "") != (c.Antecedent == "") || i > 0 && c.Probability > got[i-1].Probability {
			t.Errorf("candidate %d is %+v", i, c)
		}
	}
	if entities[0] != "a" || !slices.Equal(slices.Sorted(slices.Values(entities)), []annotation.EntityID{"", "a", "b"}) || math.Abs(total-1) > 1e-9 {
		t.Errorf("got %+v", got)
	}
	if limited := candidatesOfLast(t, marked, 2); !reflect.DeepEqual(limited, got[:2]) {
		t.Errorf("with a limit of 2, got %+v", limited)
	}
}

func TestANameFindsItsEntityFarBack(t *testing.T) {
	filler := strings.Repeat("[The rain|b] fell on [the town|c]. ", 200)
	if got := candidatesOfLast(t, "[Maria Lopez|a] left. "+filler+"Then [Lopez|d] came back.", 1); got[0].Entity != "a" {
		t.Errorf("got %+v", got)
	}
}

func TestTheFirstMentionCanOnlyBeNew(t *testing.T) {
	if got := candidatesOfLast(t, "[She|a] left.", 5); !reflect.DeepEqual(got, []resolver.Candidate{{Probability: 1}}) {
		t.Errorf("got %+v", got)
	}
}

func TestCandidatesAgreeWithResolveFromManyGoroutines(t *testing.T) {
	doc := document(story)
	_, layer := resolve(t, general(), doc, nil)
	_, layer = resolve(t, general(), doc, layer) // Now no weak mention is dropped after it was weighed.
	prepared, mentions := must(general().Prepare(t.Context(), doc)), layer.Mentions()
	var group sync.WaitGroup
	for i, m := range mentions {
		group.Go(func() {
			if best := prepared.Candidates(mentions, i, 1)[0]; math.Abs(best.Probability-m.Confidence) > 1e-9 {
				t.Errorf("%s has confidence %v, and its best candidate is %+v", m.ID, m.Confidence, best)
			}
		})
	}
	group.Wait()
}

// BenchmarkCandidates works in one document of GUM's texts, with over 25,000 mentions.
func BenchmarkCandidates(b *testing.B) {
	var text strings.Builder
	for _, item := range must(catalog.ReadAll(testenv.Shared(b, "data", "gum", "train", "dep")))[:100] {
		text.WriteString(string(item.Document.Text) + "\n\n")
	}
	doc := document(text.String())
	_, layer := resolve(b, general(), doc, nil)
	mentions := layer.Mentions()
	prepare := func() *resolver.Prepared { return must(general().Prepare(b.Context(), doc)) }
	b.Run("prepare", func(b *testing.B) {
		for b.Loop() {
			prepare()
		}
	})
	b.Run("first", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			b.StopTimer()
			prepared := prepare()
			b.StartTimer()
			prepared.Candidates(mentions, (i+1)*7919%len(mentions), 9)
		}
	})
	b.Run("next", func(b *testing.B) {
		prepared := prepare()
		for i := 0; b.Loop(); i++ {
			prepared.Candidates(mentions, (len(mentions)/2+i)%len(mentions), 9)
		}
	})
}
