package main

import (
	"encoding/json"
	"testing"
)

func TestEvaluateMeasuresEachStageAndTakesSomeFromTheInput(t *testing.T) {
	// The key leaves out the fish and the market, and takes Maria for a place.
	workIn(t, map[string]string{
		"a.conllu": conllu("a", "Maria/Entity=(e1-place-1) sold fish .", "She/Entity=(e1-place-1) left the market ."),
		"b.conllu": conllu("b", "Ann/Entity=(e2-person-1) slept ."),
	})
	for flags, want := range map[string][2]float64{"": {4.0 / 6, 0}, "--raw": {4.0 / 6, 0}, "--gold mentions": {1, 0}, "--gold types": {1, 1}} {
		var scores struct{ Stages map[string]float64 }
		if err := json.Unmarshal([]byte(referent(t, exitDone, "evaluate a.conllu --json "+flags).stdout), &scores); err != nil {
			t.Fatal(err)
		}
		equal(t, "mentions and types with "+flags, [2]float64{scores.Stages["mentions"], scores.Stages["types"]}, want)
	}
	referent(t, exitDone, "evaluate a.conllu b.conllu --model ace").prints("without singletons")
	referent(t, exitWrongUse, "evaluate a.conllu --gold chains").says("tags")
	referent(t, exitWrongUse, "evaluate a.conllu --raw --gold trees").says("--raw")

	referent(t, exitDone, "resolve a.conllu --gold types --out out")
	equal(t, "chains", chainsIn(t, "out"), []string{"Maria | She"})
}
