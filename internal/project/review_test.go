package project

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/annotationtest"
	"referent/internal/store"
)

func TestSuspiciousLinksComeFirstAndThenThoseThatSettleMost(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Ann", "c Bo", "d Bo", "e Bo", "f Bo", "g Cy", "h Cy")
	f.prelink()
	for _, ref := range at {
		f.doubt(ref, 0.2)
	}
	f.doubt(at["h"], 0.5)
	same(t, "left", f.step(ReviewRequest{Queue: SuggestedLinks}).Left, ReviewCounts{Links: 3, Suspicious: 1})
	for _, want := range []string{"h g", "c d e f", "a b"} {
		item := f.next(SuggestedLinks)
		same(t, "item", asks(item), want)
		f.divide(item)
	}
	same(t, "at the end", f.step(ReviewRequest{Queue: SuggestedLinks}), ReviewStep{})
	f.wantLinks("when confirmed", "a b | c d e f | g h")
}

func TestPullingMembersOutAndUndoingIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.lone("a Ann", "b Ann", "c Ann", "d Ann", "e Ann", "z Dr Lee")
	f.prelink()
	item := f.next(SuggestedLinks)
	first := f.divide(item, "b c", "d")
	f.wantLinks("divided", "a b! c! d! e | b c")
	same(t, "pre-linking again", f.prelink().Suggested, 1)
	f.wantLinks("with the one that was taken out", "a b! c! d! e | b c d?")
	f.undo(first)
	f.wantLinks("undone", "a? b? c? d? e? | d?")

	g := f.inNewProject("")
	at := g.lone("a Ann", "b Ann", "c Ann", "z Dr Lee")
	g.prelink()
	answer := divided(g.next(SuggestedLinks), "c")
	answer.Members.Out, answer.Members.Groups = nil, append(answer.Members.Groups, Group{Entities: []EntityRef{at["z"], at["c"]}})
	must(g.try(Submission{Review: answer}))
	g.wantLinks("moved to an entity that was in none", "a b c! z! | c z")
}

func TestMembersThatAllDifferAreNotSuggestedAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.lone("a Ann", "b Ann")
	f.prelink()
	f.divide(f.next(SuggestedLinks), "a", "b")
	same(t, "pre-linking again", f.prelink(), Prelinked{})
	same(t, "item", asks(f.next(SuggestedLinks)), "")
}

func TestLaterDocumentsQueueOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.lone("a Ann", "b Ann", "c Bo", "d Bo")
	f.prelink()
	f.divide(f.next(SuggestedLinks))
	f.divide(f.next(SuggestedLinks))
	f.lone("e Ann")
	same(t, "documents since", must(f.Linking(t.Context(), f.project)).Unlinked, 1)
	f.prelink()
	item := f.next(SuggestedLinks)
	same(t, "asked, and shown beside it", []any{asks(item), len(item.Members.Confirmed)}, []any{"e", 2})
	f.divide(item)
	same(t, "then", asks(f.next(SuggestedLinks)), "")
}

func TestALargeCorpusEntityComesInScreens(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for i := range askedMembers + 2 {
		f.lone(fmt.Sprint("e", i, "_ Ann"))
	}
	f.prelink()
	for _, want := range []int{askedMembers, 2} {
		item := f.next(SuggestedLinks)
		same(t, "members", len(item.Members.Asked), want)
		f.divide(item)
	}
}

func TestWhatFollowsFromEarlierAnswersIsNotAsked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Bill Clinton", "b President Clinton", "c Mr Clinton", "d Hillary Clinton", "e Mrs Clinton")
	for i, pair := range []string{"ab", "bc", "ac", "cd", "ad", "de", "be"} {
		f.hint(at[pair[:1]], at[pair[1:]], 1-float64(i)/10)
	}
	var asked []string
	var last Entry
	for item := f.next(MissedLinks); item != nil; item = f.next(MissedLinks) {
		asked = append(asked, asks(item))
		last = f.judge(item, asks(item) != "c=d")
	}
	same(t, "questions", asked, []string{"a=b", "b=c", "c=d", "d=e"})
	same(t, "left", f.step(ReviewRequest{Queue: MissedLinks}).Left, ReviewCounts{})
	f.wantLinks("at the end", "a b c d! | d e")

	f.undo(last)
	step := f.step(ReviewRequest{Queue: MissedLinks})
	same(t, "after an undo", []any{asks(step.Item), step.Left.Missed}, []any{"d=e", 2})
	f.hint(at["d"], at["c"], 1)
	same(t, "after the linker finds a rejected pair again", asks(f.next(MissedLinks)), "d=e")
}

func TestJoiningTwoGroupsKeepsTheLargerAndLeavesTheRestToReview(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a FCC", "b FCC", "c FCC", "d Federal Communications Commission", "e Federal Communications Commission")
	f.prelink()
	f.hint(at["a"], at["d"], 1)
	item := f.next(MissedLinks)
	same(t, "cards", []int{len(item.Pair.Sides[0].Cards), len(item.Pair.Sides[1].Cards)}, []int{3, 2})
	f.judge(item, true)
	f.wantLinks("joined", "a b? c? d e?")
	same(t, "label", f.next(SuggestedLinks).Members.CorpusEntity.Label, "FCC")
}

