package autolink

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
)

var washington = []string{
	"[PER1 Bill Clinton] left [GPE1 Little Rock] for the campaign , and the [ORG1 Federal Communications Commission] cleared the broadcast licence",
	"[PER1 President Bill Clinton] began his campaign in [GPE1 Little Rock] as the [ORG1 FCC] held up a broadcast licence",
	"[PER1 Hillary Clinton] taught law at a university in the [GPE1 United States]",
	"Wheat from the [GPE1 U.S.] and [GPE2 North Korea] fetched high prices",
	"Shipyards in [GPE1 South Korea] built nine tankers",
}

func TestLinkJoinsVariantsAndPartsNamesakes(t *testing.T) {
	c := corpusOf(t, washington...)
	got := shown(c, must(must(Builtin()).Link(t.Context(), c, LinkOptions{})))
	want := []string{"Bill Clinton = President Bill Clinton", "Little Rock = Little Rock", "Federal Communications Commission = FCC", "United States = U.S."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLinkTakesNamelessEntitiesOnlyWhenAsked(t *testing.T) {
	c := corpusOf(t,
		"A storm sank [VEH1 the ferry] off the northern coast on Monday , and rescuers saved forty passengers",
		"Rescuers saved forty passengers after [VEH1 the ferry] sank in a storm off the northern coast",
		"Parliament passed the budget")
	model := must(Builtin())
	named, all := must(model.Link(t.Context(), c, LinkOptions{})), must(model.Link(t.Context(), c, LinkOptions{All: true}))
	if len(named) > 0 || !slices.Equal(shown(c, all), []string{"ferry = ferry"}) {
		t.Errorf("got %v and %v", named, all)
	}
}

func TestLinkAndAppraiseKeepToDecisions(t *testing.T) {
	model := must(Builtin())
	annotationtest.Check(t, func(r *rapid.T) {
		c := corpusOf(t, slices.Concat(washington, washington[:2])...)
		known := rapid.SampledFrom([]annotation.CorpusEntityID{"", "", "", "x", "y", "z"})
		for i := range c.Entities {
			e := &c.Entities[i]
			if e.Fixed, e.Rejected = known.Draw(r, "fixed"), nil; e.Fixed == "" {
				e.Rejected = slices.DeleteFunc([]annotation.CorpusEntityID{known.Draw(r, "rejected")}, func(id annotation.CorpusEntityID) bool { return id == "" })
			}
		}
		groups := must(model.Link(t.Context(), c, LinkOptions{}))
		partyOf := make([]Group, len(c.Entities))
		for i, e := range c.Entities {
			partyOf[i] = Group{[]int{i}, e.Fixed}
		}
		for _, group := range groups {
			for _, i := range group.Members {
				partyOf[i] = group
			}
		}
		rejects := func(a, b Group) bool {
			return slices.ContainsFunc(a.Members, func(i int) bool { return slices.Contains(c.Entities[i].Rejected, b.Fixed) })
		}
		for i, e := range c.Entities {
			for j, other := range c.Entities {
				if together := slices.Contains(partyOf[i].Members, j); e.Fixed != "" && other.Fixed != "" && together != (e.Fixed == other.Fixed) {
					r.Fatalf("%+v and %+v: together %v", e, other, together)
				}
			}
			if rejects(partyOf[i], partyOf[i]) {
				r.Fatalf("%+v holds an entity that was rejected from it", partyOf[i])
			}
		}
		for _, link := range must(model.Appraise(t.Context(), c, groups)).Missed {
			if a, b := partyOf[link.A], partyOf[link.B]; slices.Contains(a.Members, link.B) || rejects(a, b) || rejects(b, a) {
				r.Fatalf("%+v is settled already", link)
			}
		}
	})
}

func TestLinkRepeatsItselfReportsAndStops(t *testing.T) {
	c, _ := news(1, 40)
	model, done := must(Builtin()), 0.0
	groups := must(model.Link(t.Context(), c, LinkOptions{Progress: func(step, total int) { done = float64(step) / float64(total) }}))
	if len(groups) == 0 || done != 1 || !reflect.DeepEqual(groups, must(model.Link(t.Context(), c, LinkOptions{}))) {
		t.Errorf("%d groups, progress %v, or a second run differs", len(groups), done)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := model.Link(ctx, c, LinkOptions{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if groups, err := model.Link(t.Context(), new(Corpus), LinkOptions{}); groups != nil || err != nil {
		t.Errorf("an empty corpus gives %v, %v", groups, err)
	}
}

func TestACommonNameIsLinkedThroughFewPairs(t *testing.T) {
	const documents = 400
	c := new(Corpus)
	for i := range documents {
		c.Add(document(t, fmt.Sprintf("[PER1 Person%d Smith] flew to the [GPE1 United States] with [PER2 Smith] about matter%d", i, i%7)))
	}
	task := must(newTask(t.Context(), c, func(int) bool { return true }))
	if pairs := len(task.candidates(false)); pairs > 50*len(c.Entities) {
		t.Errorf("%d pairs for %d entities", pairs, len(c.Entities))
	}
	groups := must(must(Builtin()).Link(t.Context(), c, LinkOptions{Greedy: true}))
	if at := slices.IndexFunc(groups, func(g Group) bool { return g.Members[0] == 1 }); at < 0 || len(groups[at].Members) != documents {
		t.Error("the bearers of United States are not one group")
	}
}

// benchmarkAtScale reports the B-cubed F1 on the made-up names too.
func benchmarkAtScale(b *testing.B, options LinkOptions) {
	c, truth := news(1, annotationtest.TenTimesACE)
	model := must(Builtin())
	var groups []Group
	for b.Loop() {
		groups = must(model.Link(b.Context(), c, options))
	}
	b.ReportMetric(bCubed(truth, groups), "F1")
	b.ReportMetric(bCubed(truth, Exact(c.Entities)), "exact-F1")
}

func BenchmarkLink(b *testing.B)    { benchmarkAtScale(b, LinkOptions{}) }
func BenchmarkLinkAll(b *testing.B) { benchmarkAtScale(b, LinkOptions{All: true}) }

func BenchmarkAppraise(b *testing.B) {
	c, _ := news(1, annotationtest.TenTimesACE)
	model, groups := must(Builtin()), Exact(c.Entities)
	for b.Loop() {
		must(model.Appraise(b.Context(), c, groups))
	}
}

func BenchmarkRead(b *testing.B) {
	stories := slices.Collect(annotationtest.News(1, annotationtest.TenTimesACE))
	for b.Loop() {
		c := new(Corpus)
		for _, story := range stories {
			c.Add(Read(story.Document, story.Layer))
		}
	}
}
