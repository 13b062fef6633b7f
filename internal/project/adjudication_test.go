package project

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/adjudicate"
)

// dispute is a document in adjudication. Anna has left it as "ababc", and to
// Bram "she" is Bo and Oslo no mention: "abbb".
type dispute struct {
	*fixture
	anna, bram *fixture
	document   int64
	she, oslo  *Question
}

func newDispute(t *testing.T) dispute {
	f := newFixture(t).inNewProject("arrau")
	d := dispute{anna: f.member("anna", Annotator), bram: f.member("bram", Annotator), fixture: f.member("jude", Adjudicator)}
	d.document = f.add("one", meeting)
	d.anna.finish(d.document)
	d.bram.edit(d.document, link("b", "a2"), remove("c1"))
	d.bram.finish(d.document)
	wantError(t, "before it begins", errorOf(f.Adjudication(t.Context(), f.user, d.document)), ErrNotFound)
	check(f.Adjudicate(t.Context(), d.user, d.document, nil))
	same(t, "the topics", d.topics(), []string{"reference", "mention"})
	d.she, d.oslo = d.openQuestions(d.document)[0], d.openQuestions(d.document)[1]
	return d
}

// topics are those of the open questions, with who has changed something.
func (d dispute) topics() []string {
	topics := []string{}
	for _, q := range d.openQuestions(d.document) {
		topics = append(topics, string(q.Topic)+q.ChangedBy)
	}
	return topics
}

func (d dispute) want(when, grouping string, topics ...string) {
	d.Helper()
	same(d, "the layer and the open questions "+when, []any{d.grouping(d.document, Adjudicated), d.topics()}, []any{grouping, append([]string{}, topics...)})
}

func (d dispute) close() error { return d.FinishAdjudication(d.Context(), d.user, d.document) }

func (d dispute) state() State { return d.named("one").State }

func (d dispute) onResult(sub Submission) Entry {
	sub.Document, sub.Layer = d.document, Adjudicated
	return must(d.try(sub))
}

func TestAnswersMakeTheAdjudicatedLayerAndOutliveARestart(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	refused(t, d.close(), "2 open questions")
	sub := answering(d.document, d.she, "bram")
	sub.ID = "first"
	first := must(d.try(sub))
	same(t, "the provenance", first.Change.Rulings[0].After.From, []string{"bram"})
	d.want("after one answer", "abbbc", "mention")

	must(d.choose(d.document, d.she, "anna"))
	d.restart()
	same(t, "the answer to a repeat", must(d.try(sub)), first)
	d.want("after another answer, a restart and a repeat of the first", "ababc", "mention")
	refused(t, d.close(), "1 open question")

	must(d.choose(d.document, d.she, adjudicate.Both))
	must(d.choose(d.document, d.oslo, "bram"))
	check(d.close())
	d.want("at the end", "aba?b")
	same(t, "the state", d.state(), "adjudicated")
}

func TestBadAnswersChangeNothing(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	refused(t, errorOf(d.choose(d.document, &Question{ID: "gone"}, adjudicate.AsItStands)), "has changed since")
	mixed := answering(d.document, d.she, "bram")
	mixed.Answers = append(mixed.Answers, Answer{Question: d.oslo.ID, Option: "maybe"})
	refused(t, errorOf(d.try(mixed)), "not an answer")
	forged := annotation.Edit{Op: annotation.OpRule, Ruling: &annotation.Ruling{ID: d.she.ID, From: []string{"anna"}}}
	refused(t, errorOf(d.try(Submission{Document: d.document, Layer: Adjudicated, Edits: []annotation.Edit{forged}})), "by answering")
	own := answering(d.document, d.she, "bram")
	own.Layer = Own
	refused(t, errorOf(d.try(own)), "belong in the adjudicated layer")
	refused(t, errorOf(d.anna.choose(d.document, d.she, "anna")), "only their own")
	check(d.SetOpenLayers(t.Context(), d.project, true))
	refused(t, errorOf(d.anna.choose(d.document, d.she, "anna")), "only be read")
	check(d.saveScheme(d.schemeDraft(func(s *annotation.Scheme) { s.Ambiguity = false })))
	refused(t, errorOf(d.choose(d.document, d.she, adjudicate.Both)), "does not allow ambiguity")
	for _, layer := range []int64{d.desk(d.document, Adjudicated).Layer.ID, d.desk(d.add("two", "Other words."), Own).Layer.ID} {
		refused(t, d.Adjudicate(t.Context(), d.user, d.document, []int64{layer}), "has no layer")
	}
	same(t, "the revision and the open questions", []int{int(d.desk(d.document, Adjudicated).Layer.Revision), len(d.topics())}, []int{0, 2})
}

