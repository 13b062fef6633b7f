package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHitsShowTheirSentencesAndLinks(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	one := f.add("one", "It rained. 😀 Then [she|a PER Individual] came. Soon\n[Ann Lee|a] and [her|a] dog left. We saw [her|a].")
	f.add("two", strings.Repeat("very ", 60)+"[Ann Lee|b PER Individual]"+strings.Repeat(" long", 60))
	f.prelink()
	cards := f.search(Query{Words: "ann"}).Cards
	same(t, "the card", cards[0], Card{
		EntityRef: EntityRef{one, "a"}, Layer: f.named("one").CurrentLayer, DocumentName: "one", Label: "Ann Lee", Names: []string{"Ann Lee"},
		Type: "PER", Subtype: "Individual", Mentions: 4, Link: &must(f.Standings(t.Context(), f.user, At{Document: one}))[0],
		Excerpts: []Excerpt{{"a2", "Soon ", "Ann Lee", " and her dog left."}, {"a1", "😀 Then ", "she", " came."}},
	})
	same(t, "a long sentence", cards[1].Excerpts, []Excerpt{{"b1", "… " + strings.Repeat("very ", 22), "Ann Lee", strings.Repeat(" long", 22) + " …"}})
}

func TestSearchFollowsEdits(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	d := f.add("one", meeting)
	totals := func() (totals []int) {
		for _, words := range []string{"oslo", "bo", "ann bo"} {
			totals = append(totals, f.search(Query{Words: words}).Total)
		}
		return totals
	}
	removed := f.edit(d, remove("c1"))
	same(t, "after a deletion", totals(), []int{0, 1, 0})
	f.edit(d, merge("b", "a"))
	f.undo(removed)
	same(t, "after a merge and an undo", totals(), []int{1, 1, 1})
}

func TestLostIndexIsRebuilt(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.edit(f.add("one", meeting), remove("c1"))
	check(f.CatchUp(t.Context()))
	f.restart()
	check(os.RemoveAll(filepath.Join(f.folder, "index")))
	same(t, "entities", f.start().search(Query{}).Total, 2)
}

func TestIndexOfManyBatchesOutlivesARestart(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	for range 30 {
		f.add(unique("story"), meeting)
		check(f.CatchUp(t.Context()))
	}
	indexed := f.index.Change()
	f.restart()
	check(f.openIndex(t.Context()))
	same(t, "the change that the index holds", f.index.Change(), indexed)
}

func TestOnlyOneServerStartsOnAFolder(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.add("one", meeting)
	second := openService(t, f.folder)
	if err := second.Start(t.Context()); err == nil || !strings.Contains(err.Error(), "another Referent server") {
		t.Errorf("the second start gave %v", err)
	}
	if _, err := second.Search(t.Context(), f.user, Query{}); err == nil {
		t.Error("it searched without an index")
	}
	same(t, "entities in the first", f.search(Query{}).Total, 3)
}
