package project

import (
	"fmt"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

type transition struct {
	what string
	do   func()
	want string
}

func (f *fixture) goThrough(document int64, steps []transition) {
	f.Helper()
	for _, step := range steps {
		step.do()
		got := f.states(document)
		if len(must(f.Queue(f.Context(), f.user, f.project)).ToAdjudicate) > 0 {
			got += ", to adjudicate"
		}
		same(f, "after "+step.what, got, step.want)
	}
}

func TestADocumentGoesThroughItsStates(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna, bram, late := f.member("anna", Annotator), f.member("bram", Annotator), f.member("late", Annotator)
	d := f.add("one", meeting)
	reopen := func(by, whose *fixture) error { return f.Reopen(ctx, by.user, d, whose.user.ID) }
	f.goThrough(d, []transition{
		{"import", func() {}, "todo"},
		{"assigning", func() { f.give(d, "", anna, bram) }, "todo anna:todo bram:todo"},
		{"reopening what is not finished", func() { check(reopen(f, anna)) }, "todo anna:todo bram:todo"},
		{"an edit that changes nothing", func() { anna.edit(d, rename("a", "")) }, "todo anna:todo bram:todo"},
		{"an edit", func() { anna.edit(d, remove("c1")) }, "started anna:started bram:todo"},
		{"one finishing", func() { anna.finish(d) }, "started anna:finished bram:todo"},
		{"finishing without an edit", func() { bram.finish(d) }, "finished anna:finished bram:finished, to adjudicate"},
		{"reopening another's", func() { refused(t, reopen(anna, bram), "only your own") }, "finished anna:finished bram:finished, to adjudicate"},
		{"reopening one's own", func() { check(reopen(anna, anna)) }, "reopened anna:reopened bram:finished"},
		{"an edit of that", func() { anna.edit(d, link("b", "a2")) }, "reopened anna:reopened bram:finished"},
		{"finishing twice", func() { anna.finish(d); anna.finish(d) }, "finished anna:finished bram:finished, to adjudicate"},
		{"the lead reopening", func() { check(reopen(f, bram)) }, "reopened anna:finished bram:reopened"},
		{"adjudication beginning", func() { check(f.Adjudicate(ctx, f.user, d, nil)) }, "reopened anna:finished bram:reopened, to adjudicate"},
		{"adjudication", func() { bram.finish(d); f.settle(d, "anna") }, "adjudicated anna:finished bram:finished"},
		{"an edit of a finished layer", func() { bram.edit(d, remove("b2")) }, "reopened anna:finished bram:reopened, to adjudicate"},
		{"adjudication again", func() { bram.finish(d); f.settle(d, "anna") }, "adjudicated anna:finished bram:finished"},
		{"a late annotator finishing", func() { f.give(d, "", late); late.finish(d) }, "finished anna:finished bram:finished late:finished, to adjudicate"},
	})
}

func TestASharedDocumentMovesForAllWhoHaveIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t).inSharedProject()
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	d := f.add("one", meeting)
	f.goThrough(d, []transition{
		{"assigning", func() { f.give(d, "", anna, bram) }, "todo anna:todo bram:todo"},
		{"an edit", func() { anna.edit(d, remove("c1")) }, "started anna:started bram:todo"},
		{"one finishing", func() { bram.finish(d) }, "finished anna:finished bram:finished"},
		{"reopening one", func() { check(f.Reopen(t.Context(), f.user, d, anna.user.ID)) }, "reopened anna:reopened bram:reopened"},
		{"adjudication", func() { anna.finish(d); f.settle(d, "") }, "adjudicated anna:finished bram:finished"},
		{"another edit", func() { bram.edit(d, remove("b2")) }, "reopened anna:reopened bram:reopened, to adjudicate"},
	})
	same(t, "questions about it", len(f.openQuestions(d)), 1)
}

func TestTheQueueHasTheUrgentFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna := f.member("anna", Annotator)
	ids := map[string]int64{}
	for _, name := range []string{"a finished", "b waiting", "c free", "d reopened", "e practice"} {
		ids[name] = f.add(name, meeting+" "+name)
	}
	f.settle(ids["e practice"], "")
	must(f.tryAssigning(Assigning{Documents: []int64{ids["e practice"]}, Practice: true, Start: store.FromBlank}, anna))
	f.give(ids["b waiting"], "", anna)
	anna.finish(ids["a finished"])
	anna.finish(ids["d reopened"])
	anna.edit(ids["d reopened"], remove("c1"))
	anna.edit(ids["c free"], remove("c1"))

	same(t, "the queue", anna.tasks(), []string{"e practice", "d reopened", "c free", "b waiting", "a finished"})
	queue := must(f.Queue(t.Context(), anna.user, f.project))
	same(t, "the next after the first", queue.Tasks[1].Document.Name, "d reopened")
	same(t, "who gave the free one", queue.Tasks[2].Assignment.Given, false)
}

