package main

import (
	"encoding/json"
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

// Of eight documents, "good" gets all right and "poor" only the first.
func twoResponses() map[string]string {
	const right, wrong = "a/Entity=(e1--1) b/Entity=(e1--1) c/Entity=(e1--1) .", "a/Entity=(e1--1) b/Entity=(e1--1) c/Entity=(e2--1) ."
	files := map[string]string{}
	for name := range strings.SplitSeq("12345678", "") {
		files["key/"+name+".conllu"], files["good/"+name+".conllu"] = conllu(name, right), conllu(name, right)
		files["poor/"+name+".conllu"] = conllu(name, wrong)
	}
	files["poor/1.conllu"] = conllu("1", right)
	return files
}

func TestScoreShowsOtherMeasuresWhenTheDataHasThemOrOnRequest(t *testing.T) {
	workIn(t, map[string]string{"d.conllu": conllu("d", "a/Entity=(e1--1) b/Entity=(e2--1) c/Bridge=e1<e3|Entity=(e3--1)|SplitAnte=e1<e3,e2<e3")})
	usual := referent(t, exitDone, "score d.conllu d.conllu").prints("\n\nBridging anaphors", "Split antecedents").stdout
	equal(t, "unasked measures", strings.Contains(usual, "Purity") || strings.Contains(usual, "Deixis"), false)
	referent(t, exitDone, "score d.conllu d.conllu --all").prints("Purity", "ACE value, uniform", "1.58\n")
	// The plural's set is the only link.
	equal[any](t, "CoNLL", referent(t, exitDone, "score d.conllu d.conllu --json").json()["conll"], 2.0/3)
	equal[any](t, "CoNLL", referent(t, exitDone, "score d.conllu d.conllu --json --split-antecedents").json()["conll"], 1.0)
	referent(t, exitFailed, "score d.conllu d.conllu --split-antecedents --singletons drop").says("need singletons")
}

func TestScorePerDocument(t *testing.T) {
	workIn(t, twoResponses())
	referent(t, exitDone, "score key poor --per-document").prints(
		"F1 by document  Mentions       MUC   B-cubed    CEAF-m    CEAF-e     BLANC       LEA     CoNLL\n",
		"2                 100.00     66.67     71.43     66.67     53.33     50.00     44.44     63.81\n")
	for _, flags := range []string{"", " --cross-document"} {
		documents := referent(t, exitDone, "score key poor --per-document --json"+flags).json()["documents"].([]any)
		first := documents[0].(map[string]any)
		equal(t, "documents", []any{len(documents), first["name"], first["conll"]}, []any{8, "1", 1.0})
	}
}

func TestScoreIntervalsAndPairedTest(t *testing.T) {
	workIn(t, twoResponses())
	referent(t, exitDone, "score key good --intervals --versus poor").prints("95% interval", "100.00 to 100.00", "Difference")
	const arguments = "score key poor --intervals --versus good --json"
	first := referent(t, exitDone, arguments)
	equal(t, "repeated output", referent(t, exitDone, arguments).stdout, first.stdout)
	equal(t, "same with another seed", referent(t, exitDone, arguments+" --seed 2").stdout == first.stdout, false)
	result := first.json()
	conll := result["differences"].(map[string]any)["conll"].(map[string]any)
	equal[any](t, "difference", conll["difference"], result["conll"].(float64)-1)
	equal(t, "significant", conll["p"].(float64) < 0.05 && conll["high"].(float64) < 0, true)
	equal[any](t, "the other's CoNLL", result["versus"].(map[string]any)["conll"], 1.0)

	referent(t, exitFailed, "score key poor --intervals --cross-document").says("across documents")
	referent(t, exitFailed, "score key/1.conllu poor/1.conllu --versus good/1.conllu").says("only one")
	referent(t, exitFailed, "score key poor --intervals --samples 5").says("from 100 to 100000")
}

func TestScoreReadsAPFWithoutItsSource(t *testing.T) {
	apf := func(name string) string {
		return `<source_file URI="d.sgm"><document DOCID="d"><entity ID="E" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
			<entity_mention ID="M" TYPE="NAM"><extent><charseq START="5" END="7">` + name + `</charseq></extent></entity_mention>
			</entity></document></source_file>`
	}
	workIn(t, map[string]string{
		"key/d.sgm": "<DOC>Then Zoë left.</DOC>", "key/d.apf.xml": apf("Zoë"),
		"system/d.apf.xml": apf("Zoë"), "unquoted/d.apf.xml": apf(""), "other/d.apf.xml": apf("Zac"),
		"wild/d.apf.xml": strings.Replace(apf(""), `END="7"`, `END="2000000000"`, 1),
		"short/d.sgm":    "<DOC>Then</DOC>",
	})
	for _, sides := range []string{"key system", "system key", "key unquoted", "system unquoted", "unquoted unquoted --match head"} {
		result := referent(t, exitDone, "score --json "+sides).json()
		equal(t, sides, []any{result["mentions"].(map[string]any)["f1"], result["ace_level"].(map[string]any)["value"]}, []any{1.0, 1.0})
	}
	referent(t, exitFailed, "score key other").says(`"Then Z▶oë left."`, "Z▶ac", ".sgm")
	referent(t, exitFailed, "score system other").says("Z▶oë", "Z▶ac")
	referent(t, exitFailed, "score short system").says(`the key ends after "Then"`)
	referent(t, exitFailed, "score key wild").says("d.apf.xml:2", "the limit for APF without its .sgm")
	referent(t, exitFailed, "convert system --to corefud --out converted").says("d.sgm is missing")
}

func TestScoreTakesASystemsOutputFromAFileThatAlsoHasTheKey(t *testing.T) {
	workIn(t, map[string]string{"a.jsonlines": `{"doc_key":"a_0","sentences":[["Ann","met","Bea","and","she","left"]],` +
		`"clusters":[[[0,0],[4,4]]],"predicted_clusters":[[[2,2],[4,4]]]}`})
	for flags, want := range map[string]float64{"": 0, "--choose-response jsonlines.chains=clusters": 1, "--choose jsonlines.chains=predicted_clusters": 1} {
		var result struct{ MUC struct{ F1 float64 } }
		if err := json.Unmarshal([]byte(referent(t, exitDone, "score a.jsonlines a.jsonlines --json "+flags).stdout), &result); err != nil {
			t.Fatal(err)
		}
		equal(t, "MUC with "+flags, result.MUC.F1, want)
	}
	referent(t, exitFailed, "inspect a.jsonlines --choose jsonlines.chains=gold").says("they have clusters, predicted_clusters")
}
