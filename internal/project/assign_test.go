package project

import (
	"fmt"
	"testing"

	"referent/internal/store"
)

func (f *fixture) tasks() (names []string) {
	for _, task := range must(f.Queue(f.Context(), f.user, f.project)).Tasks {
		names = append(names, task.Document.Name)
	}
	return names
}

func TestBadPlansAssignNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, bram, other := f.member("anna", Annotator), f.member("bram", Annotator), f.inNewProject("")
	settled, raw, foreign := f.add("a", meeting), f.add("b", "[Oslo|z] grew."), other.add("c", meeting)
	f.settle(settled, "")
	both := []int64{anna.user.ID, bram.user.ID}
	for message, plan := range map[string]Assigning{
		"at least one person":   {},
		"not in this project's": {Users: []int64{anna.user.ID, other.member("olga", Lead).user.ID}},
		"not in this project":   {Users: both, Documents: []int64{raw, foreign}},
		`not from "gold"`:       {Users: both, Start: "gold"},
		"0 to 100":              {Users: both, Sharing: &Sharing{Overlap: 101, Copies: 2}},
		"at least two people":   {Users: []int64{anna.user.ID, anna.user.ID}, Sharing: &Sharing{Overlap: 1, Copies: 2}},
		"between 2 and 2":       {Users: both, Sharing: &Sharing{Overlap: 50, Copies: 3}},
		"to practise on":        {Users: both, Practice: true},
		"b is not adjudicated":  {Users: both, Practice: true, Start: store.FromBlank, Documents: []int64{settled, raw}},
		"start from the answer": {Users: both, Practice: true, Documents: []int64{settled}},
	} {
		refused(t, errorOf(f.Assign(t.Context(), f.project, plan)), message)
	}
	same(t, "the states", []string{f.states(settled), f.states(raw)}, []string{"adjudicated", "todo"})

	shared := f.inSharedProject()
	shared.add("d", meeting)
	refused(t, errorOf(shared.tryAssigning(Assigning{Start: store.FromBlank}, shared)), "shared project")
}

func TestSharingOutTakesOnlyFreeDocuments(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	var documents []int64
	for i := range 6 {
		documents = append(documents, f.add(fmt.Sprint(i), fmt.Sprint("[Ann|a] came ", i)))
	}
	f.settle(documents[4], "")
	same(t, "by hand", f.give(documents[5], "", anna), Assigned{1, 1})
	same(t, "by hand again", f.give(documents[5], "", anna), Assigned{})

	plan := Assigning{Sharing: &Sharing{Overlap: 25, Copies: 2}}
	same(t, "shared out", must(f.tryAssigning(plan, anna, bram)), Assigned{4, 5})
	same(t, "the queues", [][]string{anna.tasks(), bram.tasks()}, [][]string{{"0", "2", "5"}, {"0", "1", "3"}})
	refused(t, errorOf(f.tryAssigning(plan, anna, bram)), "every document is assigned")
}

func TestEachStartAndWhoGetsSuggestions(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	d := f.add("one", "[Mary Smith|m] opened a clinic in Chicago. She thanked the United Nations.")
	aided, done := f.member("aided", Annotator), f.member("done", Annotator)
	imported, blank := f.member("imported", Annotator), f.member("blank", Annotator)
	waiting := f.member("waiting", Annotator)
	f.give(d, store.FromSuggestions, aided, done)
	f.give(d, store.FromImported, imported, waiting)
	f.give(d, store.FromBlank, blank)
	for _, person := range []*fixture{aided, done, imported} {
		person.edit(d, rename("m", "Mary"))
	}
	done.finish(d)
	all := f.preannotate(d).Mentions + 1
	if all < 3 {
		t.Fatalf("the resolver leaves %d mentions", all)
	}

	for person, want := range map[*fixture]int{aided: all, done: 1, imported: 1, waiting: 1, blank: 0} {
		layer := person.working(d)
		same(t, person.user.Name+": mentions in the layer and in the list, and hits",
			[]int{len(layer.Mentions()), must(f.Documents(ctx, person.user, f.project, "", Page{}))[0].Mentions, person.search(Query{}).Total},
			[]int{want, want, len(layer.Entities())})
	}
	resolver := LayerNumbered(f.desk(d, Own).Layer.ID)
	for person, want := range map[*fixture]bool{aided: true, imported: false, waiting: false} {
		same(t, person.user.Name+" gets candidates", len(must(f.Candidates(ctx, person.user, At{Document: d}, "m1", 5))) > 0, want)
	}
	refused(t, errorOf(f.Desk(ctx, waiting.user, At{d, resolver})), "only their own")

	f.give(d, store.FromBlank, aided, waiting)
	same(t, "another start for one who has begun, and one who has not",
		[]int{len(aided.working(d).Mentions()), len(waiting.working(d).Mentions()), waiting.search(Query{}).Total}, []int{all, 0, 0})
	check(f.Unassign(ctx, d, blank.user.ID))
	same(t, "hits without the assignment", blank.search(Query{Words: "mary"}).Total, 1)
}

