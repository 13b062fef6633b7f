package project

import (
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/store"
)

const quarrel = "[Ann|a PER] met [Bea|b PER]. Then [she|a] left, and [her|b] dog barked."

// disputing has ada and bo finish a document, in which bo moves "she" to Bea.
func disputing(t *testing.T) (ada, bo *fixture, document int64) {
	ada = newFixture(t)
	bo = ada.as(ada.addUser("bo"))
	document = ada.add("quarrel", quarrel)
	bo.edit(document, link("b", "a2"))
	ada.finishes(document)
	bo.finishes(document)
	return ada, bo, document
}

func (f *fixture) finishes(document int64) { check(f.Finish(f.Context(), f.user, document)) }

func (f *fixture) agreement() Agreement {
	return must(f.Agreement(f.Context(), AgreementQuery{Project: f.project}, agreement.MASI))
}

func (f *fixture) disagreements(measure string, page Page) Disagreements {
	return must(f.Disagreements(f.Context(), DisagreementQuery{AgreementQuery: AgreementQuery{Project: f.project}, Measure: measure}, page))
}

func TestAgreementFollowsFinishedWork(t *testing.T) {
	ada, bo, document := disputing(t)
	same(t, "disputed", ada.agreement().Figures[agreement.MASI].Disputed, 4)

	bo.edit(document, link("a", "a2"))
	reopened := ada.agreement()
	same(t, "documents and those waiting", []int{len(reopened.Documents), reopened.Waiting}, []int{0, 1})
	unfinished := must(ada.Agreement(t.Context(), AgreementQuery{Project: ada.project, Unfinished: true}, agreement.MASI))
	same(t, "with unfinished work", unfinished.Figures[agreement.MASI], agreement.Figure{Value: new(1.0), Items: 4})

	bo.finishes(document)
	same(t, "once finished", ada.agreement().Figures[agreement.MASI], agreement.Figure{Value: new(1.0), Items: 4})
}

func TestAgreementFollowsTheSchemeAndTheOptions(t *testing.T) {
	ada, bo, document := disputing(t)
	for _, f := range []*fixture{ada, bo} {
		f.edit(document, annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"a1"}, Values: annotation.Values{Attributes: annotation.Attributes{"mood": f.user.Name}}})
		f.finishes(document)
	}
	before := ada.agreement()
	check(ada.store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SetScheme(ada.project, &annotation.Scheme{Version: annotation.SchemeVersion, Attributes: []annotation.Attribute{{Name: "mood"}}})
	}))
	after := ada.agreement().Attributes
	same(t, "the new attribute", after[len(before.Attributes):][0].Key, "attribute.mood")

	direct := must(ada.Agreement(t.Context(), AgreementQuery{Project: ada.project, Chains: agreement.NoChain}, agreement.MASI))
	same(t, "disputed antecedents", direct.Figures[agreement.MASI].Disputed, 2)
	refused(t, errorOf(ada.Agreement(t.Context(), AgreementQuery{Project: ada.project, Chains: "longest"}, agreement.MASI)), `"longest"`)
}

func TestAgreementNamesHeadStarts(t *testing.T) {
	ada, bo, _ := disputing(t)
	cy := ada.as(ada.addUser("cy"))
	for _, f := range []*fixture{ada, bo, cy} {
		check(ada.SetRole(t.Context(), ada.project, f.user.Name, Lead))
	}
	const raw = "Maria Lopez joined the bank. She had worked in Lisbon."
	early, late := ada.add("early", raw), ada.add("late", raw+" Then she left.")
	must(ada.Assign(t.Context(), ada.project, Assigning{Documents: []int64{early}, Users: []int64{cy.user.ID}, Start: store.FromBlank}))
	// These two begin before the resolver has run.
	for _, f := range []*fixture{ada, bo} {
		f.edit(late, annotation.Edit{Op: annotation.OpAdd, Mention: &annotation.Mention{ID: "m", Span: annotation.Span{{Start: 0, End: 11}}, Entity: "e"}})
	}
	must(ada.Preannotate(t.Context(), ada.project, []int64{early, late}, quietly))
	for _, f := range []*fixture{ada, bo} {
		f.finishes(early)
		f.finishes(late)
	}
	cy.finishes(early)

	pair := agreement.Pair{"ada", "bo"}
	same(t, "head starts", ada.agreement().HeadStarts, []HeadStart{
		{"early", pair, store.FromSuggestions}, {"late", pair, store.FromSuggestions}, {"quarrel", pair, store.FromImported},
	})
}

