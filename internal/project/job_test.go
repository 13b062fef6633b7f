package project

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"referent/internal/format/catalog"
	"referent/internal/store"
)

func (f *fixture) upload(folder files) Job {
	upload := f.NewUpload()
	for name, content := range folder {
		check(upload.Add(name, strings.NewReader(content)))
	}
	return must(upload.Import(f.Context(), f.project, catalog.Options{}, Importing{}, false))
}

func (f *fixture) await(job Job, reached func(Job) bool) Job {
	for !reached(job) {
		time.Sleep(2 * time.Millisecond)
		job = must(f.Job(f.Context(), job.ID))
	}
	return job
}

func ended(job Job) bool { return !job.Active() }

// uploadsLeft stops the service, which clears up just after a job has ended.
func (f *fixture) uploadsLeft() int {
	f.restart()
	return len(must(os.ReadDir(f.uploadPath(""))))
}

func TestJobsOfAProjectRunInOrderAndReport(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	f.add("one", "[Ann|a PER] came.")
	imported := f.upload(files{`corpus\tale.conllu`: conllu, "./corpus/empty.txt": ""})
	linked := f.await(must(f.QueuePrelinking(ctx, f.project, Prelinking{})), ended)
	imported = f.await(imported, ended)
	same(t, "the import", []any{imported.State, imported.Done, imported.Total, imported.Outcome}, []any{store.Done, 2, 2, store.JobOutcome{
		Summary: "Imported 1 document with 1 mention. 1 file could not be read.",
		Errors:  []string{"corpus/empty.txt: the file is empty, so there is no text to annotate"},
	}})
	same(t, "pre-linking", linked.Outcome.Summary, "Suggested 2 links between documents.")
	check(f.DismissJob(ctx, f.project, imported.ID))
	same(t, "reports left", must(f.Jobs(ctx, f.project)), []Job{linked})
	same(t, "uploads left", f.uploadsLeft(), 0)
}

func TestFailedJobSaysWhyAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	failed := f.await(must(f.queue(ctx, f.project, "unknown", store.JobArguments{})), ended)
	same(t, "the job", []any{failed.State, failed.Outcome.Errors}, []any{store.Failed, []string{`there is no kind of job "unknown"`}})
	same(t, "the next", f.await(must(f.QueuePrelinking(ctx, f.project, Prelinking{})), ended).State, store.Done)
	wantError(t, "a job for no project", errorOf(f.QueuePrelinking(ctx, 99, Prelinking{})), ErrNotFound)
}

func TestCancelQueuedJob(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	job := f.upload(files{"tale.conllu": conllu})
	check(f.DismissJob(t.Context(), f.project, job.ID))
	same(t, "state and uploads", []any{f.await(job, ended).State, f.uploadsLeft()}, []any{store.Cancelled, 0})
}

func TestCancelRunningJob(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.add("one", "Ann Lee said that she was tired.")
	f.editing.Lock() // Keeps the job from finishing its document.
	job := f.await(must(f.QueuePreannotation(t.Context(), f.project, nil)), func(job Job) bool { return job.Total == 1 })
	check(f.DismissJob(t.Context(), f.project, job.ID))
	f.editing.Unlock()
	job = f.await(job, ended)
	same(t, "state, outcome and mentions", []any{job.State, job.Outcome, f.named("one").Mentions}, []any{store.Cancelled, store.JobOutcome{}, 0})
}

func TestJobResumesAfterARestart(t *testing.T) {
	t.Parallel()
	f, folder := newFixture(t), files{}
	for i := range 60 {
		folder[fmt.Sprint(i, ".txt")] = "It rained."
	}
	job := f.upload(folder)
	check(f.NewUpload().Add("abandoned.txt", strings.NewReader("Never imported.")))
	f.start().await(job, func(job Job) bool { return job.Total > 0 })
	f.restart()
	job = f.start().await(job, ended)
	same(t, "state, documents and uploads", []any{job.State, len(f.documentNames("")), f.uploadsLeft()}, []any{store.Done, 60, 0})
}

func TestUploadRefusals(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	upload := f.NewUpload()
	add := func(name string) error { return upload.Add(name, strings.NewReader("It rained.")) }
	refused(t, errorOf(upload.Import(t.Context(), f.project, catalog.Options{}, Importing{}, false)), "no files")
	for _, name := range []string{"", "../referent.db", `a\..\..\x`, "a\x00b", strings.Repeat("x", 300)} {
		refused(t, add(name), "cannot be the name")
	}
	check(add("/a.txt"))
	refused(t, add("a.txt"), "another uploaded file")
	refused(t, add("a.txt/b.txt"), "another uploaded file")
	refused(t, errorOf(upload.Import(t.Context(), f.project, catalog.Options{Format: "tei"}, Importing{}, false)), "no format")
	upload.size = MaxUploadSize - 5
	refused(t, add("b.txt"), "at most 2 GB")
	upload.files = maxUploadFiles
	refused(t, add("c.txt"), "at most 100,000 files")
	upload.Discard()
	same(t, "uploads left", f.uploadsLeft(), 0)
}
