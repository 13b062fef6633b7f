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