func TestDisagreementsComeInPagesWithTheirSentences(t *testing.T) {
	ada, bo, _ := disputing(t)
	ada.finishes(ada.add("agreed", quarrel))
	bo.finishes(ada.named("agreed").ID)
	second := ada.add("rematch", quarrel)
	bo.edit(second, remove("b2"))
	ada.finishes(second)
	bo.finishes(second)

	var seen []string
	for offset := 0; offset < 6; offset += 2 {
		for _, d := range ada.disagreements(agreement.MASI, Page{Offset: offset, Limit: 2}).List {
			seen = append(seen, d.Document+" "+d.Text)
		}
	}
	same(t, "listed", seen, []string{"quarrel she", "quarrel Ann", "quarrel Bea", "rematch Bea"})

	found := ada.disagreements(agreement.Spans, Page{Limit: 9}).List[0]
	layers := read(ada, func(tx *store.Tx) (store.Layers, error) { return tx.Layers(second) })
	same(t, "sentence", found.Excerpt, Excerpt{Before: "Then she left, and ", Text: "her", After: " dog barked."})
	same(t, "answers", found.Answers, []agreement.Opinion{{Annotator: "ada", Text: "Marked"}, {Annotator: "bo", Text: "Not marked", Silent: true}})
	same(t, "layers", found.Layers, []int64{layers.Find(store.Annotator, ada.user.ID).ID, layers.Find(store.Annotator, bo.user.ID).ID})
}

func TestAgreementOnLinksCountsThoseJudgedTwice(t *testing.T) {
	ada := newFixture(t)
	bo := ada.as(ada.addUser("bo"))
	const people = "[Ann|a PER] met [Bea|b PER] and [Cy|c PER]."
	one := ada.add("one", people)
	ada.add("two", people)
	ada.prelink()
	judge := func(f *fixture, entity annotation.EntityID, same bool) Entry {
		return f.say(one, Decision{Entity: entity, Same: same, CorpusEntity: ada.corpusEntity(one, entity)})
	}
	for _, entity := range []annotation.EntityID{"a", "b", "c"} {
		judge(ada, entity, true)
	}
	judge(bo, "a", true)
	overturned := judge(bo, "b", false)

	// One "no" among four answers is just what chance would give.
	same(t, "figure", ada.agreement().Figures[agreement.LinkVerdicts], agreement.Figure{Value: new(0.0), Items: 2, Disputed: 1})
	list := ada.disagreements(agreement.LinkVerdicts, Page{Limit: 9}).List
	same(t, "listed", []any{len(list), list[0].Text, list[0].About, list[0].Answers}, []any{
		1, "Bea", "Link to “Bea”", []agreement.Opinion{{Annotator: "ada", Text: "The same"}, {Annotator: "bo", Text: "Not the same"}},
	})
	bo.undo(overturned)
	same(t, "after undo", ada.agreement().Figures[agreement.LinkVerdicts], agreement.Figure{Items: 1})
}

func TestAgreementOverTimeIsCumulative(t *testing.T) {
	ada, bo, first := disputing(t)
	second := ada.add("agreed", quarrel)
	ada.finishes(second)
	bo.finishes(second)
	earlier := time.Date(2020, time.March, 3, 0, 0, 0, 0, time.Local)
	check(ada.store.Write(t.Context(), func(tx *store.Tx) error {
		for _, task := range must(tx.Assignments(first)) {
			task.FinishedAt = earlier.Add(time.Hour).Unix()
			check(tx.SaveAssignment(task))
		}
		return nil
	}))
	days := must(ada.AgreementTrend(t.Context(), ada.project)).Days
	same(t, "days", []any{len(days), days[0].Day, days[0].Documents, days[1].Documents}, []any{2, earlier, 1, 2})
	same(t, "items", []int{days[0].Figures[agreement.MASI].Items, days[1].Figures[agreement.MASI].Items}, []int{4, 8})
}
