package project

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/store"
	"referent/internal/testenv"
)

// addFerries adds documents that mark only boats, which no built-in model does.
func (f *fixture) addFerries(count int) (ids []int64) {
	for i := range count {
		boat := []string{"ferry", "tug", "barge", "trawler"}[i%4]
		ids = append(ids, f.add(fmt.Sprint("ferry", i), strings.Repeat(
			fmt.Sprintf("The mayor saw [the %s|b VEH Water] on Monday. She said that [it|b] was late. Smith sold [the %[1]s|b] in Chicago. ", boat), 3+i)))
	}
	return ids
}

func (f *fixture) inUse() Model {
	models := must(f.Models(f.Context(), f.project))
	return models[slices.IndexFunc(models, func(m Model) bool { return m.InUse })]
}

func (f *fixture) suggested(document int64) (phrases []string) {
	text := annotation.Text(must(f.Text(f.Context(), document)).Text)
	for _, m := range f.working(document).Mentions() {
		phrases = append(phrases, text.Phrase(m.Span))
	}
	return phrases
}

func TestTrainSwitchAndSwitchBack(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).inNewProject("ace2005").start(), t.Context()
	builtin := f.inUse()
	same(t, "the model that an ACE scheme picks", builtin.ID, "ace")
	f.addFerries(6)
	job := f.await(must(f.QueueTraining(ctx, f.project, Training{})), ended)
	same(t, "the job", []any{job.State, job.Outcome.Errors, job.Done > 900}, []any{store.Done, nil, true})

	trained := must(f.Models(ctx, f.project))[0]
	trial := trained.Trial
	same(t, "learned, held out, the rival, in use", []any{len(trial.Learned), len(trial.HeldOut), trial.Rival, f.inUse().ID}, []any{4, 2, builtin.Name, builtin.ID})
	if trial.Scores.Chains < trial.RivalScores.Chains+0.1 {
		t.Errorf("the trained model scores %+v, and the built-in one %+v", trial.Scores, trial.RivalScores)
	}

	const text = "The mayor saw the ferry on Monday. She said that it was late."
	check(f.UseModel(ctx, f.project, trained.ID))
	refused(t, f.RemoveModel(ctx, f.project, trained.ID), "in use")
	f.restart()
	first := f.add("first", text)
	f.preannotate(first)
	same(t, "what the trained model suggests", f.suggested(first), []string{"the ferry", "it"})

	check(f.UseModel(ctx, f.project, builtin.ID))
	second := f.add("second", text+" ")
	if f.preannotate(second); !slices.Contains(f.suggested(second), "The mayor") {
		t.Errorf("after switching back the suggestions are %q", f.suggested(second))
	}

	other := f.inNewProject("")
	refused(t, other.UseModel(ctx, other.project, trained.ID), "has no model")
	_, file, err := f.ModelFile(ctx, f.project, trained.ID)
	check(err)
	refused(t, errorOf(other.AddModel(ctx, other.project, "cut.model", bytes.NewReader(file[:len(file)/2]))), "cut.model")
	id := must(other.AddModel(ctx, other.project, "boats.model", bytes.NewReader(file)))
	check(other.UseModel(ctx, other.project, id))
	same(t, "the uploaded model", []any{other.inUse().Name, other.inUse().Recipe}, []any{"boats", trained.Recipe})
	check(f.RemoveModel(ctx, f.project, trained.ID))
	refused(t, f.UseModel(ctx, f.project, trained.ID), "has no model")
}

