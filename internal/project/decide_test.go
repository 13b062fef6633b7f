package project

import (
	"slices"
	"testing"

	"referent/annotation"
)

// threeAnns returns documents that hold the entities a, b and c, all of one name.
func threeAnns(t *testing.T) (f *fixture, one, two, three int64) {
	t.Parallel()
	f = newFixture(t)
	return f, f.add("one", "[Ann Lee|a PER] said [she|a] knew [the doctor|d PER] and [her|e PER]."),
		f.add("two", "[Ann Lee|b PER] met [Dr Lee|f PER]."), f.add("three", "[Ann Lee|c PER] left [the surgeon|g PER].")
}

func TestConfirmRejectAddAndUndo(t *testing.T) {
	f, one, two, three := threeAnns(t)
	f.prelink()
	ann := f.corpusEntity(one, "a")
	confirmed := f.say(one, Decision{Entity: "a", Same: true, CorpusEntity: ann})
	rejected := f.say(two, Decision{Entity: "b", CorpusEntity: ann})
	added := f.say(two, Decision{Entity: "f", Same: true, Other: &EntityRef{three, "c"}})
	f.restart()
	f.wantLinks("after the decisions", "a b! c f")
	page := must(f.CorpusEntity(t.Context(), f.user, f.project, ann, Page{}))
	same(t, "documents, members, open and cards", []int{page.Documents, page.Members, page.Open, len(page.Cards)}, []int{3, 3, 0, 4})

	f.undo(confirmed)
	f.undo(rejected)
	undone := f.undo(added)
	f.wantLinks("after undo", "a? b? c?")
	refused(t, errorOf(f.try(Submission{Revert: added.ID})), "already")
	f.undo(undone)
	f.wantLinks("after redo", "a? b? c f")
}

func TestFaultyDecisions(t *testing.T) {
	f, one, _, _ := threeAnns(t)
	foreign := f.inNewProject("").add("one", "[Ann Lee|z PER] left.")
	decide := func(d Decision) error { return errorOf(f.try(Submission{Document: one, Decision: &d})) }
	refused(t, decide(Decision{Entity: "a", Same: true, Other: &EntityRef{one, "a"}}), "itself")
	refused(t, decide(Decision{Entity: "gone", Same: true, Other: &EntityRef{one, "a"}}), "no longer")
	wantError(t, "another project", decide(Decision{Entity: "a", Same: true, Other: &EntityRef{foreign, "z"}}), ErrNotFound)
	wantError(t, "no corpus entity", decide(Decision{Entity: "a", Same: true, CorpusEntity: "none"}), ErrNotFound)
	f.wantLinks("after the refusals", "")
}

func TestLinkFollowsItsMentions(t *testing.T) {
	f, one, two, _ := threeAnns(t)
	f.say(one, Decision{Entity: "a", Same: true, Other: &EntityRef{two, "b"}})
	for _, step := range []struct {
		name, want string
		edits      []annotation.Edit
	}{
		{"a merge", "b d", []annotation.Edit{merge("a", "d")}},
		{"a split of the name", "b n", []annotation.Edit{link("n", "a1")}},
		{"a split of the pronoun", "a b", []annotation.Edit{link("n", "a2")}},
		{"deleting the name", "a b", []annotation.Edit{remove("a1")}},
		{"a split, then deleting the name", "b n", []annotation.Edit{link("n", "a2"), remove("a1")}},
		{"deleting the entity", "b", []annotation.Edit{remove("a1", "a2")}},
		{"marking the name anew", "b n", []annotation.Edit{
			remove("a1", "a2"), {Op: annotation.OpAdd, Mention: &annotation.Mention{ID: "n1", Span: annotation.Span{{End: 7}}, Entity: "n"}},
		}},
		{"outliving every anchor, then a merge", "b e", []annotation.Edit{link("a", "d1"), remove("a1", "a2"), merge("a", "e")}},
	} {
		var entries []Entry
		var earlier []string
		for _, edit := range step.edits {
			earlier = append(earlier, f.links())
			entries = append(entries, f.edit(one, edit))
		}
		f.wantLinks("after "+step.name, step.want)
		for i, entry := range slices.Backward(entries) {
			f.undo(entry)
			f.wantLinks("while undoing "+step.name, earlier[i])
		}
	}
}

