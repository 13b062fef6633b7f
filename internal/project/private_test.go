package project

import (
	"fmt"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

func TestEachAnnotatorSearchesTheirOwnLayer(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	anna, bram, idle := f.member("anna", Annotator), f.member("bram", Annotator), f.member("idle", Annotator)
	d := f.add("one", meeting)
	want := func(when string, labels ...string) {
		t.Helper()
		var got []string
		for _, person := range []*fixture{anna, bram, idle, f} {
			hits := person.search(Query{Words: "oslo"})
			same(t, "the hits of "+person.user.Name+" "+when, []int{hits.Total, len(hits.Cards)}, []int{1, 1})
			got = append(got, hits.Cards[0].Label)
		}
		same(t, "what the annotators and the lead find "+when, got, labels)
	}
	anna.edit(d, rename("c", "Hers"))
	want("with one layer", "Hers", "Oslo", "Oslo", "Hers")
	same(t, "his hits for her name", bram.search(Query{Words: "hers"}).Total, 0)
	bram.edit(d, rename("c", "His"))
	anna.edit(d, rename("c", "Renamed"))
	want("with two", "Renamed", "His", "Oslo", "Oslo")
	check(f.Adjudicate(t.Context(), f.user, d, []int64{bram.desk(d, Own).Layer.ID}))
	want("in adjudication", "Renamed", "His", "Oslo", "His")
	check(f.SetOpenLayers(t.Context(), f.project, true))
	want("with sharing", "His", "His", "His", "His")
}

func TestEachAnnotatorHasTheirOwnThreads(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	d := f.add("one", meeting)
	anna.edit(d, doubt("a2"))
	bram.edit(d, doubt("a2"))
	write := func(by *fixture, text string, in *fixture) error {
		return f.AddComment(ctx, by.user, d, Comment{ID: text, Mention: "a2", Text: text, ThreadOwner: in.user.ID})
	}
	check(write(anna, "question", anna))
	check(write(f, "reply", anna))
	check(write(bram, "intrusion", anna))
	check(write(f, "note", f))
	refused(t, write(bram, "question", bram), "belongs to another comment")
	refused(t, f.AddComment(ctx, anna.user, d, Comment{Text: "about nothing"}), "an id and a mention")

	for person, want := range map[*fixture]string{anna: "[question reply]", bram: "[intrusion]", f: "[question reply intrusion note]"} {
		doubts := must(f.Doubts(ctx, person.user, f.project, Page{}))
		same(t, "the flags of "+person.user.Name, len(doubts), map[bool]int{true: 2, false: 1}[person == f])
		for _, comments := range [][]Comment{must(f.Comments(ctx, person.user, d)), doubts[0].Thread} {
			texts := must(mapAll(comments, func(c Comment) (string, error) { return c.Text, nil }))
			same(t, "the comments of "+person.user.Name, fmt.Sprint(texts), want)
		}
	}
}

func TestLinksShowAndAreDecidedInEachPersonsOwnLayer(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	one := f.add("one", "[Ann Lee|a PER] met [Bo Berg|a] in [Oslo|c GPE].")
	two := f.add("two", "[Ann Lee|x PER] and [Bo Berg|y PER] left.")
	anna.edit(one, remove("c1"))
	bram.edit(one, link("b", "a2"))
	bram.say(one, Decision{Entity: "a", Same: true, Other: &EntityRef{two, "x"}})
	// In the current layer these two are still one entity, which must not make him choose.
	bram.say(one, Decision{Entity: "b", Same: true, Other: &EntityRef{two, "y"}})
	bram.wantLinks("for him", "a x | b y")
	anna.wantLinks("for her", "a x | a y")

	entity := bram.corpusEntity(one, "b")
	for person, want := range map[*fixture]annotation.EntityID{anna: "a", bram: "b"} {
		card := must(f.CorpusEntity(t.Context(), person.user, f.project, entity, Page{})).Cards[0]
		same(t, "the member for "+person.user.Name, []any{card.Entity, card.Layer}, []any{want, person.desk(one, Own).Layer.ID})
	}
	same(t, "the link of his hit", bram.search(Query{Words: "berg", NotIn: two}).Cards[0].Link.CorpusEntity.ID, entity)
	same(t, "entities whose links may have moved", bram.edit(one, merge("b", "c")).Relinked, []string{"b", "c"})
	bram.wantLinks("after his merge", "a x | c y")
}

func TestATypedNameLabelsACorpusEntityOnlyIfAllMaySeeIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	label := func() string {
		d := f.add(unique("document"), meeting+unique(" "))
		f.edit(d, rename("b", "Zanzibar"))
		return f.say(d, Decision{Entity: "a", Same: true, Other: &EntityRef{d, "b"}}).Change.CorpusEntities[0].After.Label
	}
	same(t, "for a lead alone", label(), "Zanzibar")
	f.member("anna", Annotator)
	same(t, "with an annotator", label(), "Bo")
	check(f.SetOpenLayers(t.Context(), f.project, true))
	same(t, "with sharing", label(), "Zanzibar")
}

