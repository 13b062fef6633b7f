package main

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/relation"
	"referent/internal/resolver"
	"referent/internal/testenv"
)

func TestEveryRuleGivesOneOfACEsLabelsInACEsOrder(t *testing.T) {
	scheme, _ := annotation.BuiltinScheme("ace2005")
	for _, r := range rules {
		if !slices.ContainsFunc(scheme.RelationTypes, func(own annotation.Type) bool { return own.Name == r.Type && slices.Contains(own.Subtypes, r.Subtype) }) {
			t.Errorf("ACE has no %v", r.Label)
		}
	}
	if label, reversed, _ := translate("FOUNDED_BY", organisation, person); label != founder || !reversed {
		t.Errorf("got %v, reversed: %v", label, reversed)
	}
	if label, _, found := translate("P17", thing, place); found {
		t.Errorf("the country of a thing became %v", label)
	}
}

func TestTheBuiltinModelBeatsTheBaselineOnUnseenDocuments(t *testing.T) {
	b := builder{data: testenv.Shared(t, "data"), resolved: map[string]resolved{}}
	files, err := readJSON[[]docRED](b.data, "re-docred/dev_revised.json")
	if err != nil {
		t.Fatal(err)
	}
	if b.resolver, err = resolver.Open("ace"); err != nil {
		t.Fatal(err)
	}
	var test []relation.Example
	for _, d := range files[0][:150] {
		if lot(relation.Example{Document: d.document()})%10 < 2 {
			e, err := b.fromDocRED(d)
			if err != nil {
				t.Fatal(err)
			}
			test = append(test, e)
		}
	}
	model, _ := relation.Builtin()
	rows, err := model.Evaluate(t.Context(), test)
	if all := rows[len(rows)-1]; err != nil || all.Chains.Key < 40 || all.Chains.F1() < all.Baseline.F1()+0.2 {
		t.Errorf("got %+v, %v", all, err)
	}
}