func TestMovingLeavesACorpusEntityAndMergingBringsIt(t *testing.T) {
	f, one, two, three := threeAnns(t)
	four := f.addItem(identified(story("four", "[Lee|h] and [Leigh|i]."), map[annotation.EntityID][]string{"h": {"X:1"}, "i": {"X:1"}}))
	f.say(one, Decision{Entity: "a", Same: true, Other: &EntityRef{two, "b"}})
	f.say(three, Decision{Entity: "g", Other: &EntityRef{four, "h"}})
	const before = "a b | g! h i"
	f.wantLinks("at first", before)

	moved := f.say(four, Decision{Entity: "h", Same: true, Other: &EntityRef{one, "a"}})
	f.wantLinks("after the move", "a b h | g! h! i")
	f.undo(moved)
	merged := f.say(four, Decision{Entity: "h", Same: true, Merge: true, Other: &EntityRef{one, "a"}})
	f.wantLinks("after the merge", "a b g! h i")
	identifiers := func(document int64, entity annotation.EntityID) int {
		return len(must(f.CorpusEntity(t.Context(), f.user, f.project, f.corpusEntity(document, entity), Page{})).Identifiers)
	}
	same(t, "identifiers after the merge", identifiers(one, "a"), 1)
	f.undo(merged)
	f.wantLinks("after undo", before)
	f.addItem(identified(story("five", "[Lee|j]."), map[annotation.EntityID][]string{"j": {"X:1"}}))
	same(t, "identifiers and links after undo", []any{identifiers(one, "a"), f.links()}, []any{0, before + " j"})
}

func TestDescribeACorpusEntity(t *testing.T) {
	f, one, _, _ := threeAnns(t)
	f.prelink()
	ann := f.corpusEntity(one, "a")
	described := func() []string {
		page := must(f.CorpusEntity(t.Context(), f.user, f.project, ann, Page{}))
		return []string{page.Label, page.Description}
	}
	refused(t, errorOf(f.try(Submission{Description: &Description{CorpusEntity: ann}})), "needs a name")
	first := must(f.try(Submission{Description: &Description{CorpusEntity: ann, Label: "Dr Ann Lee"}}))
	must(f.try(Submission{Description: &Description{CorpusEntity: ann, Label: "Dr Ann Lee", Text: " A surgeon. "}}))
	f.prelink()
	same(t, "described", described(), []string{"Dr Ann Lee", "A surgeon."})
	f.undo(first)
	same(t, "after undoing the label", described(), []string{"Ann Lee", "A surgeon."})
}

func TestNotTheSameHoldsBetweenUnlinkedEntities(t *testing.T) {
	f, one, two, three := threeAnns(t)
	f.say(one, Decision{Entity: "a", Other: &EntityRef{two, "b"}})
	f.prelink()
	f.wantLinks("after pre-linking", "a! b | a? c?")
	// It still holds when the other one is then found elsewhere.
	f.say(three, Decision{Entity: "g", Same: true, Other: &EntityRef{one, "d"}})
	f.say(two, Decision{Entity: "b", Same: true, Other: &EntityRef{three, "g"}})
	f.prelink()
	f.wantLinks("after the other has moved", "a! b d g | a? c?")
}

func TestRedoOfADecisionWhoseSuggestionWasWithdrawn(t *testing.T) {
	f, one, _, _ := threeAnns(t)
	f.prelink()
	undone := f.undo(f.say(one, Decision{Entity: "a", Same: true, CorpusEntity: f.corpusEntity(one, "a")}))
	f.edit(one, remove("a1"))
	same(t, "pre-linked", f.prelink(), Prelinked{Withdrawn: 1})
	redone := f.undo(undone)
	f.wantLinks("after redo", "a b? c?")
	f.undo(redone)
	f.prelink()
	f.wantLinks("after undo", "b? c?")
}

func TestUndoKeepsALinkThatLaterDecisionsRestOn(t *testing.T) {
	f, one, two, three := threeAnns(t)
	first := f.say(one, Decision{Entity: "a", Same: true, Other: &EntityRef{two, "b"}})
	f.say(three, Decision{Entity: "c", Same: true, Other: &EntityRef{two, "b"}})
	f.undo(first)
	f.wantLinks("after undo", "b c")
}

func TestDecisionsOnAnEntityThatOnlyOneAnnotatorHas(t *testing.T) {
	f, one, two, _ := threeAnns(t)
	f.as(f.addUser("grace")).edit(one, remove("e1"))
	f.edit(one, annotation.Edit{Op: annotation.OpAdd, Mention: &annotation.Mention{ID: "n1", Span: annotation.Span{{Start: 8, End: 12}}, Entity: "n"}})
	made := f.say(one, Decision{Entity: "n", Same: true, Other: &EntityRef{two, "b"}}).Change.Links[1].After
	changed := f.say(one, Decision{Entity: "n", Other: &EntityRef{two, "b"}}).Change.Links[0]
	same(t, "the link that the second decision changed", []any{changed.Before, changed.After.State}, []any{made, annotation.LinkRejected})
}
