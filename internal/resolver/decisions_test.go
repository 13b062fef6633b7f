package resolver_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/resolver"
)

func propose(t *testing.T, marked string, given resolver.Given) []string {
	e := example(marked)
	given.Layer = e.Layer
	proposal := must(general().Propose(t.Context(), e.Document, given))
	return chains(proposal.Document, proposal.Layer)
}

func TestSuggestionsFollowDecisions(t *testing.T) {
	for marked, want := range map[string][]string{
		"[Maria Lopez|ship1] left. She came back.":                           {"ship: Maria Lopez | She"},
		"Maria Lopez left. Then [Lopez|ship1] came back.":                    {"ship: Maria Lopez | Lopez"},
		"[Maria Lopez|person1] left. Then [Maria Lopez|person2] came back.":  {"person: Maria Lopez", "person: Maria Lopez"},
		"The old [man|person1] left. He came back.":                          {"person: man | He"},
		"[Maria Lopez|person1] left. [He|person1] came back, and he smiled.": {"person: Maria Lopez | He | he"},
	} {
		if got := propose(t, marked, resolver.Given{}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", marked, got)
		}
	}
}

func TestADismissedSpanIsNotProposedAgain(t *testing.T) {
	if got := propose(t, "Maria left, and John came.", resolver.Given{Dismissed: map[string]bool{"1-6": true}}); !slices.Equal(got, []string{"person: John"}) {
		t.Errorf("got %q", got)
	}
}

func TestACloseSecondIsOffered(t *testing.T) {
	const text = "Anna met Maria in Oslo. Susan met Laura. Helen told Karen that she had won. Peter saw John and greeted him. " +
		"The manager phoned the lawyer after he left. They thanked her. It was near the harbour, and she liked it there."
	doc := document(text)
	_, layer := resolve(t, general(), doc, nil)
	proposal := must(general().Propose(t.Context(), doc, resolver.Given{Layer: layer, Stages: resolver.Stages{Mentions: true}}))
	if len(proposal.Seconds) == 0 {
		t.Fatal("there is no close second")
	}
	ranker, mentions := must(general().Ranker(t.Context(), doc)), proposal.Layer.Mentions()
	for i, m := range mentions {
		ranked := ranker.Candidates(mentions, i, 2)
		second, offered := proposal.Seconds[m.ID]
		if last := ranked[len(ranked)-1]; last.Close != offered || offered && !cmp.Equal(last, second) {
			t.Errorf("%s has the second %+v, and the candidates %+v", m.ID, second, ranked)
		}
	}
}

func TestNoDecisionIsEverChanged(t *testing.T) {
	doc := document(story + " " + story)
	_, suggested := resolve(t, general(), doc, nil)
	rapid.Check(t, func(rt *rapid.T) {
		layer := must(annotation.NewLayer(len(doc.Text), suggested.Contents()))
		for range rapid.IntRange(1, 12).Draw(rt, "edits") {
			some := rapid.SampledFrom(layer.Mentions())
			m, other := some.Draw(rt, "mention"), some.Draw(rt, "other")
			edit := annotation.Edit{Op: annotation.OpRead, Mentions: []annotation.MentionID{m.ID}, Entity: annotation.EntityID("own" + m.ID)}
			edit.Readings = []annotation.Reading{rapid.SampledFrom([]annotation.Reading{
				{Kind: annotation.New}, {Kind: annotation.NonReferring}, {Kind: annotation.Same, Antecedents: []annotation.MentionID{other.ID}},
				{Kind: annotation.New, Bridges: []annotation.Bridge{{Anchor: other.ID}}},
			}).Draw(rt, "reading")}
			_, _ = layer.Apply(edit) // One that is refused changes nothing.
		}
		proposal, err := general().Propose(t.Context(), doc, resolver.Given{Layer: layer})
		if err != nil {
			rt.Fatal(err)
		}
		decided := slices.DeleteFunc(layer.Mentions(), func(m *annotation.Mention) bool { return m.Status != annotation.Confirmed })
		if len(decided) == 0 {
			rt.Skip("every edit was refused")
		}
		for _, m := range decided {
			if diff := cmp.Diff(m, proposal.Layer.Mention(m.ID)) + cmp.Diff(layer.Entity(m.Entity), proposal.Layer.Entity(m.Entity)); diff != "" {
				rt.Fatal(diff)
			}
		}
	})
}
