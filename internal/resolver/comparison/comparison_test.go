package comparison

import (
	"math"
	"slices"
	"strings"
	"testing"

	"referent/internal/format/catalog"
	"referent/internal/knowledge"
	"referent/internal/resolver"
	"referent/internal/testenv"
)

func TestAGainHasAPairedInterval(t *testing.T) {
	var low, high, mixed result
	for i := range 20 {
		tally := func(right int) resolver.Tally { return resolver.Tally{Made: 100, Wanted: 100, Right: right} }
		low.tallies, high.tallies = append(low.tallies, tally(4*i)), append(high.tallies, tally(4*i+10))
		mixed.tallies = append(mixed.tallies, tally(4*i+10-i%2*20))
	}
	if g := gainOver(low, high); math.Abs(g.F1-0.1)+math.Abs(g.Low-0.1)+math.Abs(g.High-0.1) > 1e-9 {
		t.Errorf("a steady gain of 0.1 gave %+v", g)
	}
	if g := gainOver(low, mixed); g.F1 != 0 || g.Low > -0.03 || g.High < 0.03 {
		t.Errorf("gains and losses that cancel gave %+v", g)
	}
}

func TestMarkdown(t *testing.T) {
	row := result{tallies: []resolver.Tally{{Made: 2, Wanted: 4, Right: 1}}}.row()
	row.System = "Plain"
	want := `**Title** (` + "`t`" + `). Scored on links.

| System |    R |    P |   F1 |
| ------ | ---: | ---: | ---: |
| Plain  | 25.0 | 50.0 | 33.3 |
`
	if got := (Table{Name: "t", Title: "Title", Measure: "links", Rows: []Row{row}}).Markdown(); got != want {
		t.Errorf("got\n%s", got)
	}
	lacking := Table{Rows: []Row{row, {System: "Wise", Absent: []knowledge.Source{knowledge.Wikipedia}}}}
	if got := lacking.Markdown(); !strings.Contains(got, "| Wise   |      |      |      | absent: Wikipedia |") {
		t.Errorf("got\n%s", got)
	}
}

func TestEverySystemLearnsSomethingFromRealText(t *testing.T) {
	items, err := catalog.ReadAll(testenv.Shared(t, "data", "gum", "train", "dep", "GUM_bio_enfant.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	examples := []resolver.Example{{Document: items[0].Document, Layer: items[0].Layer}}
	var names []string
	for table, err := range Run(t.Context(), examples, examples, Options{Tables: Names()}) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, table.Name)
		for _, row := range table.Rows {
			if absent := strings.HasPrefix(row.System, "Wikipedia") || row.System == "Instance patterns"; absent != (row.Absent != nil) {
				t.Errorf("in %s, %s lacks %q", table.Name, row.System, row.Absent)
			} else if row.F1 < 0.2 && !absent && !strings.HasSuffix(table.Name, "unlike") && table.Measure != string(otherHeads) {
				t.Errorf("in %s, %s has an F1 of %.2f on its own training text", table.Name, row.System, row.F1)
			}
		}
	}
	if !slices.Equal(names, Names()) {
		t.Errorf("it ran %q", names)
	}
}
