package project

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/store"
)

const twoWomen = "Mary Smith opened a clinic. Jane Brown paid for it. Later she said that she was proud, and that her plan had worked."

func (f *fixture) resuggest(document int64) Entry {
	return must(f.Resuggest(f.Context(), f.user, At{Document: document}))
}

// mentionOf returns the nth mention, from 0, with some words.
func (f *fixture) mentionOf(document int64, words string, n int) *annotation.Mention {
	return slices.DeleteFunc(f.working(document).Mentions(), func(m *annotation.Mention) bool { return annotation.Text(twoWomen).Phrase(m.Span) != words })[n]
}

func TestSuggestionsFollowADecision(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("raw", twoWomen)
	f.resuggest(d)
	same(t, "another annotator's mentions", len(f.as(f.addUser("grace")).working(d).Mentions()), 0)
	same(t, "a second run changes nothing", f.resuggest(d).Change.Empty(), true)

	for _, name := range []string{"Mary Smith", "Jane Brown"} {
		person := f.mentionOf(d, name, 0)
		f.edit(d, link(person.Entity, person.ID))
		// Naming no antecedent, and leaving the other pronouns out, gives the resolver work.
		f.edit(d, link(annotation.EntityID(unique("rest")), f.mentionOf(d, "she", 1).ID, f.mentionOf(d, "her", 0).ID))
		f.undoConfirmation(d, f.mentionOf(d, "she", 1).ID, f.mentionOf(d, "her", 0).ID)
		f.edit(d, link(person.Entity, f.mentionOf(d, "she", 0).ID))
		decided := *f.mentionOf(d, "she", 0)

		before := f.working(d).Contents()
		entry := f.resuggest(d)
		same(t, "the decision", f.mentionOf(d, "she", 0), decided)
		her := f.mentionOf(d, "she", 1)
		same(t, "the next pronoun after "+name, []any{her.Entity, her.Status}, []any{person.Entity, annotation.Suggested})
		f.undo(entry)
		same(t, "the layer after undo", f.working(d).Contents(), before)
	}
}

// undoConfirmation puts mentions back as suggestions, where they are.
func (f *fixture) undoConfirmation(document int64, ids ...annotation.MentionID) {
	edits := []annotation.Edit{remove(ids...)}
	for _, id := range ids {
		m := *f.working(document).Mention(id)
		m.Status, m.Readings = annotation.Suggested, nil
		edits = append(edits, annotation.Edit{Op: annotation.OpAdd, Mention: &m})
	}
	f.edit(document, edits...)
}

func TestADeletedSuggestionStaysAwayUntilThatIsUndone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("raw", twoWomen)
	f.undo(f.resuggest(d))
	f.resuggest(d)
	clinic := f.mentionOf(d, "a clinic", 0)
	deletion := f.edit(d, remove(clinic.ID))
	has := func() bool { f.resuggest(d); return slices.Contains(f.suggested(d), "a clinic") }
	same(t, "suggested again after deleting", has(), false)
	f.undo(deletion)
	same(t, "kept after undo", has(), true)
}

func TestAnUnaidedTaskGetsNoSuggestions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("raw", twoWomen)
	must(f.Assign(t.Context(), f.project, Assigning{Users: []int64{f.user.ID}, Start: store.FromImported}))
	refused(t, errorOf(f.Resuggest(t.Context(), f.user, At{Document: d})), "without suggestions")
}

func TestAConfirmedFirstMentionStaysFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("names", "Mary Smith opened a clinic. Later [Mary Smith|b person] left.")
	f.resuggest(d)
	members := f.working(d).Members("b")
	same(t, "the first of its entity", []any{members[0].ID, members[0].Readings, len(f.suggested(d)) > 2}, []any{"b1", nil, true})
}

func TestATrialOfTheResolverChangesNoOtherLayer(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	d := f.add("gold", "[Mary Smith|a] opened a clinic. [she|a] was proud.")
	before := f.working(d).Contents()
	first, second := must(f.TryResolver(ctx, d)), must(f.TryResolver(ctx, d))
	wantError(t, "the replaced trial", errorOf(f.Desk(ctx, f.user, At{d, LayerNumbered(first.ID)})), ErrNotFound)
	same(t, "the layer that annotators get", []any{f.working(d).Contents(), f.named("gold").CurrentKind}, []any{before, store.Imported})
	comparison := must(f.Compare(ctx, f.user, At{d, LayerNumbered(second.ID)}, Own))
	if !slices.ContainsFunc(comparison.Questions, func(q *Question) bool { return q.Text == "Is “a clinic” a mention?" }) {
		t.Errorf("the differences are %+v", comparison.Questions)
	}
	refused(t, f.Adjudicate(ctx, f.user, d, []int64{second.ID}), "has no layer")
}