func TestAPairWhoseEntityIsGoneIsNotAsked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Annie")
	f.hint(at["a"], at["b"], 1)
	item := f.next(MissedLinks)
	f.edit(at["a"].Document, remove("a1"))
	refused(t, errorOf(f.try(Submission{Review: &Review{Pair: item.Pair.ID}})), "no longer has")
	same(t, "step", f.step(ReviewRequest{Queue: MissedLinks}), ReviewStep{})
}

func TestReviewersGetDifferentItems(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Ann", "c Bo", "d Bo")
	f.prelink()
	f.doubt(at["a"], 0.9)
	anna, ben, cleo := f.member("anna", Annotator), f.member("ben", Annotator), f.member("cleo", Annotator)
	hers := anna.next(SuggestedLinks)
	same(t, "items", []string{asks(hers), asks(anna.next(SuggestedLinks)), asks(ben.next(SuggestedLinks))}, []string{"a b", "a b", "c d"})
	same(t, "a third person", cleo.step(ReviewRequest{Queue: SuggestedLinks}).WithOthers, 2)

	skipping := anna.step(ReviewRequest{Queue: SuggestedLinks, Skip: hers.Key})
	same(t, "after skipping", []any{asks(skipping.Item), skipping.Skipped}, []any{"", 1})
	cleo.divide(cleo.next(SuggestedLinks))
	if !refused(t, errorOf(anna.try(Submission{Review: divided(hers, "b")})), "in the meantime") {
		t.Error("a late answer is no conflict")
	}
	f.claims.reviewers[reviewerKey{f.project, ben.user.ID}].since = time.Now().Add(-claimPatience)
	same(t, "once left for long", asks(cleo.next(SuggestedLinks)), "c d")
}

func TestBlindReview(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	at := f.lone("a Ann", "b Ann", "c Bo", "d Bo", "e Bo", "x Xi", "y Xie")
	f.prelink()
	f.doubt(at["a"], 0.9)
	f.hint(at["x"], at["y"], 1)
	refused(t, f.SetBlind(t.Context(), f.project, Blind{Share: 100, Reviewers: 1}), "from 2 to 5")
	check(f.SetBlind(t.Context(), f.project, Blind{Share: 100, Reviewers: 2}))
	anna, ben := f.member("anna", Annotator), f.member("ben", Annotator)

	hers, his := anna.next(SuggestedLinks), ben.next(SuggestedLinks)
	same(t, "the first item", his, hers)
	anna.undo(anna.divide(hers))
	first := anna.divide(anna.next(SuggestedLinks), "a")
	same(t, "once she has answered", ben.next(SuggestedLinks), his)
	same(t, "pre-linking meanwhile", f.prelink(), Prelinked{})
	second := ben.divide(his, "b") // The same division.
	refused(t, errorOf(anna.try(Submission{Revert: first.ID})), "your answer stands")
	if got := f.links(); got != "a b! | c? d? e?" && got != "a! b | c? d? e?" {
		t.Errorf("once they agree the links are %s", got)
	}
	ben.undo(second)
	f.wantLinks("after his undo", "a? b? | c? d? e?")
	ben.divide(ben.next(SuggestedLinks), "b")

	anna.divide(anna.next(SuggestedLinks))
	ben.divide(ben.next(SuggestedLinks), "e")
	anna.judge(anna.next(MissedLinks), true)
	same(t, "hers are done", asks(anna.next(MissedLinks)), "")
	ben.judge(ben.next(MissedLinks), false)
	same(t, "left", f.step(ReviewRequest{Queue: SuggestedLinks}), ReviewStep{Left: ReviewCounts{Disputed: 2}})
	refused(t, errorOf(anna.NextReview(t.Context(), anna.user, f.project, ReviewRequest{Queue: DisputedLinks})), "adjudicators")

	measured := f.agreement()
	figure := measured.Figures[agreement.LinkVerdicts]
	same(t, "agreement", []any{measured.BlindLinks, figure.Items, figure.Disputed}, []any{true, 6, 2})
	same(t, "disagreements", len(f.disagreements(agreement.LinkVerdicts, Page{Limit: 9}).List), 2)

	item := f.next(DisputedLinks)
	same(t, "disputed", []any{asks(item), item.Members.Asked[0].Opinions}, []any{"e", []Said{{Name: "anna", Same: true}, {Name: "ben"}}})
	answer := divided(item)
	answer.Final = true
	refused(t, errorOf(anna.try(Submission{Review: answer})), "adjudicators")
	must(f.try(Submission{Review: answer}))
	must(f.try(Submission{Review: &Review{Pair: f.next(DisputedLinks).Pair.ID, Same: true, Final: true}}))
	if got := f.links(); got[len("a b! | "):] != "c d e | x y" {
		t.Errorf("once adjudicated the links are %s", got)
	}
}

