package project

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/store"
)

func TestPrelinkingFollowsTheExactNameRule(t *testing.T) {
	t.Parallel()
	shared := newFixture(t)
	for _, c := range []struct{ name, one, two, want string }{
		{"an identical name", "[Ann Lee|a PER]", "[Ann Lee|b PER]", "a? b?"},
		{"letter case", "[Ann Lee|a PER]", "[ANN LEE|b PER]", ""},
		{"part of a name", "[Ann Lee|a PER]", "[Lee|b PER]", ""},
		{"white space", "[Ann\r\n  Lee|a PER]", "[Ann\u00a0Lee|b PER]", "a? b?"},
		{"another type", "[Jordan|a PER] [Nile|c LOC]", "[Jordan|b GPE] [Nile|d GPE]", ""},
		{"subtypes", "[Lee|a PER Individual] [Lee|c PER]", "[Lee|b PER Group] [Lee|d PER Individual]", "a? d?"},
		{"other types", "[Titanic|a VEH] [Louvre|c FAC] [It|e]", "[Titanic|b VEH] [Louvre|d FAC] [It|f]", ""},
		{"no name", "[the mayor|a PER]", "[the mayor|b PER]", ""},
		{"closure", "[IBM|a ORG] [Big Blue|c ORG]", "[Big Blue|b ORG] [IBM|b] [I.B.M.|b] [I.B.M.|d ORG]", "a? b? c? d?"},
		{"other schemes", "[Ann|a person] [UN|c organization] [Oslo|e place]", "[Ann|b PER] [UN|d ORG] [Oslo|f GPE]", "a? b? | c? d? | e? f?"},
	} {
		f := shared.inNewProject("")
		f.add("one", c.one)
		f.add("two", c.two)
		f.prelink()
		f.wantLinks("with "+c.name, c.want)
	}
}

func TestTheNameIsTheHead(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	one := f.add("one", "[Mayor Ann Lee|a PER] left.")
	f.add("two", "[Ann Lee|b PER] left.")
	same(t, "without the head", f.prelink().Summary(), "There are no new links to suggest.")
	headed := f.edit(one, annotation.Edit{
		Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{"a1"}, Values: annotation.Values{Head: &annotation.Span{{Start: 6, End: 13}}},
	})
	same(t, "with the head", f.prelink().Summary(), "Suggested 2 links between documents.")
	f.undo(headed)
	same(t, "without it again", f.prelink().Summary(), "Withdrew 2 earlier suggestions.")
}

func TestPrelinkingAddsToWhatWasImportedAndNeverFusesIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	identifiers := map[annotation.EntityID][]string{"a": {"Wikipedia:Paris"}, "b": {"Wikipedia:Paris,_Texas"}}
	for _, entity := range []string{"a", "b", "c"} {
		f.addItem(identified(story(entity, "[Paris|"+entity+" GPE]"), identifiers))
	}
	f.prelink()
	f.wantLinks("after pre-linking", "a c? | b")
}

func TestPrelinkingLeavesOutADocumentEditedMeanwhile(t *testing.T) {
	f, one, _, _ := threeAnns(t)
	edit := sync.OnceFunc(func() { f.edit(one, merge("a", "d")) })
	result := must(f.Prelink(t.Context(), f.project, Prelinking{}, func(int, int) { edit() }))
	same(t, "result", result, Prelinked{Suggested: 2, Busy: []string{"one"}})
	f.prelink()
	f.wantLinks("after the next run", "b? c? d?")
}

func TestPrelinkingIsSettledAndRespectsDecisions(t *testing.T) {
	shared := newFixture(t)
	annotationtest.Check(t, func(t *rapid.T) {
		f := shared.inNewProject("")
		name := rapid.SampledFrom([]string{"Ann", "Bo", "Cy", "Di", "she"})
		var refs []EntityRef
		for i := range 3 {
			a, b := annotation.EntityID(fmt.Sprint("a", i, "_")), annotation.EntityID(fmt.Sprint("b", i, "_"))
			d := f.add(fmt.Sprint(i), fmt.Sprintf("[%s|%s PER] [%s|%[2]s] [%[4]s|%s PER]", name.Draw(t, "name"), a, name.Draw(t, "name"), name.Draw(t, "name"), b))
			refs = append(refs, EntityRef{d, a}, EntityRef{d, b})
		}
		links := func() []store.Link {
			return read(f, func(tx *store.Tx) ([]store.Link, error) { return tx.ProjectLinks(f.project) })
		}
		decided := func() []store.Link {
			return slices.DeleteFunc(links(), func(l store.Link) bool { return l.State == annotation.LinkSuggested })
		}
		together := func(a, b EntityRef) bool {
			in := func(ref EntityRef) []store.Membership {
				return live(read(f, func(tx *store.Tx) ([]store.Membership, error) { return tx.EntityMemberships(ref.Document, ref.Entity) }))
			}
			first, second := in(a), in(b)
			if len(first) > 1 {
				t.Fatalf("%v is in several corpus entities: %s", a, f.links())
			}
			return len(first) > 0 && len(second) > 0 && first[0].CorpusEntity == second[0].CorpusEntity
		}
		for range rapid.IntRange(1, 4).Draw(t, "decisions") {
			pair := rapid.Permutation(refs).Draw(t, "pair")
			decision := Decision{Entity: pair[0].Entity, Other: &pair[1], Same: rapid.Bool().Draw(t, "same"), Merge: rapid.Bool().Draw(t, "merge")}
			f.say(pair[0].Document, decision)
			before := decided()
			f.prelink()
			same(t, "decisions after pre-linking", decided(), before)
			same(t, "together in "+f.links(), together(pair[0], pair[1]), decision.Same)
			settled := links()
			same(t, "a second run", f.prelink(), Prelinked{})
			same(t, "links after a second run", links(), settled)
		}
	})
}
