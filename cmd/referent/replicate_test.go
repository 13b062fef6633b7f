package main

import (
	"encoding/json"
	"testing"

	"referent/internal/resolver/comparison"
)

func TestReplicatePrintsTheChosenTables(t *testing.T) {
	workIn(t, sales())
	const line = "replicate --train a --train b,c --dev dev --tables "
	referent(t, exitWrongUse, line+"5.2").says(`no table "5.2"; the valid ones are chen-2`)
	referent(t, exitDone, line+"report-5.1").prints("| with the syntactic tree |").prints("71.9 / 67.6 | 100.0 | 100.0 | 100.0 |")

	var printed struct{ Tables []comparison.Table }
	if err := json.Unmarshal([]byte(referent(t, exitDone, line+"chen-4,report-5.1 --json").stdout), &printed); err != nil {
		t.Fatal(err)
	}
	equal(t, "tables", len(printed.Tables), 2)
	equal(t, "F1 on pronouns", printed.Tables[0].Rows[1].F1, 1.0)
}
