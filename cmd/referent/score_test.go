package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// The response cuts the key's one chain of three in two.
var scored = map[string]string{
	"key.conllu":      conllu("d", "a/Entity=(e1--1) b/Entity=(e1--1) c/Entity=(e1--1) ."),
	"response.conllu": conllu("d", "a/Entity=(e1--1) b/Entity=(e1--1) c/Entity=(e2--1) ."),
	"long.conllu":     conllu("d", "a/Entity=(e1--1) b/Entity=(e1--1) c/Entity=(e1--1 ./Entity=e1)"),
	"other.conllu":    conllu("d", "x/Entity=(e1--1) y z ."),
}

func TestScoreTable(t *testing.T) {
	workIn(t, scored)
	equal(t, "table", referent(t, exitDone, "score key.conllu response.conllu").stdout, strings.Join([]string{
		"          Precision    Recall        F1",
		"Mentions     100.00    100.00    100.00",
		"MUC          100.00     50.00     66.67",
		"B-cubed      100.00     55.56     71.43",
		"CEAF-m        66.67     66.67     66.67",
		"CEAF-e        40.00     80.00     53.33",
		"BLANC        100.00     33.33     50.00",
		"LEA           66.67     33.33     44.44",
		"CoNLL                             63.81\n",
	}, "\n"))
}

func TestScoreJSON(t *testing.T) {
	workIn(t, scored)
	result := referent(t, exitDone, "score key.conllu response.conllu --json").json()
	equal(t, "keys", slices.Sorted(maps.Keys(result)), []string{
		"ace_uniform", "bcubed", "blanc", "blanc_corefud", "ceafe", "ceafm", "conll", "entropy", "lea", "mentions", "mor", "muc",
		"muc_singletons", "mutual_information", "nmi", "non_links", "pairwise", "pairwise_singletons", "purity", "warnings",
	})
	equal[any](t, "muc", result["muc"], map[string]any{"precision": 1.0, "recall": 0.5, "f1": 2.0 / 3})
}

func TestScoreOptions(t *testing.T) {
	workIn(t, scored)
	for arguments, want := range map[string]float64{
		"key.conllu response.conllu --singletons keep": 1,
		"key.conllu response.conllu --singletons drop": 2.0 / 3,
		"long.conllu key.conllu":                       2.0 / 3,
		"long.conllu key.conllu --match partial":       1,
		"key.conllu long.conllu --match partial":       2.0 / 3,
		"key.conllu long.conllu --match head":          1,
	} {
		mentions := referent(t, exitDone, "score --json "+arguments).json()["mentions"].(map[string]any)
		equal[any](t, "recall of "+arguments, mentions["recall"], want)
	}
}

func TestScoreRefusesWhatItCannotCompare(t *testing.T) {
	workIn(t, scored)
	equal(t, "output", referent(t, exitFailed, "score key.conllu other.conllu").says("text").stdout, "")
	equal(t, "output", referent(t, exitFailed, "score key.conllu absent --json").says("absent").stdout, "")
}

func TestAScoreWithoutABadFileIsAFailure(t *testing.T) {
	workIn(t, damaged)
	referent(t, exitFailed, "score corpus corpus/harbour.conllu").prints("CoNLL").says("bad.conllu:5")
}
