package project

import (
	"fmt"
	"testing"

	"referent/annotation"
)

func (f *fixture) timeline(document int64) (steps []string) {
	for _, h := range must(f.Timeline(f.Context(), f.user, At{Document: document}, Page{})) {
		step := fmt.Sprint(h.Author, " ", h.Action, " ", h.Mentions)
		if h.Reverted {
			step += " reverted"
		} else if !h.Revertible {
			step += " fixed"
		}
		steps = append(steps, step)
	}
	return steps
}

func TestEveryRevisionCanBeSeenAndRestored(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("raw", "Mary Smith met John Brown. She thanked him.")
	states := []annotation.Contents{f.working(d).Contents()}
	must(f.Preannotate(t.Context(), f.project, nil, quietly))
	states = append(states, f.working(d).Contents())
	for range 2 {
		f.edit(d, remove(f.working(d).Mentions()[0].ID))
		states = append(states, f.working(d).Contents())
	}

	for revision, want := range states {
		same(t, fmt.Sprint("revision ", revision), must(f.PastLayer(t.Context(), f.user, At{Document: d}, int64(revision))).Contents, want)
	}
	restored := must(f.try(Submission{Document: d, Restore: new(int64(1))}))
	same(t, "restored", f.working(d).Contents(), states[1])
	f.undo(restored)
	same(t, "after undoing the restore", f.working(d).Contents(), states[3])
	refused(t, errorOf(f.PastLayer(t.Context(), f.user, At{Document: d}, 99)), "none numbered 99")
}

func TestTimelineKnowsWhatIsTakenBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d, me := f.add("one", meeting), f.user.Name
	f.as(f.addUser("grace")).edit(d, remove("c1"))
	undone := f.undo(f.edit(d, link("a", "b1", "b2")))
	same(t, "undone", f.timeline(d), []string{me + " revert 2", me + " link 2 reverted"})
	f.undo(undone)
	same(t, "redone", f.timeline(d), []string{me + " revert 2", me + " revert 2 reverted", me + " link 2"})
}

func TestASharedProjectHasOneLayerForAll(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.project = must(f.CreateProject(t.Context(), f.user, NewProject{Name: "together", Shared: true})).ID
	grace, d := f.as(f.addUser("grace")), f.add("one", meeting)
	mine, leave := f.listen(f.user, f.named("one"))
	defer leave()
	hers, sheLeaves := f.listen(grace.user, f.named("one"))
	f.Look(mine, "")
	f.Look(hers, "a2")

	entry := grace.edit(d, link("b", "a2"))
	sheLeaves()

	same(t, "events", []Event{<-mine, <-mine, <-mine, <-mine}, []Event{
		{Kind: Present},
		{Kind: Present, Present: []Presence{{Name: "grace", Mention: "a2"}}},
		{Kind: Edited, Entry: &entry},
		{Kind: Present},
	})
	same(t, "her edit in my layer", f.working(d).Mention("a2").Entity, annotation.EntityID("b"))
	_, err := f.Submit(t.Context(), f.user, f.project, Submission{ID: "stale", Document: d, Edits: []annotation.Edit{link("c", "a2")}})
	same(t, "a conflict", refused(t, err, "by grace"), true)
	f.undo(entry)
	same(t, "my revert in her layer", grace.working(d).Mention("a2").Entity, annotation.EntityID("a"))
}

func TestTheLeadSeesFlagsWithTheirThreads(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	grace, d := f.as(f.addUser("grace")), f.add("one", meeting)
	flag := grace.edit(d, annotation.Edit{
		Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"b2"}, Values: annotation.Values{Doubtful: new(true)},
	})
	for range 2 {
		check(f.AddComment(t.Context(), grace.user, d, Comment{ID: "c", Mention: "b2", Text: " Who? "}))
	}
	refused(t, f.AddComment(t.Context(), f.user, d, Comment{ID: "blank", Mention: "b2", Text: " "}), "a comment needs")

	var got []string
	for _, doubt := range must(f.Doubts(t.Context(), f.user, f.project, Page{})) {
		got = append(got, doubt.Annotator, doubt.Excerpt.Text)
		for _, comment := range doubt.Thread {
			got = append(got, comment.Author+": "+comment.Text)
		}
	}
	same(t, "flags", got, []string{"grace", "him", "grace: Who?"})
	grace.undo(flag)
	same(t, "flags after undo", len(must(f.Doubts(t.Context(), f.user, f.project, Page{}))), 0)
}

func TestAnEditThatCrossedAnotherIsExplained(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	f.edit(d, link("b", "a2"), remove("c1"))
	stale := func(op annotation.Op, mention annotation.MentionID) error {
		edits := []annotation.Edit{{Op: op, Mentions: []annotation.MentionID{mention}}}
		return errorOf(f.Submit(t.Context(), f.user, f.project, Submission{ID: unique("stale"), Document: d, Edits: edits}))
	}
	same(t, "accepting what has changed can be insisted on", refused(t, stale(annotation.OpAccept, "a2"), "changed the same thing"), true)
	same(t, "accepting what is gone can be insisted on", refused(t, stale(annotation.OpAccept, "c1"), "deleted or merged"), false)
	check(stale(annotation.OpRemove, "b2"))
}

func TestACorpusEntityIsFoundByItsLabel(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.addItem(identified(story("one", "[Byron|a PER] wrote."), map[annotation.EntityID][]string{"a": {"Wikipedia:Lord_Byron"}}))
	for _, words := range []string{"lord byron", "Byron"} {
		hits := f.search(Query{Words: words})
		same(t, words, []any{hits.Total, hits.Cards[0].Label}, []any{1, "Byron"})
	}
}