func TestUndoAndRestoreOpenQuestionsAgain(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	proposal := d.grouping(d.document, Adjudicated)
	must(d.choose(d.document, d.she, "bram"))
	answer := must(d.choose(d.document, d.oslo, "bram"))
	check(d.close())
	d.onResult(Submission{Edits: []annotation.Edit{remove(answerMention(d, 0))}})
	same(t, "the state after an edit by hand", d.state(), "adjudicated")

	undone := d.onResult(Submission{Revert: answer.ID})
	d.want("after an undo", "aaab", "mention")
	same(t, "the state after an undo", d.state(), "finished")
	d.onResult(Submission{Revert: undone.ID})
	d.want("after a redo", "aaa")
	check(d.close())

	d.onResult(Submission{Restore: new(int64(0))})
	d.want("after a restore", proposal, "reference", "mention")
	same(t, "the state after a restore", d.state(), "finished")
}

// answerMention finds a mention of the adjudicated layer by its place.
func answerMention(d dispute, position int) annotation.MentionID {
	at := At{d.document, Adjudicated}
	return must(d.PastLayer(d.Context(), d.user, at, d.desk(at.Document, at.Layer).Layer.Revision)).Mentions[position].ID
}

func TestTwoAdjudicatorsCannotOverruleEachOtherUnseen(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	kate := d.member("kate", Adjudicator)
	hers, annas := kate.window(d.document, Adjudicated), d.anna.window(d.document, Own)
	first := must(d.choose(d.document, d.she, "bram"))
	same(t, "the windows", []string{hers(), annas()}, []string{"edited", ""})

	fromHerWindow := func(q *Question, from string, revision int64) error {
		sub := answering(d.document, q, from)
		sub.Client, sub.Revision = "her window", revision
		return errorOf(kate.try(sub))
	}
	same(t, "a conflict", refused(t, fromHerWindow(d.she, "anna", 0), "by jude"), true)
	check(fromHerWindow(d.she, "bram", 0))
	check(fromHerWindow(d.oslo, "bram", 0))
	d.want("after the same answer, and one to another question", "abbb")
	check(fromHerWindow(d.she, "anna", first.Revision))
	d.want("after overruling what she has seen", "abab")
}

func TestALaterChangeIsANewQuestion(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	must(d.choose(d.document, d.she, "bram"))
	must(d.choose(d.document, d.oslo, "anna"))
	window := d.window(d.document, Adjudicated)
	change := d.bram.edit(d.document, remove("b2"))
	same(t, "the adjudicator's window", window(), "questioned")
	d.want("after a new disagreement", "abbbc", "mentionbram")
	d.bram.undo(change)
	d.want("after it is taken back", "abbbc")
	check(d.close())

	// The annotators agree now, and the adjudicated layer has what neither says.
	d.bram.edit(d.document, link("a", "a2"))
	d.want("after a change once it was finished", "abbbc", "referencebram")
	refused(t, d.close(), "1 open question")
	must(d.choose(d.document, d.openQuestions(d.document)[0], "bram, now"))
	check(d.close())
	d.restart()
	d.want("at the end", "ababc")
}

