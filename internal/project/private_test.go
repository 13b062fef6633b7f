package project

import (
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

func TestLinksCarryNothingOfAPrivateLayer(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	grace := f.member("grace", Annotator)
	one := f.add("one", "[Ann Lee|a PER] spoke.")
	f.add("two", "[Ann Lee|b PER] left.")
	f.edit(one, annotation.Edit{Op: annotation.OpDescribeEntity, Entity: "a", Values: annotation.Values{Name: new("The suspected author")}})
	f.prelink()
	linked := must(f.CorpusEntities(t.Context(), f.project, "", false, Page{}))[0]
	same(t, "the label", linked.Label, "Ann Lee")

	entry := grace.say(one, Decision{Entity: "a", CorpusEntity: linked.ID, Same: true})
	same(t, "the anchors in an answer", len(entry.Change.Links[0].After.Anchors)+len(entry.Change.Links[0].Before.Anchors), 0)
}

func TestThePracticeAnswersDoNotSayWhoGaveThem(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	d := f.add("one", meeting)
	f.edit(d, remove("c1"))
	check(f.Finish(ctx, f.addUser("hopper"), d))
	check(f.Adjudicate(ctx, f.user, d, nil))
	question := must(f.Adjudication(ctx, f.user, d)).Questions[0]
	must(f.try(Submission{Document: d, Layer: Adjudicated, Answers: []Answer{{Question: question.ID, Option: question.Options[0].ID}}}))
	check(f.FinishAdjudication(ctx, f.user, d))

	newcomer := f.member("newcomer", Annotator).user
	must(f.Assign(ctx, f.project, Assigning{Documents: []int64{d}, Users: []int64{newcomer.ID}, Start: store.FromBlank, Practice: true}))
	check(f.Finish(ctx, newcomer, d))
	for user, want := range map[User]bool{f.user: true, newcomer: false} {
		sent := string(must(must(f.Service.WorkingLayer(ctx, user, At{d, Adjudicated}, -1)).MarshalJSON()))
		same(t, "mentions, and rulings, for "+user.Name, []bool{strings.Contains(sent, `"a1"`), strings.Contains(sent, question.ID)}, []bool{true, want})
	}
}
