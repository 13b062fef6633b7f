package project

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

const jobStory = "[Nora Vale|a PER] works for [Harbour Bank|b ORG]. [Harbour Bank|b] is based in [Leeds|c GPE]. [Nora|a] is married to [Tom Reed|d PER]."

func (f *fixture) relations(document int64) (written []string) {
	layer := f.working(document)
	for _, r := range layer.Relations() {
		written = append(written, strings.TrimSpace(fmt.Sprint(layer.Mention(r.From).Entity, " ", r.Type, " ", layer.Mention(r.To).Entity, " ", r.Status)))
	}
	slices.Sort(written)
	return written
}

func (f *fixture) relation(document int64, relationType string) annotation.Relation {
	all := f.working(document).Relations()
	return *all[slices.IndexFunc(all, func(r *annotation.Relation) bool { return r.Type == relationType })]
}

func (f *fixture) suggestAll() store.JobOutcome {
	return must(f.suggestAllRelations(f.Context(), f.project, quietly))
}

func TestSuggestedRelationsYieldToDecisions(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	d := f.add("story", jobStory)
	same(t, "summary", f.suggestAll().Summary, "Suggested 3 relations in 1 document.")
	same(t, "suggested", f.relations(d), []string{"a ORG-AFF b suggested", "a PER-SOC d suggested", "b GEN-AFF c suggested"})

	changed, turned := f.relation(d, "ORG-AFF"), f.relation(d, "GEN-AFF")
	changed.Type, changed.Status = "PHYS", annotation.Confirmed
	turned.From, turned.Statements, turned.Status = "d1", nil, annotation.Confirmed
	f.edit(d, annotation.Edit{Op: annotation.OpRelate, Relation: &changed}, annotation.Edit{Op: annotation.OpRelate, Relation: &turned})
	deletion := f.edit(d, annotation.Edit{Op: annotation.OpUnrelate, Relation: new(f.relation(d, "PER-SOC"))})
	again := func(when string, want ...string) {
		t.Helper()
		f.suggestAll()
		must(f.SuggestRelationsAt(f.Context(), f.user, At{Document: d}))
		same(t, when, f.relations(d), want)
	}
	again("after deciding", "a PHYS b", "d GEN-AFF c")
	undone := f.undo(deletion)
	again("after undoing the deletion", "a PER-SOC d suggested", "a PHYS b", "d GEN-AFF c")
	f.undo(undone)
	again("after redoing it", "a PHYS b", "d GEN-AFF c")
}

func TestSuggestingInTheEditorIsOneStepOfUndoAndFollowsTheScheme(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	d := f.add("story", jobStory)
	entry := must(f.SuggestRelationsAt(f.Context(), f.user, At{Document: d}))
	same(t, "relations", len(f.relations(d)), 3)
	f.undo(entry)
	same(t, "after undo", len(f.relations(d)), 0)

	scheme := must(annotation.BuiltinScheme("ace2005"))
	scheme.RelationTypes = []annotation.Type{{Name: "PER-SOC"}}
	check(f.store.Write(f.Context(), func(tx *store.Tx) error { return tx.SetScheme(f.project, scheme) }))
	must(f.SuggestRelationsAt(f.Context(), f.user, At{Document: d}))
	same(t, "in a narrow scheme", append(f.relations(d), f.relation(d, "PER-SOC").Subtype), []string{"a PER-SOC d suggested", ""})

	f = f.inNewProject("plain")
	refused(t, errorOf(f.QueueRelationSuggestions(f.Context(), f.project)), "the scheme has none of these")
}

func (f *fixture) addRelated(name, marked string, relations ...annotation.Relation) int64 {
	item := story(name, marked)
	for i, r := range relations {
		r.ID, r.Statements = annotation.RelationID(fmt.Sprint("r", i)), []annotation.Statement{{ID: fmt.Sprint("s", i), From: r.From, To: r.To}}
		must(item.Layer.Apply(annotation.Edit{Op: annotation.OpRelate, Relation: &r}))
	}
	return f.addItem(item)
}

func TestOtherLanguagesAndImportedRelationsAreLeftAlone(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	german := story("german", jobStory)
	german.Document.Language = "de"
	d, own := f.addItem(german), f.addRelated("own", jobStory+" ", annotation.Relation{Type: "PHYS", From: "a1", To: "b1"})
	warnings := strings.Join(f.suggestAll().Warnings, "\n")
	if !strings.Contains(warnings, "german: skipped: the relation model open was not trained on German") || !strings.Contains(warnings, "own: skipped: it was imported with relations") {
		t.Error(warnings)
	}
	same(t, "relations", slices.Concat(f.relations(d), f.relations(own)), []string{"a PHYS b"})
}