func TestALateAnnotatorCanBeIncluded(t *testing.T) {
	t.Parallel()
	d, ctx := newDispute(t), t.Context()
	d.settle(d.document, "anna")
	late := d.member("late", Annotator)
	d.give(d.document, "", late)
	late.edit(d.document, link("b", "a2"), remove("a1"))
	counts := func() []int {
		adjudication := must(d.Adjudication(ctx, d.user, d.document))
		return []int{len(adjudication.Sources), len(adjudication.LeftOut)}
	}
	same(t, "sources, and layers left out", counts(), []int{2, 1})
	d.want("while they are left out", "ababc")
	check(d.close())

	check(d.Adjudicate(ctx, d.user, d.document, nil))
	same(t, "sources, and layers left out", counts(), []int{3, 0})
	same(t, "the state", d.state(), "started")
	if topics := d.topics(); !slices.Contains(topics, "mention") || slices.Contains(d.openQuestions(d.document), d.oslo) {
		t.Errorf("the open questions are on %v", topics)
	}
	d.settle(d.document, "late")
	same(t, "mentions with their answers", d.named("one").Mentions, 4)
}

func TestExportSearchAndLinksFollowTheAdjudicatedLayer(t *testing.T) {
	t.Parallel()
	d := newDispute(t)
	d.start()
	two := d.add("two", "[Oslo|z GPE] grew.")
	d.anna.say(d.document, Decision{Entity: "c", Same: true, Other: &EntityRef{two, "z"}})
	followers := func() []any {
		copied := d.as(must(d.Users(t.Context()))[0]).inNewProject("")
		copied.importFS(d.export("corefud").fs())
		return []any{
			copied.grouping(copied.named("one").ID, Own),
			d.search(Query{Words: "oslo"}).Total, len(must(d.Standings(t.Context(), d.user, At{d.document, Adjudicated}))),
			must(d.CorpusEntities(t.Context(), d.project, "oslo", false, Page{}))[0].Members,
		}
	}
	must(d.choose(d.document, d.she, "bram"))
	must(d.choose(d.document, d.oslo, "anna"))
	with := followers()
	same(t, "with Oslo", with, []any{"abbbc", 2, 1, 2})
	removal := must(d.choose(d.document, d.oslo, "bram"))
	same(t, "without Oslo", followers(), []any{"abbb", 1, 0, 1})
	d.anna.wantLinks("in the layer that still has it", "c z")
	d.onResult(Submission{Revert: removal.ID})
	same(t, "after an undo", followers(), with)
}

func TestTheDemoHasDisputesAndOneSettled(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	check(f.AddDemo(ctx))
	f.project = must(f.ProjectNamed(ctx, "Demo")).ID
	same(t, "the team", f.roles(), []string{"ada:lead", "Model A:annotator", "Model B:annotator"})
	refused(t, errorOf(f.ResetPassword(ctx, "Model A")), "no account")
	refused(t, f.SetRole(ctx, f.project, "Model A", Lead), "no account")
	wantError(t, "signing in as a stand-in", errorOf(f.SignIn(ctx, "Model A", "")), ErrSignedOut)

	waiting := must(f.Queue(ctx, f.user, f.project)).ToAdjudicate
	same(t, "documents to adjudicate", len(waiting), 2)
	for _, d := range waiting {
		same(t, d.Name, f.states(d.ID), "finished Model A:finished Model B:finished")
		f.settle(d.ID, "Model B")
		f.wantResultAs(d.ID, "Model B")
	}
	settled := must(f.Documents(ctx, f.user, f.project, "school-boat", Page{}))[0]
	same(t, settled.Name, settled.State, "adjudicated")
	f.wantResultAs(settled.ID, "Model A")
}

func (f *fixture) wantResultAs(document int64, owner string) {
	f.Helper()
	layers := f.desk(document, Own).Layers
	source := layers[slices.IndexFunc(layers, func(l Layer) bool { return l.Title == owner })]
	same(f, "the adjudicated layer and that of "+owner, f.grouping(document, Adjudicated), f.grouping(document, LayerNumbered(source.ID)))
	if len(must(f.Adjudication(f.Context(), f.user, document)).Questions) == 0 {
		f.Errorf("the layers of document %d raise no question", document)
	}
}
