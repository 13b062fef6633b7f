package project

import (
	"fmt"
	"strings"
	"testing"

	"referent/internal/format/catalog"
)

func TestAnExportSaysWhoseWorkItLacks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := f.add("one", meeting)
	reported := func() (starts []string) {
		for _, loss := range must(f.Export(t.Context(), f.project, must(catalog.Lookup("mmax2")), files{}, quietly)).Losses {
			if strings.Contains(loss.What, "adjudicat") {
				starts = append(starts, fmt.Sprint(loss.Count, " ", strings.Fields(loss.What)[0]))
			}
		}
		return starts
	}
	f.edit(d, remove("c1"))
	same(t, "with one annotator", reported(), nil)
	f.as(f.addUser("grace")).edit(d, remove("c1"))
	same(t, "with two", reported(), []string{"2 annotator's"})
	check(f.Adjudicate(t.Context(), f.user, d, nil))
	same(t, "during adjudication", reported(), []string{"1 adjudication"})
	check(f.FinishAdjudication(t.Context(), f.user, d))
	same(t, "after it", reported(), nil)
}

func TestADiscardedAdjudicationLeavesAllAsItWas(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	d := f.add("one", "[Ann Lee|a PER] spoke.")
	f.add("two", "[Ann Lee|b PER] left.")
	f.prelink()
	for _, annotator := range []*fixture{f, f.as(f.addUser("grace"))} {
		annotator.edit(d, remove("a1"))
	}
	state := func() []any { return []any{f.named("one").CurrentKind, f.links(), f.search(Query{Words: "ann"}).Total} }
	before := state()
	check(f.Adjudicate(ctx, f.user, d, nil))
	same(t, "during adjudication", state(), []any{"adjudicated", "b?", 1})
	check(f.DiscardAdjudication(ctx, f.user, d))
	same(t, "after discarding it", state(), before)
	wantError(t, "discarding it again", f.DiscardAdjudication(ctx, f.user, d), ErrNotFound)
	check(f.Adjudicate(ctx, f.user, d, []int64{f.named("one").CurrentLayer}))
	same(t, "from the imported layer", state()[1:], before[1:])
}