func TestAPassingAnnotatorKeepsOut(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	given, settled := f.add("given", meeting), f.add("settled", meeting+" Yes.")
	f.give(given, "", anna)
	f.settle(settled, "")
	for d, why := range map[int64]string{given: "assigned to others", settled: "gone to adjudication"} {
		refused(t, errorOf(bram.try(Submission{Document: d, Restore: new(int64(0))})), why)
		refused(t, f.Finish(t.Context(), bram.user, d), why)
	}
	same(t, "the states", []string{f.states(given), f.states(settled)}, []string{"todo anna:todo", "adjudicated"})

	hers, his := anna.window(given, Own), bram.window(given, Own)
	f.give(given, "", bram)
	same(t, "the windows once he has it too", []string{hers(), his()}, []string{"reassigned", "reassigned closed"})
	his = bram.window(given, Own)
	bram.edit(given, remove("c1"))
	same(t, "the windows after his edit", []string{hers(), his()}, []string{"", "edited"})
}

func TestSuggestionsKeepOutOfLayersThatNobodyIsAtWorkOn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	shared := f.inSharedProject()
	left, finished := f.add("left", "[Mary Smith|m] opened a clinic."), shared.add("finished", "[Mary Smith|m] opened a clinic.")
	f.give(left, store.FromImported, f)
	f.edit(left, rename("m", "Mary"))
	check(f.Unassign(t.Context(), left, f.user.ID))
	shared.finish(finished)
	same(t, "both starting layers gain", f.preannotate(left).Mentions > 0 && shared.preannotate(finished).Mentions > 0, true)
	same(t, "mentions in the layers", []int{len(f.working(left).Mentions()), len(shared.working(finished).Mentions())}, []int{1, 1})
}

func TestAllotmentsAreFilteredAndPaged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	d := f.addCopies(4, meeting)
	f.settle(d[0], "")
	f.give(d[1], "", anna, bram)
	anna.finish(d[1])
	bram.finish(d[1])
	f.give(d[2], "", anna)
	for _, c := range []struct {
		filter AllotmentFilter
		page   Page
		want   []int64
	}{
		{want: d},
		{page: Page{Offset: 1, Limit: 2}, want: d[1:3]},
		{filter: AllotmentFilter{Name: "STORY 2"}, want: d[2:3]},
		{filter: AllotmentFilter{Name: "%"}},
		{filter: AllotmentFilter{State: store.StateAdjudicated}, want: d[:1]},
		{filter: AllotmentFilter{User: anna.user.ID}, want: d[1:3]},
		{filter: AllotmentFilter{Unassigned: true}, want: d[3:]},
		{filter: AllotmentFilter{ToAdjudicate: true}, want: d[1:2]},
	} {
		var got []int64
		for _, a := range must(f.Allotments(t.Context(), f.project, c.filter, c.page)) {
			got = append(got, a.Document.ID)
		}
		same(t, fmt.Sprintf("%+v %+v", c.filter, c.page), got, c.want)
	}
	same(t, "unassigned", must(f.CountUnassigned(t.Context(), f.project)), 1)
}