// practising has a newcomer at a document whose answers group it as "abbb".
func practising(t *testing.T) (f, newcomer *fixture, d int64) {
	f = newFixture(t).start()
	anna, newcomer := f.member("anna", Annotator), f.member("newcomer", Annotator)
	d = f.add("one", meeting)
	anna.edit(d, link("b", "a2"), remove("c1"), rename("b", "Zanzibar"), doubt("b1"))
	check(f.AddComment(t.Context(), anna.user, d, Comment{ID: "c", Mention: "b1", Text: "Is it he?"}))
	f.settle(d, "anna")
	plan := Assigning{Documents: []int64{d}, Practice: true}
	refused(t, errorOf(f.tryAssigning(plan, anna)), "no practice for anna")
	must(f.tryAssigning(plan, newcomer))
	return f, newcomer, d
}

func TestPracticeIsScoredOnceAndCountsForNothingElse(t *testing.T) {
	t.Parallel()
	f, newcomer, d := practising(t)
	other := f.add("two", "[Bo|z] left.")
	ctx, exported := t.Context(), f.export("corefud")
	newcomer.edit(d, remove("c1"))
	own := LayerNumbered(newcomer.desk(d, Own).Layer.ID)
	for _, layer := range []LayerName{Own, own} {
		decision := &Decision{Entity: "a", Same: true, Other: &EntityRef{d, "b"}}
		refused(t, errorOf(newcomer.try(Submission{Document: d, Layer: layer, Decision: decision})), "not part of a practice")
	}
	refused(t, errorOf(newcomer.try(Submission{Document: other, Decision: &Decision{Entity: "z", Same: true, Other: &EntityRef{d, "b"}}})), "not part of a practice")
	refused(t, f.Adjudicate(ctx, f.user, d, []int64{newcomer.desk(d, Own).Layer.ID}), "no layer")
	refused(t, errorOf(f.tryAssigning(Assigning{Documents: []int64{d}}, newcomer)), "another kind of task")

	newcomer.finish(d)
	// Against {Ann} {Bo she him}, the response {Ann she} {Bo him} has F1s of 1/2, 12/17 and 11/15.
	want := fmt.Sprintf("%.6f", (1.0/2+12.0/17+11.0/15)/3)
	score := func() string { return fmt.Sprintf("%.6f", *newcomer.desk(d, Own).Task.Score) }
	same(t, "the score", score(), want)
	same(t, "the differences", len(must(f.Compare(ctx, newcomer.user, At{Document: d}, Adjudicated)).Questions) > 0, true)

	newcomer.edit(d, link("b", "a2"))
	newcomer.finish(d)
	same(t, "the score after copying the answers", score(), want)
	same(t, "the comparison's score", must(f.Compare(ctx, newcomer.user, At{Document: d}, Adjudicated)).Scores.CoNLL, 1)
	same(t, "the states", f.states(d), "adjudicated anna:started newcomer:finished")
	same(t, "layers left out of adjudication", len(must(f.Adjudication(ctx, f.user, d)).LeftOut), 0)
	same(t, "the export", f.export("corefud"), exported)

	refused(t, errorOf(newcomer.try(Submission{Document: d, Layer: Adjudicated, Edits: []annotation.Edit{remove("a1")}})), "only be read")
	refused(t, errorOf(f.PastLayer(ctx, newcomer.user, At{d, Adjudicated}, 0)), "only as it is now")
	f.undo(f.say(d, Decision{Entity: "a", Same: false, Other: &EntityRef{other, "z"}}))
	same(t, "the history of the answers", len(must(f.Timeline(ctx, newcomer.user, At{d, Adjudicated}, Page{}))), 0)
}

func TestTheAnswersWaitForTheScoreEvenWhereLayersAreShared(t *testing.T) {
	t.Parallel()
	f, newcomer, d := practising(t)
	ctx := t.Context()
	sights := func() (seen []bool) {
		for _, l := range f.desk(d, Own).Layers[1:3] { // Anna's and the adjudicated one.
			seen = append(seen, errorOf(f.Compare(ctx, newcomer.user, At{Document: d}, LayerNumbered(l.ID))) == nil)
		}
		return append(seen,
			newcomer.search(Query{Words: "zanzibar"}).Total > 0,
			must(f.Documents(ctx, newcomer.user, f.project, "", Page{}))[0].Mentions == 4,
			len(must(f.Doubts(ctx, newcomer.user, f.project, Page{}))) > 0,
			len(must(f.Comments(ctx, newcomer.user, d))) > 0)
	}
	none := make([]bool, 6)
	same(t, "what shows at first", sights(), none)
	check(f.SetOpenLayers(ctx, f.project, true))
	same(t, "what shows with sharing", sights(), none)
	newcomer.finish(d)
	same(t, "what shows with a score", sights(), []bool{true, true, true, true, true, true})
	check(f.SetOpenLayers(ctx, f.project, false))
	same(t, "what shows with a score and no sharing", sights(), []bool{false, true, false, false, false, false})
}
