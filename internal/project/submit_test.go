package project

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

const meeting = "[Ann Lee|a PER] met [Bo|b PER]. [she|a] thanked [him|b] in [Oslo|c GPE]."

func (f *fixture) chains(document int64) (entities string) {
	for _, m := range f.working(document).Mentions() {
		entities += string(m.Entity)
	}
	return entities
}

func TestRepeatedSubmissionChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	sub := Submission{ID: "first", Document: d, Edits: []annotation.Edit{link("b", "a2")}}
	first := must(f.try(sub))
	f.edit(d, link("c", "a2"))
	f.restart()
	same(t, "the answer to the repeat", must(f.try(sub)), first)
	same(t, "chains", f.chains(d), "abcbc")
	refused(t, errorOf(f.as(f.addUser("grace")).try(sub)), "belongs to another")
}

func TestRefusedAndIdleSubmissionsLeaveNoTrace(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	d := f.add("one", meeting)
	edits := []annotation.Edit{link("b", "a2")}
	refused(t, errorOf(f.try(Submission{Document: d, Edits: append(edits, remove("gone"))})), `"gone" does not exist`)
	refused(t, errorOf(f.try(Submission{Document: d})), "just one")
	refused(t, errorOf(f.try(Submission{Document: d, Edits: edits, Revert: "x"})), "just one")
	refused(t, errorOf(f.try(Submission{Revert: "x"})), "no edit")
	refused(t, errorOf(f.Submit(ctx, f.user, f.project, Submission{Document: d, Edits: edits})), "needs an id")
	wantError(t, "another project's document", errorOf(f.inNewProject("").try(Submission{Document: d, Edits: edits})), ErrNotFound)
	same(t, "the revision of an idle edit", f.edit(d, link("a", "a2")).Revision, 0)

	same(t, "the kind of layer", f.named("one").CurrentKind, store.Imported)
	same(t, "history", len(must(f.WorkingLayer(ctx, f.user, d)).History), 0)
	same(t, "what the next edit finds", f.edit(d, link("c", "a2")).Change.Mentions[0].Before.Entity, "a")
}

func TestFailedCommitLeavesMemoryAsTheDatabaseIs(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	f.edit(d, link("b", "a2"))
	full := errors.New("the disk is full")
	wantError(t, "the write", f.writeLayers(t.Context(), func(tx *store.Tx) error {
		must(f.perform(tx, f.user, &Entry{Project: f.project, Document: d, Author: f.user.ID}, Submission{Document: d, Revision: 1, Edits: []annotation.Edit{remove("c1")}}))
		return full
	}), full)
	// Another process takes the layer to the revision that failed.
	other := *f
	other.Service = openService(t, f.folder)
	other.edit(d, remove("b2"))
	f.edit(d, link("a", "c1"))
	same(t, "chains", f.chains(d), "abba")
}

func TestConflictsAreByValueAndByWindow(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	f.edit(d, link("b", "a2"))
	from := func(client string, revision int64, edit annotation.Edit) error {
		return errorOf(f.try(Submission{Client: client, Document: d, Revision: revision, Edits: []annotation.Edit{edit}}))
	}
	for _, edit := range []annotation.Edit{link("c", "a2"), remove("a2")} {
		same(t, "conflict", refused(t, from("second", 0, edit), "elsewhere"), true)
	}
	same(t, "chains after the refusals", f.chains(d), "abbbc")
	check(from("second", 0, annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"a2"}, Values: annotation.Values{Doubtful: new(true)}}))
	check(from("window", 0, link("a", "a2")))
	check(from("second", 3, link("c", "a2")))
	same(t, "chains", f.chains(d), "abcbc")
}

func TestUndoOutlivesARestartAndKeepsLaterWork(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	fused := f.edit(d, merge("b", "a"))
	f.edit(d, remove("c1"))
	f.restart()
	refused(t, errorOf(f.as(f.addUser("grace")).try(Submission{Revert: fused.ID})), "no edit")
	undone := f.undo(fused)
	same(t, "chains after undo", f.chains(d), "abab")
	refused(t, errorOf(f.try(Submission{Revert: fused.ID})), "already")
	f.undo(undone)
	same(t, "chains after redo", f.chains(d), "aaaa")

	var history []string
	for _, e := range must(f.WorkingLayer(t.Context(), f.user, d)).History {
		history = append(history, fmt.Sprint(e.Revision, e.Action, e.Reverts))
	}
	same(t, "history", history, []string{"1merge", "2remove", "3revert" + fused.ID, "4revert" + undone.ID})
}

