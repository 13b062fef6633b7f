package project

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/search"
)

func (f *fixture) found(query string, view search.View) Found {
	check(f.CatchUp(f.Context()))
	return must(must(f.Find(f.Context(), f.user, Finding{Project: f.project, Query: query, View: view})).Page(f.Context(), Page{}))
}

// wantMentions takes each as its id, after its annotator's name if it has one.
func (f *fixture) wantMentions(query, want string) {
	f.Helper()
	var got []string
	for _, row := range f.found(query, search.Mentions).Rows {
		got = append(got, strings.TrimPrefix(row.Examples[0].Annotator+"/"+string(row.Examples[0].Mention), "/"))
	}
	same(f, query, strings.Join(got, " "), want)
}

func TestQueriesFollowFlagsAndReadings(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	d := f.add("one", "[Ann|a PER] said [it|b] rains, and [she|a] left.")
	f.wantMentions("flagged or is:non-referring", "")
	f.edit(d, doubt("a2"))
	f.wantMentions("flagged", "ada/a2")
	expletive := f.edit(d, annotation.Edit{
		Op: annotation.OpRead, Mentions: []annotation.MentionID{"b1"}, Readings: []annotation.Reading{{Kind: annotation.NonReferring}},
	})
	f.wantMentions("it is:non-referring", "ada/b1")
	same(t, "entities that say it", f.found("it", search.Entities).Total, 0)
	flagged := f.edit(d, doubt("b1"))
	f.wantMentions("flagged", "ada/b1 ada/a2")
	f.undo(flagged)
	f.undo(expletive)
	f.wantMentions("it not is:non-referring", "ada/b1")
	f.wantMentions("*", "ada/a1 ada/b1 ada/a2")
}

func TestQueriesFollowLinks(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	one := f.add("one", "[Ann Lee|a PER] met [Bo|b PER].")
	f.add("two", "[Ann Lee|c PER] left.")
	f.wantMentions("link:none", "a1 b1 c1")
	f.prelink()
	f.wantMentions("link:suggested", "a1 c1")
	id := f.corpusEntity(one, "a")
	must(f.try(Submission{Description: &Description{CorpusEntity: id, Label: "The mayor"}}))
	f.wantMentions("mayor", "a1 c1")
	same(t, "documents of the corpus entity", f.found("label:mayor", search.CorpusEntities).Rows[0].Documents, 2)

	rejection := f.say(one, Decision{Entity: "a", CorpusEntity: id})
	f.wantMentions("link:rejected link:none", "a1")
	f.undo(rejection)
	f.say(one, Decision{Entity: "a", CorpusEntity: id, Same: true})
	f.wantMentions("link:confirmed", "a1")
	f.edit(one, merge("a", "b"))
	eva := f.member("eva", Annotator)
	f.give(one, "imported", eva)
	eva.wantMentions("link:confirmed", "a1")
	f.edit(one, doubt("b1"))
	eva.wantMentions("link:confirmed", "a1")
	f.restart()
	f.start().wantMentions(fmt.Sprint("corpus:", id), "ada/a1 ada/b1 c1")
}

func TestOnlyThoseWhoSeeALayerCanAskForIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	d := f.add("one", "[Ann|a PER] met [Bo|b PER].")
	eva, ian := f.member("Eva", Annotator), f.member("ian", Annotator)
	eva.edit(d, doubt("a1"))
	f.give(d, "imported", ian)
	ian.wantMentions("flagged", "")
	ian.edit(d, doubt("b1"))

	f.wantMentions("flagged", "")
	f.wantMentions("flagged annotator:eva", "Eva/a1")
	f.wantMentions("flagged annotator:*", "Eva/a1 ian/b1")
	f.wantMentions("ann not annotator:eva", "a1")
	facets := f.found("annotator:* -flagged", search.Documents).Facets
	same(t, "the last facet", facets[len(facets)-1], search.Facet{Field: "annotator", Values: []search.FacetValue{
		{Value: "Eva", Condition: "annotator:Eva", Count: 1}, {Value: "ian", Condition: "annotator:ian", Count: 1},
	}})

	ian.wantMentions("flagged annotator:*", "ian/b1")
	for _, query := range []string{"annotator:eva", "not annotator:e*", "beside:(annotator:nobody)"} {
		refused(t, errorOf(f.Find(t.Context(), ian.user, Finding{Project: f.project, Query: query})), "only their own")
	}
	check(f.SetOpenLayers(t.Context(), f.project, true))
	ian.wantMentions("flagged annotator:eva", "Eva/a1")
}

// A document's own change can come a whole batch after one to its entities.
func TestAnEntityIndexedBeforeItsDocument(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	f.edit(d, doubt("a1"))
	for range 20 {
		f.add(unique("story"), "[Cy|z]")
	}
	f.give(d, "imported", f.member("eva", Annotator))
	check(f.openIndex(t.Context()))
	read(f, f.indexNext)
	r := must(f.index.Find(search.Request{Project: f.project, Query: "document:one near:*", View: search.Entities}))
	same(t, "its entities after one batch", r.Total(), 3)
}

func TestCSVHasEveryRowAsText(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.add("@one", `He said "no, [=1+1|a PER] -2".`)
	f.add("two", strings.Repeat("[北京|b] ", 1001))
	check(f.CatchUp(t.Context()))
	table := func(view search.View) [][]string {
		var file strings.Builder
		check(must(f.Find(t.Context(), f.user, Finding{Project: f.project, View: view})).WriteCSV(t.Context(), &file))
		text, marked := strings.CutPrefix(file.String(), "\ufeff")
		same(t, "a byte order mark", marked, true)
		return must(csv.NewReader(strings.NewReader(text)).ReadAll())
	}
	mentions := table(search.Mentions)
	same(t, "lines", len(mentions), 1003)
	same(t, "a mention", mentions[1], []string{"'@one", "", "a1", `He said "no,`, "'=1+1", `'-2".`, "nominal", "a", "'=1+1", "PER", "", "", "", ""})
	same(t, "an entity", table(search.Entities)[1], []string{"two", "", "b", "北京", "", "", "1001", "1001", "", "", ""})
	same(t, "documents", table(search.Documents), [][]string{{"document", "matching_entities", "matching_mentions"}, {"two", "1", "1001"}, {"'@one", "1", "1"}})
}