func TestAProjectTrainsSwitchesAndSharesItsOwnExtractor(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	const text = "[%s|a PER] dislikes [Harbour Bank|b ORG]. [Tom|c PER] saw [Leeds|d GPE]."
	bare := f.add("bare", fmt.Sprintf(text, "Zoe"))
	for name := range strings.FieldsSeq("Ann Bob Carl") {
		refused(t, errorOf(f.QueueRelationTraining(f.Context(), f.project, RelationTraining{})), "at least 3")
		f.addRelated(name, fmt.Sprintf(text, name), annotation.Relation{Type: "METONYMY", From: "a1", To: "b1"})
	}
	same(t, "summary", must(f.trainRelations(f.Context(), f.project, RelationTraining{Harvest: true}, quietly)), "On 1 held-out document the new model scores 100.0.")
	own := must(f.RelationModels(f.Context(), f.project))[0]
	same(t, "model", fmt.Sprint(own.Name, own.Types, own.InUse, *own.Marks[0].Builtin), "relations on 2 documents, harvesting from 1[METONYMY] false 0")

	check(f.UseRelationModel(f.Context(), f.project, own.ID))
	refused(t, f.RemoveRelationModel(f.Context(), f.project, own.ID), "is in use")
	f.suggestAll()
	same(t, "relations", f.relations(bare), []string{"a METONYMY b suggested"})

	other := f.inNewProject("ace2005")
	refused(t, other.UseRelationModel(f.Context(), other.project, own.ID), "no such relation model")
	_, file, err := f.RelationModelFile(f.Context(), f.project, own.ID)
	check(err)
	refused(t, other.AddRelationModel(f.Context(), other.project, "cut.model", bytes.NewReader(file[:99])), "cut short")
	check(other.AddRelationModel(f.Context(), other.project, "shared.model", bytes.NewReader(file)))
	same(t, "uploaded", must(other.RelationModels(f.Context(), other.project))[0].Types, []string{"METONYMY"})

	check(f.UseRelationModel(f.Context(), f.project, 0))
	check(f.RemoveRelationModel(f.Context(), f.project, own.ID))
	same(t, "models", len(must(f.RelationModels(f.Context(), f.project))), 1)
}

func TestACorpusEntitysRelationsAreSummedFromTheLayersThatOneSees(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	grace := f.member("grace", Annotator)
	job := annotation.Relation{Type: "ORG-AFF", From: "a1", To: "b1"}
	f.addRelated("one", "[Ann Lee|a PER] joined [Harbour Bank|b ORG].", job)
	job.Status = annotation.Suggested
	two := f.addRelated("two", "[Ann Lee|a PER] left [Harbour Bank|b ORG] for [Zanzibar|c GPE].", job)
	f.prelink()
	f.edit(two, annotation.Edit{Op: annotation.OpRelate, Relation: &annotation.Relation{ID: "private", Type: "PHYS", From: "a1", To: "c1"}})

	ties := func(f *fixture, of annotation.EntityID) (written []string) {
		for _, tie := range must(f.Ties(t.Context(), f.user, f.project, f.corpusEntity(two, of))).List {
			written = append(written, fmt.Sprint(tie.Type, " ", tie.Other, " inward:", tie.Inward, " linked:", tie.CorpusEntity != "", " confirmed:", tie.Confirmed, " in ", tie.Documents))
		}
		return written
	}
	const employer = "ORG-AFF Harbour Bank inward:false linked:true confirmed:true in 2"
	same(t, "for the lead", ties(f, "a"), []string{employer, "PHYS Zanzibar inward:false linked:false confirmed:true in 1"})
	same(t, "for an annotator", ties(grace, "a"), []string{employer})
	same(t, "from the other side", ties(f, "b"), []string{"ORG-AFF Ann Lee inward:true linked:true confirmed:true in 2"})
}

func TestSuggestingChainsAfreshKeepsConfirmedRelationsAndMayDropSuggestedOnes(t *testing.T) {
	f := newFixture(t).inNewProject("ace2005")
	item := story("story", "[Ann Lee|a PER] sang [very|b ORG] well [and|c GPE] left.")
	contents := item.Layer.Contents()
	for i := range contents.Mentions {
		contents.Mentions[i].Status = annotation.Suggested
	}
	contents.Relations = []annotation.Relation{{ID: "kept", Type: "ART", From: "a1", To: "b1"}, {ID: "open", Type: "PHYS", From: "a1", To: "c1", Status: annotation.Suggested}}
	item.Layer = must(annotation.NewLayer(len(item.Document.Text), contents))
	d := f.addItem(item)
	must(f.Resuggest(t.Context(), f.user, At{Document: d}))
	layer := f.working(d)
	same(t, "relations, and their mentions", []any{len(layer.Relations()), layer.Relations()[0].ID, layer.Mention("b1") != nil, layer.Mention("c1") != nil}, []any{1, "kept", true, false})
}