func TestCurrentLayerIsTheOnlyAnnotatorsOrTheirStart(t *testing.T) {
	t.Parallel()
	ada := newFixture(t).start()
	grace := ada.as(ada.addUser("grace"))
	d := ada.add("one", meeting)
	ada.add("two", "[Oslo|z GPE] grew.")
	ada.prelink()
	current := func() []any {
		now := ada.named("one")
		linked := read(ada, func(tx *store.Tx) ([]store.Membership, error) { return tx.DocumentMemberships(d) })
		return []any{now.CurrentKind, now.Mentions, ada.search(Query{Words: "oslo"}).Total, len(linked)}
	}
	ada.edit(d, remove("c1"))
	same(t, "with one annotator", current(), []any{store.Annotator, 4, 1, 0})
	same(t, "what the second starts from", grace.chains(d), "ababc")
	grace.edit(d, merge("b", "a"))
	same(t, "with two annotators", current(), []any{store.Imported, 5, 2, 1})
	same(t, "the links in their own layers", []string{ada.links(), grace.links()}, []string{"z?", "c? z?"})
	same(t, "their own layers", []string{ada.chains(d), grace.chains(d)}, []string{"abab", "aaaac"})
}

func TestTwoProcessesShareAFolder(t *testing.T) {
	t.Parallel()
	server := newFixture(t).start()
	command := *server
	command.Service = openService(t, server.folder)
	d := command.add("one", meeting)
	same(t, "hits for the command's import", server.search(Query{Words: "oslo"}).Total, 1)

	var work sync.WaitGroup
	for _, f := range []*fixture{server, &command, server, &command} {
		work.Go(func() {
			for range 10 {
				f.edit(d, annotation.Edit{Op: annotation.OpAdd, Mention: &annotation.Mention{
					ID: annotation.MentionID(unique("m")), Span: annotation.Span{{End: 3}}, Entity: "c",
				}})
			}
		})
	}
	work.Wait()
	for _, f := range []*fixture{server, &command} {
		moved := f.edit(d, merge("c", "b"))
		same(t, "mentions moved", len(moved.Change.Mentions), 41)
		f.undo(moved)
	}
}

func TestEventsReachThoseConcerned(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	one, two := f.add("one", meeting), f.add("two", "[Ann Lee|z PER] left.")
	elsewhere := f.inNewProject("")
	elsewhere.add("one", meeting)
	listen := func(user User, d Document) func() []string {
		events, stop := f.listen(user, d)
		return func() (got []string) {
			stop()
			for len(events) > 0 {
				event := <-events
				if got = append(got, string(event.Kind)); event.Entry != nil {
					got = append(got, event.Entry.ID)
				}
			}
			return got
		}
	}
	own, otherDocument := listen(f.user, f.named("one")), listen(f.user, f.named("two"))
	otherUser, otherProject := listen(f.addUser("grace"), f.named("one")), listen(f.user, elsewhere.named("one"))

	sub := Submission{ID: "edit", Document: one, Edits: []annotation.Edit{remove("c1")}}
	must(f.try(sub))
	must(f.try(sub))
	must(f.try(Submission{ID: "decision", Document: one, Decision: &Decision{Entity: "a", Same: true, Other: &EntityRef{two, "z"}}}))
	same(t, "events", [][]string{own(), otherDocument(), otherUser(), otherProject()},
		[][]string{{"edited", "edit", "linked", "decision"}, {"linked"}, {"linked"}, nil})
}

func TestSlowListenerIsDropped(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	events, stop := f.listen(f.user, must(f.Document(t.Context(), f.add("one", meeting))))
	defer stop()
	for range 2 * cap(events) {
		f.publishLinks(f.project)
	}
	received := 0
	for range events {
		received++
	}
	same(t, "events before the channel closed", received, cap(events))
}
