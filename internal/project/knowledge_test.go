package project

import (
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/shelf"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wikipedia/wikipediatest"
	"referent/internal/store"
)

func (f *fixture) shelve(dump string) Job {
	upload := f.NewUpload()
	check(upload.Add("dump.xml", strings.NewReader(dump)))
	return must(upload.Shelve(f.Context(), KnowledgeUpload{Action: BuildWikipedia}))
}

func TestReasonsFollowTheStoresOfAnotherProcessAndTheProjectsOwnCounts(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	const text = "They joined [Zorbex|a ORG] in May. Then [the league|b ORG] shrank."
	other := f.inNewProject("")
	here, there := f.add("story", text), other.add("story", text)
	f.add("notes", "There are leagues such as [Zorbex|a ORG].")
	reasons := func(f *fixture, document int64) (texts []string) {
		var last annotation.MentionID
		for _, m := range f.working(document).Mentions() {
			last = m.ID
		}
		for _, c := range must(f.Candidates(ctx, f.user, At{Document: document}, last, 5)) {
			for _, reason := range c.Reasons {
				texts = append(texts, fmt.Sprintf("%s (%s)", reason.Text, reason.Source))
			}
		}
		return texts
	}
	same(t, "with no source", reasons(f, here), []string(nil))

	f.start().await(must(f.QueuePatternCount(ctx, f.project)), ended)
	same(t, "with its own counts", reasons(f, here), []string{"Zorbex is named as a league once (pattern counts)"})
	same(t, "in another project", reasons(other, there), []string(nil))

	dump := wikipediatest.File(t, "dump.xml", wikipediatest.Dump("@ Zorbex\n[[Category:Chess leagues]]"))
	must(shelf.New(f.folder).Build(ctx, wikipedia.Input{Sources: bulk.Sources{Paths: []string{dump}}}, nil))
	same(t, "with a store", reasons(other, there), []string{"Zorbex is a league (Wikipedia)"})
	check(shelf.New(f.folder).Remove(shelf.WikipediaID))
	same(t, "once it is gone", reasons(other, there), []string(nil))
}

func TestWorkOnSharedStoresIsForAdministratorsAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	admin, lead := f.user, f.member("lena", Lead).user
	admin.Admin = true
	dump := wikipediatest.Dump(wikipediatest.Examples)
	cancelled, built, cut := f.shelve(dump), f.shelve(dump), f.shelve(dump[:900])

	same(t, "a lead's jobs", must(f.KnowledgeJobs(ctx, lead, f.project)), []Job{})
	wantError(t, "a lead reading one", errorOf(f.Authorize(ctx, lead, Scope{Job: built.ID}, Lead)), ErrNotFound)
	wantError(t, "a lead cancelling one", f.DismissKnowledgeJob(ctx, lead, f.project, built.ID), ErrNotFound)
	refused(t, f.RemoveStore(lead, shelf.WikipediaID), "administrators")
	must(f.Authorize(ctx, admin, Scope{Job: built.ID}, Lead))
	check(f.DismissKnowledgeJob(ctx, admin, f.project, cancelled.ID))

	f.restart()
	f.start()
	cut = f.await(cut, ended)
	same(t, "states", []store.JobState{f.await(cancelled, ended).State, f.await(built, ended).State, cut.State}, []store.JobState{store.Cancelled, store.Done, store.Failed})
	if message := cut.Outcome.Errors[0]; !strings.HasPrefix(message, "dump.xml:") || !strings.Contains(message, "cut short") {
		t.Errorf("the job says %q", message)
	}
	same(t, "the store", must(f.Stock(ctx, f.project)).Wikipedia.Look("NBA").Page(), "National Basketball Association")
	same(t, "uploads left", f.uploadsLeft(), 0)
}
