package relation_test

import (
	"fmt"
	"testing"

	"referent/annotation"
	"referent/internal/relation"
)

func tallies(t *testing.T, e relation.Example) (written []string) {
	for _, row := range must(must(relation.Builtin()).Evaluate(t.Context(), []relation.Example{e})) {
		written = append(written, fmt.Sprint(row.Type, " ", row.Chains))
	}
	return written
}

// The model finds ORG-AFF from a to b, GEN-AFF from b to c and PER-SOC from a to d. Tallies are key, found and right.
func TestScoresCountEntitiesTypesAndDirections(t *testing.T) {
	e := example(t, story, "a3 ORG-AFF/Founder b3", "c1 GEN-AFF b2", "d1 PER-SOC/Family a2", "d2 PER-SOC/Business e1")
	same(t, tallies(t, e), "GEN-AFF {1 1 0}", "ORG-AFF {1 1 1}", "PER-SOC {2 1 1}", "All {4 3 2}")

	e.Judged = func(_, _ *annotation.Mention, label relation.Label) bool { return label.Type == "PER-SOC" }
	same(t, tallies(t, e), "PER-SOC {2 1 1}", "All {2 1 1}")

	tally := relation.Tally{Key: 4, Found: 1, Right: 1}
	same(t, []string{fmt.Sprint(tally.Recall(), tally.Precision(), tally.F1())}, "0.25 1 0.4")
}

func TestTheBaselineGoesByEntityTypesAlone(t *testing.T) {
	rows := must(must(relation.Builtin()).Evaluate(t.Context(), []relation.Example{example(t, story, "a2 PER-SOC/Family d1")}))
	if got := rows[len(rows)-1].Baseline; got != (relation.Tally{Key: 1, Found: 4, Right: 1}) {
		t.Errorf("got %+v; it should relate Tom and Ida too", got)
	}
}
