package project

import (
	"errors"
	"testing"

	"referent/annotation"
)

func TestMergingAndSplittingCorpusEntities(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Ann", "c Dr Lee", "d Dr Lee")
	f.prelink()
	ann, lee := f.corpusEntity(at["a"].Document, "a"), f.corpusEntity(at["c"].Document, "c")
	must(f.try(Submission{Description: &Description{lee, "Lee", "A surgeon.", &[]annotation.Identifier{{Resource: "wikidata", ID: "q1"}}}}))
	refused(t, errorOf(f.try(Submission{Merger: &Merger{ann, ann}})), "with itself")
	wantError(t, "merging nothing", errorOf(f.try(Submission{Merger: &Merger{"none", ann}})), ErrNotFound)

	merged := must(f.try(Submission{Merger: &Merger{From: lee, Into: ann}}))
	same(t, "pre-linking again", f.prelink(), Prelinked{})
	f.wantLinks("merged", "a? b? c? d?")
	same(t, "the merged entity", must(f.CorpusEntity(t.Context(), f.user, f.project, ann, Page{})).CorpusEntity, annotation.CorpusEntity{
		ID: ann, Label: "Ann", Type: "PER", Description: "A surgeon.", Identifiers: []annotation.Identifier{{Resource: "Wikidata", ID: "Q1"}},
	})
	same(t, "names", must(f.Profile(t.Context(), f.user, f.project, ann)).Names, []NameCount{{"Ann", 2}, {"Dr Lee", 2}})

	split := must(f.try(Submission{Regrouping: &Regrouping{Groups: []Group{{Entities: []EntityRef{at["b"], at["c"]}}}}}))
	f.wantLinks("split", "a? b! c! d? | b c")
	same(t, "its label", split.Change.CorpusEntities[0].After.Label, "Dr Lee")
	f.undo(split)
	f.undo(merged)
	f.wantLinks("undone", "a? b? | c? d?")
	same(t, "identifiers", len(must(f.CorpusEntity(t.Context(), f.user, f.project, lee, Page{})).Identifiers), 1)
	refused(t, errorOf(f.try(Submission{Regrouping: &Regrouping{Groups: []Group{{Entities: []EntityRef{at["b"], at["b"]}}}}})), "named twice")
}

func TestOutsideIdentifiers(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Ann", "c Bo", "d Bo")
	f.prelink()
	ann, bo := f.corpusEntity(at["a"].Document, "a"), f.corpusEntity(at["c"].Document, "c")
	identify := func(id annotation.CorpusEntityID, resource, value string) error {
		return errorOf(f.try(Submission{Description: &Description{id, "Name", "", &[]annotation.Identifier{{Resource: resource, ID: value}}}}))
	}
	for _, c := range [][4]string{
		{"VIAF", " 123 ", "VIAF", "123"},
		{"Wikipedia", "https://www.wikidata.org/wiki/Q42", "Wikidata", "Q42"},
		{"any", "https://en.m.wikipedia.org/wiki/Caf%C3%A9_Society#Plot", "Wikipedia", "Café_Society"},
		{"wikipedia", "Ann  Lee (100% singer)", "Wikipedia", "Ann_Lee_(100%_singer)"},
	} {
		check(identify(ann, c[0], c[1]))
		same(t, c[1], must(f.CorpusEntity(t.Context(), f.user, f.project, ann, Page{})).Identifiers, []annotation.Identifier{{Resource: c[2], ID: c[3]}})
	}
	refused(t, identify(bo, "Wikidata", "Bo"), "looks like Q42")
	refused(t, identify(bo, "", "Bo"), "needs a source")
	refused(t, identify(bo, "referent", string(ann)), "another source")
	if taken, ok := errors.AsType[*IdentifierTaken](identify(bo, "Wikipedia", "Ann Lee (100% singer)")); !ok || taken.By.ID != ann {
		t.Errorf("a second corpus entity with one identifier gives %v", taken)
	}
}

func TestCompanionsFavourWhatIsSpecificToAnEntity(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	one := f.add("one", "[Ann|a PER] of [Acme|b ORG] in [Oslo|c GPE] met [Di|d PER].")
	f.add("two", "[Ann|a PER] of [Acme|b ORG] in [Oslo|c GPE].")
	f.add("three", "[Oslo|c GPE] and [Bo|e PER].")
	f.add("four", "[Oslo|c GPE] and [Bo|e PER].")
	f.prelink()
	var got []any
	for _, c := range must(f.Profile(t.Context(), f.user, f.project, f.corpusEntity(one, "a"))).Companions {
		got = append(got, c.Label, c.Shared)
	}
	same(t, "companions", got, []any{"Acme", 2, "Oslo", 2})
}

func TestACardShowsTheSentencesThatTellMost(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	one := f.add("one", "[Ann Lee|a PER] Resigns\n\nThen [she|a] left by the back door, and nobody saw where to.\n\n"+
		"It was a long day at the council for [Lee|a] and for many others.\n\n[Lee|a], [the mayor|a], resigned on Monday after a long dispute.")
	f.lone("b Ann Lee")
	f.prelink()
	excerpts := must(f.CorpusEntity(t.Context(), f.user, f.project, f.corpusEntity(one, "a"), Page{})).Cards[1].Excerpts
	same(t, "mentions", []annotation.MentionID{excerpts[0].Mention, excerpts[1].Mention}, []annotation.MentionID{"a4", "a3"})
}