func TestBadModelsAndTrainingsAreRefusedAtOnce(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	refused(t, errorOf(f.AddModel(ctx, f.project, "notes.txt", strings.NewReader("Dear all"))), "notes.txt")
	refused(t, errorOf(f.AddModel(ctx, f.project, "next.model", strings.NewReader("referent-model 99\n"))), "newer")
	refused(t, f.RemoveModel(ctx, f.project, "general"), "built-in")
	refused(t, f.UseModel(ctx, f.project, "../general.model"), "has no model")

	f.addFerries(2)
	refused(t, errorOf(f.QueueTraining(ctx, f.project, Training{})), "this project has 2")
	f.add("third", "[Ann|a] saw [herself|a].")
	refused(t, errorOf(f.QueueTraining(ctx, f.project, Training{FinishedOnly: true})), "this project has 0")
	refused(t, errorOf(f.QueueTraining(ctx, f.project, Training{Recipe: "../resolver/recipes/soon.json"})), "no built-in recipe")
	refused(t, errorOf(f.QueueTraining(ctx, f.project, Training{Recipe: "mine.json", RecipeFile: []byte("{")})), "mine.json")
	same(t, "models and jobs", []int{len(read(f, func(tx *store.Tx) ([]store.Model, error) { return tx.Models(f.project) })), len(must(f.Jobs(ctx, f.project)))}, []int{0, 0})
}

func TestLessonsAreReviewedWork(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ids := f.addFerries(3)
	f.edit(ids[0], remove("b2"))
	check(f.Finish(ctx, f.user, ids[0]))
	f.edit(ids[1], remove("b2"))
	unreviewed := f.add("raw", report)
	f.preannotate(unreviewed)
	check(f.Finish(ctx, f.user, unreviewed))

	var kinds []store.LayerKind
	for _, l := range read(f, func(tx *store.Tx) ([]lesson, error) { return lessons(tx, f.project, false) }) {
		kinds = append(kinds, l.layer.Kind)
	}
	same(t, "the layers", kinds, []store.LayerKind{store.Annotator, store.Imported, store.Imported})
	same(t, "the counts", must(f.Material(ctx, f.project)), Material{Finished: 1, Imported: 2, Languages: []string{"en"}})
}

func TestHeldOutDocumentsAreNewToTheRival(t *testing.T) {
	t.Parallel()
	var all []lesson
	for id := range int64(10) {
		all = append(all, lesson{document: Document{ID: id, Name: fmt.Sprint("story", id)}})
	}
	learned, heldOut, saw := holdOut(all, Model{Trial: &Trial{Learned: []int64{0, 1, 2, 3, 4, 5, 6, 8, 9}}})
	same(t, "learned, held out, the first, seen", []any{len(learned), len(heldOut), heldOut[0].document.ID, saw}, []any{8, 2, 7, 1})
}

// BenchmarkEditsDuringTraining reports how long an annotator waits for the
// candidates of a mention and for its edit, before and while GUM's biographies
// and news are learned.
func BenchmarkEditsDuringTraining(b *testing.B) {
	f := newFixture(b).start()
	f.importPaths(must(filepath.Glob(filepath.Join(testenv.Shared(b, "data/gum/train/dep"), "GUM_[bn]*")))...)
	d := must(f.Documents(b.Context(), f.user, f.project, "GUM_news", Page{}))[0].ID
	mentions := f.working(d).Mentions()
	annotate := func(name string, more func(steps int) bool) {
		var waits []time.Duration
		for i := 0; more(i); i++ {
			m, began := mentions[i%len(mentions)], time.Now()
			must(f.Candidates(b.Context(), f.user, At{Document: d}, m.ID, 8))
			f.edit(d, annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{m.ID}, Values: annotation.Values{Attributes: annotation.Attributes{"n": unique("")}}})
			waits = append(waits, time.Since(began))
			time.Sleep(50 * time.Millisecond)
		}
		slices.Sort(waits)
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, name+"-p50-ms")
		b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, name+"-p95-ms")
	}
	for b.Loop() {
		annotate("idle", func(steps int) bool { return steps < 200 })
		job, began := must(f.QueueTraining(b.Context(), f.project, Training{})), time.Now()
		annotate("training", func(int) bool { return must(f.Job(b.Context(), job.ID)).Active() })
		b.ReportMetric(time.Since(began).Seconds(), "training-s")
		b.Log(must(f.Job(b.Context(), job.ID)).Outcome)
	}
}
