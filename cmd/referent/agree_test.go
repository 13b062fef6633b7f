package main

import (
	"strings"
	"testing"

	"referent/internal/agreement"
)

// annotators has ann and bo differ on one pronoun, and cy lack that document.
var annotators = map[string]string{
	"ann/harbour.conllu": harbour,
	"ann/market.conllu":  market,
	"bo/harbour.conllu":  strings.Replace(harbour, "She\t_\tX\t_\t_\t_\t_\t_\tEntity=(e1", "She\t_\tX\t_\t_\t_\t_\t_\tEntity=(e2", 1),
	"bo/market.conllu":   market,
	"cy/market.conllu":   market,
}

func (o outcome) figure(measure string) map[string]any {
	o.t.Helper()
	return o.json()["figures"].(map[string]any)[measure].(map[string]any)
}

func TestAgreePrintsTables(t *testing.T) {
	workIn(t, annotators)
	out := referent(t, exitDone, "agree ann bo cy").
		prints("3 annotators, 2 documents", "3 of 9", "bo and cy", "Entity type", "Names", "undefined", agreement.Measures()[0].Meaning)
	if strings.Index(out.stdout, "\nharbour") > strings.Index(out.stdout, "\nmarket") {
		t.Errorf("the document that agrees least is not first:\n%s", out.stdout)
	}
}

func TestAgreePrintsJSONAndCSV(t *testing.T) {
	workIn(t, annotators)
	out := referent(t, exitDone, "agree ann bo --json")
	equal(t, "spans", out.figure("spans"), map[string]any{"value": 1.0, "items": 9.0, "disputed": 0.0})
	equal(t, "across documents", out.figure("crossDocument"), map[string]any{"value": nil, "items": 0.0, "disputed": 0.0})
	referent(t, exitDone, "agree ann bo --csv").prints("scope,name,other,attribute,measure,value,items,disputed\n", "pair,ann,bo,,spans,1.000000,9,0\n")
}

func TestAgreeOffersEveryCondition(t *testing.T) {
	workIn(t, annotators)
	values := map[any]bool{}
	for _, condition := range agreement.Conditions() {
		values[referent(t, exitDone, "agree ann bo --json --follow-pointers --chains "+string(condition)).figure("masi")["value"]] = true
	}
	// With chains of two, the earlier mention is the direct antecedent.
	equal(t, "distinct values", len(values), len(agreement.Conditions())-1)
}

func TestAgreeComparesAcrossFormats(t *testing.T) {
	workIn(t, annotators)
	for _, format := range []string{"mmax2", "apf"} {
		referent(t, exitDone, "convert ann --to "+format+" --out "+format)
	}
	equal(t, "chains", referent(t, exitDone, "agree ann mmax2 apf --json").figure("masi"), map[string]any{"value": 1.0, "items": 9.0, "disputed": 0.0})
}

func TestAgreePairsSingleFilesWhateverTheirNames(t *testing.T) {
	workIn(t, map[string]string{"ann.conllu": market, "bo.conllu": strings.ReplaceAll(market, "market", "bo")})
	equal[any](t, "items", referent(t, exitDone, "agree ann.conllu bo.conllu --json").figure("masi")["items"], 3.0)
}

func TestAgreeNamesWhatItLeavesOut(t *testing.T) {
	workIn(t, map[string]string{
		"ann/harbour.conllu": harbour, "ann/market.conllu": market,
		"bo/harbour.conllu": strings.Replace(harbour, "boats", "goats", 1), "bo/market.conllu": market,
		"cy/market.conllu": market,
		"twice/one.conllu": market, "twice/two.conllu": market,
	})
	referent(t, exitDone, "agree ann cy").says("only one annotator has it: harbour (ann)")
	referent(t, exitFailed, "agree ann bo").says("ann as the key and bo as the response", "▶goats").prints("1 document")
	referent(t, exitFailed, "agree cy twice").says(`twice has two documents named "market"`, "no document could be compared")
	referent(t, exitWrongUse, "agree ann").says("two paths or more")
	referent(t, exitWrongUse, "agree ann ann").says("given twice")
	referent(t, exitWrongUse, "agree ann bo --json --csv")
}

func TestAgreeCountsSuggestionsOnlyWhenAsked(t *testing.T) {
	workIn(t, annotators)
	referent(t, exitDone, "resolve ann --gold-mentions --out machine")
	equal[any](t, "left out", referent(t, exitDone, "agree ann machine --json").says("--take-suggestions").figure("spans")["value"], 0.0)
	equal[any](t, "taken", referent(t, exitDone, "agree ann machine --json --take-suggestions").figure("spans")["value"], 1.0)
}

func TestAgreeListsDisagreements(t *testing.T) {
	workIn(t, annotators)
	referent(t, exitDone, "agree ann bo --disagreements masi").prints(": “She”\n  ann: With “Ingrid”\n  bo: With “Tomas”")
	referent(t, exitDone, "agree ann bo --disagreements spans").prints("No disagreements.")
	equal(t, "listed", len(referent(t, exitDone, "agree ann bo --disagreements lea --json").json()["disagreements"].([]any)), 3)
	referent(t, exitFailed, "agree ann bo --disagreements colour").says(`no measure or attribute "colour"`)
}

func TestAgreeComparesLinksAcrossDocuments(t *testing.T) {
	linked := func(name, identity string) string {
		return strings.Replace(conllu(name, "Ingrid/Entity=(e1-person-1-"+identity+") left"), "head-other", "head-identity", 1)
	}
	workIn(t, map[string]string{
		"ann/one.conllu": linked("one", "Ingrid"), "ann/two.conllu": linked("two", "Ingrid"),
		"bo/one.conllu": linked("one", "Ingrid"), "bo/two.conllu": linked("two", "Other"),
	})
	equal[any](t, "disputed", referent(t, exitDone, "agree ann bo --json").figure("crossDocument")["disputed"], 2.0)
	referent(t, exitDone, "agree ann bo --disagreements crossDocument").prints("ann: Linked to “Ingrid” in two\n  bo: Not linked")
}