func TestReviewLeavesOutPrivateLayers(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	anna, ben := f.member("anna", Annotator), f.member("ben", Annotator)
	var refs []EntityRef
	for _, name := range []string{"one", "two", "three"} {
		d := f.add(name, "Ann spoke.")
		mention := &annotation.Mention{ID: "m", Span: annotation.Span{{End: 3}}, Level: annotation.Name, Entity: annotation.EntityID(name)}
		anna.edit(d, annotation.Edit{Op: annotation.OpAdd, Mention: mention, Values: annotation.Values{Type: new(map[bool]string{true: "PER", false: "VEH"}[name != "three"])}})
		refs = append(refs, EntityRef{d, mention.Entity})
	}
	f.prelink()
	f.hint(refs[0], refs[2], 1)
	same(t, "his", []any{asks(ben.next(SuggestedLinks)), ben.step(ReviewRequest{Queue: MissedLinks})},
		[]any{"", ReviewStep{Left: ReviewCounts{Links: 1, Missed: 1}, Unseen: 2}})
	pair := anna.next(MissedLinks)
	same(t, "hers", []string{asks(pair), asks(anna.next(SuggestedLinks))}, []string{"one=three", "one two"})
	wantError(t, "his answer", errorOf(ben.try(Submission{Review: &Review{Pair: pair.Pair.ID}})), ErrNotFound)
}

func TestTheFirstReviewerStartsTheRanking(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	f.add("one", "[The Federal Communications Commission|a ORG] fined the radio station over its licence.")
	f.add("two", "[FCC|b ORG] may take the licence of the radio station, said [Ann Lee|c PER] to [Ann Lee|d PER].")
	f.add("three", "[Ann Lee|e PER] won.")
	f.prelink()
	if f.step(ReviewRequest{Queue: MissedLinks}).Preparing == nil {
		t.Fatal("nothing is being prepared")
	}
	f.await(must(f.Job(t.Context(), 1)), ended)
	item := f.next(MissedLinks)
	if asks(item) != "a=b" || len(item.Pair.Evidence) == 0 {
		t.Errorf("the first missed link is %q in %+v", asks(item), item)
	}
	if odd := f.next(SuggestedLinks).Members.Asked[0]; odd.DocumentName != "two" || !odd.Suspicious || len(odd.Reasons) == 0 {
		t.Errorf("two entities of one document are not suspicious: %+v", odd)
	}
	same(t, "reports", must(f.Jobs(t.Context(), f.project)), []Job{})
}

// A reviewer who knows the truth is never asked twice, ends at the truth, and can undo it all.
func TestReviewingFromTheTruth(t *testing.T) {
	shared := newFixture(t)
	annotationtest.Check(t, func(t *rapid.T) {
		f := shared.inNewProject("")
		truth, at := map[annotation.EntityID]int{}, []EntityRef{}
		for _, id := range []string{"a", "b", "c", "d", "e"} {
			at = append(at, f.lone(id + " " + rapid.SampledFrom([]string{"Ann", "Bo", "Cy"}).Draw(t, "name"))[id])
			truth[annotation.EntityID(id)] = rapid.IntRange(0, 2).Draw(t, "person")
		}
		f.prelink()
		before := f.links()
		for i, a := range at {
			for _, b := range at[:i] {
				f.hint(a, b, rapid.Float64Range(0, 1).Draw(t, "rank"))
			}
		}
		var entries []Entry
		for item := f.next(SuggestedLinks); item != nil; item = f.next(SuggestedLinks) {
			others := make([]string, 3)
			for _, m := range item.Members.Asked {
				if person := truth[m.Entity]; person != truth[item.Members.Asked[0].Entity] {
					others[person] += string(m.Entity) + " "
				}
			}
			entries = append(entries, f.divide(item, others...))
		}
		var asked []string
		for item := f.next(MissedLinks); item != nil; item = f.next(MissedLinks) {
			a, b := truth[item.Pair.Sides[0].Cards[0].Entity], truth[item.Pair.Sides[1].Cards[0].Entity]
			if slices.Contains(asked, asks(item)) {
				t.Fatalf("%s is asked again", asks(item))
			}
			asked, entries = append(asked, asks(item)), append(entries, f.judge(item, a == b))
		}
		for i, a := range at {
			for _, b := range at[:i] {
				ends, implied, err := [2]end{}, false, error(nil)
				check(f.store.Read(f.Context(), func(tx *store.Tx) error {
					ends, implied, err = pairEnds(tx, f.project, store.Pair{A: store.EntityRef(a), B: store.EntityRef(b)})
					return err
				}))
				if together := ends[0].key() == ends[1].key(); !implied || together != (truth[a.Entity] == truth[b.Entity]) {
					t.Fatalf("%s and %s are wrong or open in %s", a.Entity, b.Entity, f.links())
				}
			}
		}
		for _, entry := range slices.Backward(entries) {
			f.undo(entry)
		}
		same(t, "links once all is undone", f.links(), before)
	})
}
