package project

import (
	"bytes"
	"testing"
	"time"

	"referent/internal/agreement"
	"referent/internal/store"
)

func (f *fixture) wantSound() {
	f.Helper()
	same(f, "faults", must(f.Check(f.Context(), quietly)).Faults, []string{})
}

func TestDeletedDocumentsShowNowhereAndComeBackWhole(t *testing.T) {
	t.Parallel()
	d, edit, _ := busyProject(t)
	f, ctx := d.account("ada"), t.Context()
	check(f.openIndex(ctx))
	gone := []int64{f.named("one").ID, f.named("two").ID, f.named("r").ID, f.named("x").ID}
	sight := func() []any {
		return []any{f.documentNames(""), f.links(), f.export("corefud"), f.agreement().Figures, len(f.search(Query{Words: "Ro"}).Cards), f.dashboardAt(time.Time{}).People}
	}
	before := sight()

	check(f.DeleteDocuments(ctx, f.project, gone))
	same(t, "documents", f.documentNames(""), []string{"p", "q", "s", "t", "y"})
	f.wantLinks("without them", "p! q? | s? t?")
	same(t, "found, queued and compared", []any{len(f.search(Query{Words: "Ro"}).Cards), d.anna.tasks(), f.agreement().Figures[agreement.MASI].Items}, []any{2, nil, 0})
	same(t, "asked", []string{asks(d.bram.next(SuggestedLinks)), asks(d.bram.next(MissedLinks))}, []string{"s t", ""})
	f.dashboardAt(time.Now())
	wantError(t, "opening one", errorOf(f.Authorize(ctx, f.user, Scope{Document: gone[0]}, Annotator)), ErrNotFound)
	refused(t, errorOf(d.anna.try(Submission{Revert: edit.ID})), "no edit")
	must(f.ReadArchive(ctx, f.user, "a.zip", bytes.NewReader(f.archive()), Arrival{Name: "Copy"}))
	f.wantSound()

	check(f.emptyTrash(ctx, time.Now().Add(TrashLife-time.Hour)))
	check(f.RestoreDocuments(ctx, f.project, gone))
	same(t, "afterwards", sight(), before)
	d.anna.undo(edit)

	check(f.DeleteDocuments(ctx, f.project, gone[2:3]))
	f.add("r", "[Ro|u PER] came back.")
	check(f.RestoreDocuments(ctx, f.project, gone[2:3]))
	same(t, "beside a namesake", []any{f.documentNames("r"), len(f.search(Query{Words: "Ro"}).Cards)}, []any{[]string{"r", "r-2"}, 4})
	f.wantSound()
}

func TestADeletedProjectIsItsLeadsToBringBackForThirtyDays(t *testing.T) {
	t.Parallel()
	d, _, _ := busyProject(t)
	f, ctx := d.account("ada"), t.Context()
	lena, kept := f.member("lena", Lead), f.inNewProject("")
	kept.add("kept", quarrel)
	job := must(f.QueuePreannotation(ctx, f.project, []int64{d.document}))
	refused(t, f.DeleteProject(ctx, f.project), "a job is at work")
	check(f.DismissJob(ctx, f.project, job.ID))

	check(f.DeleteProject(ctx, f.project))
	wantError(t, "opening it", errorOf(f.Authorize(ctx, f.user, Scope{Document: d.document}, Annotator)), ErrNotFound)
	refused(t, f.RestoreProject(ctx, d.anna.user, f.project), "no deleted project")
	check(f.RestoreProject(ctx, lena.user, f.project))
	same(t, "her projects", len(must(f.Projects(ctx, d.anna.user))), 1)

	check(f.DeleteProject(ctx, f.project))
	check(f.emptyTrash(ctx, time.Now().Add(TrashLife+time.Hour)))
	refused(t, f.RestoreProject(ctx, f.user, f.project), "no deleted project")
	same(t, "layers left", len(read(f, func(tx *store.Tx) (store.Layers, error) { return tx.Layers(d.document) })), 0)
	same(t, "the other project", len(kept.start().search(Query{Words: "Ann"}).Cards), 1)
	f.wantSound()
}