// verdicts spells the link of a document as "state name:verdict".
func (f *fixture) verdicts(document int64) (spelt string) {
	for _, link := range read(f, func(tx *store.Tx) ([]store.Link, error) { return tx.DocumentLinks(document) }) {
		spelt += string(link.State)
		for _, m := range must(f.Team(f.Context(), f.project)) {
			if verdict, ok := link.Verdicts[m.ID]; ok {
				spelt += " " + m.Name + ":" + string(verdict)
			}
		}
	}
	return spelt
}

func TestUndoTakesBackOnlyOnesOwnVerdict(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, bram := f.member("anna", Annotator), f.member("bram", Annotator)
	suggested, byHand := f.add("one", "[Oslo|c GPE] grew."), f.add("two", "[The town|t GPE] grew.")
	f.add("three", "[Oslo|z GPE] shrank.")
	f.prelink()
	oslo := f.corpusEntity(suggested, "c")

	for _, start := range []struct {
		document int64
		entity   annotation.EntityID
		state    string
	}{{suggested, "c", "suggested"}, {byHand, "t", ""}} {
		for _, his := range []string{"confirmed", "rejected"} {
			want := func(when, want string) {
				t.Helper()
				same(t, fmt.Sprintf("%q, then %s by him, %s", start.state, his, when), f.verdicts(start.document), want)
			}
			first := anna.say(start.document, Decision{Entity: start.entity, Same: true, CorpusEntity: oslo})
			second := bram.say(start.document, Decision{Entity: start.entity, Same: his == "confirmed", CorpusEntity: oslo})
			both := his + " anna:confirmed bram:" + his
			want("at first", both)
			undone := bram.undo(second)
			want("after his undo", "confirmed anna:confirmed")
			second = bram.undo(undone)
			want("after his redo", both)
			undone = anna.undo(first)
			want("after her undo", his+" bram:"+his)
			first = anna.undo(undone)
			want("after her redo", both)
			anna.undo(first)
			bram.undo(second)
			want("after both have undone", start.state)
		}
	}
}

func TestAMergeIsAVerdictToo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	one, other := f.add("one", "[Oslo|a GPE] grew."), f.add("three", "[Kristiania|c GPE] grew.")
	f.add("two", "[Oslo|b GPE] shrank.")
	f.add("four", "[Kristiania|d GPE] shrank.")
	f.prelink()
	merged := f.say(one, Decision{Entity: "a", Same: true, CorpusEntity: f.corpusEntity(other, "c"), Merge: true})
	same(t, "after the merge", f.verdicts(one), "confirmed ada:confirmed")
	f.undo(merged)
	same(t, "after an undo", f.verdicts(one), "suggested")
}
