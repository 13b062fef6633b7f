package project

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

const report = "Mary Smith opened a clinic in Chicago on Monday. She said that the idea came from her brother. Smith thanked the United Nations."

func (f *fixture) preannotate(documents ...int64) Preannotated {
	return must(f.Preannotate(f.Context(), f.project, documents, quietly))
}

func TestPreannotationSuggestsWhereThereAreNoMentions(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	raw := f.add("raw", report)
	f.add("annotated", "[Ann|a] met Mary Smith.")
	german := story("german", "Es regnet in Berlin.")
	german.Document.Language = "de"
	f.addItem(german)
	events, stop := f.listen(f.user, f.named("raw"))
	defer stop()

	result, d := f.preannotate(), f.named("raw")
	same(t, "result", result, Preannotated{1, d.Mentions, []string{`german: skipped: there is no model for German; annotate a few documents, then train one and put it in use`}})
	same(t, "layer and open mentions", []any{d.CurrentKind, d.Open, f.named("annotated").Mentions}, []any{store.Resolver, d.Mentions, 1})
	same(t, "event", (<-events).Kind, Replaced)
	same(t, "Mary's type", f.search(Query{Words: "mary smith"}).Cards[0].Type, "person")
	same(t, "a second run", f.preannotate(raw), Preannotated{Documents: 1})
	wantError(t, "another project's document", errorOf(f.Preannotate(t.Context(), f.inNewProject("").project, []int64{raw}, quietly)), ErrNotFound)
}

func TestPreannotationKeepsWhatAPersonDid(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("raw", report)
	own := annotation.Mention{ID: "own", Span: annotation.Span{{End: len("Mary Smith")}}, Entity: "mary"}
	f.edit(d, annotation.Edit{Op: annotation.OpAdd, Mention: &own, Values: annotation.Values{Type: new("plant")}})
	added := f.preannotate(d).Mentions
	layer := f.working(d)
	mentions := layer.Mentions()
	// Their mention takes the place of one suggestion.
	same(t, "their mention and type", []any{mentions[0], layer.Entity("mary").Type, len(mentions)}, []any{own, "plant", added})
	if mentions[1].Span[0].Start == 0 {
		t.Errorf("%+v doubles their mention", mentions[1])
	}

	f.edit(d, remove(mentions[1].ID))
	f.edit(d, link("alone", mentions[2].ID))
	f.edit(d, annotation.Edit{Op: annotation.OpResize, Mentions: []annotation.MentionID{mentions[3].ID}, Span: annotation.Span{{Start: 11, End: 17}}})
	f.edit(d, remove(mentions[3].ID))
	before := f.working(d).Contents()
	f.preannotate(d)
	same(t, "the layer after another run", f.working(d).Contents(), before)
	if len(f.as(f.addUser("grace")).working(d).Mentions()) < added {
		t.Error("the next annotator does not start from the suggestions")
	}
}

func TestPreannotationUsesTheProjectsTypes(t *testing.T) {
	t.Parallel()
	f := newFixture(t).inNewProject("ace2005")
	d := f.add("raw", report)
	f.preannotate()
	layer, types := f.working(d), map[string]string{}
	for _, m := range layer.Mentions() {
		entity := layer.Entity(m.Entity)
		types[annotation.Text(report).Phrase(m.Span)] = entity.Type
		if entity.Type == "" || annotation.ACEType(entity.Type) != entity.Type {
			t.Errorf("%+v is not of an ACE type", entity)
		}
	}
	same(t, "types", []string{types["Mary Smith"], types["Chicago"], types["Monday"]}, []string{"PER", "GPE", ""})
}

func TestCandidatesAreEntitiesOfTheUsersLayer(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", strings.Replace(strings.Replace(report, "Mary Smith", "[Mary Smith|a person]", 1), "She", "[she|b person]", 1))
	f.edit(d, link("renamed", "a1"))
	candidates := must(f.Candidates(t.Context(), f.user, At{Document: d}, "b1", 5))
	if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Entity == "renamed" && c.Antecedent == "a1" && c.Probability > 0 }) {
		t.Errorf("the candidates are %+v", candidates)
	}
	same(t, "for a mention that has gone", len(must(f.Candidates(t.Context(), f.user, At{Document: d}, "gone", 5))), 0)
}
