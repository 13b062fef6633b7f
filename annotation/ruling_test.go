package annotation_test

import (
	"reflect"
	"testing"

	. "referent/annotation" //nolint:revive // As in the tests whose helpers these share.
)

func rule(question, option string) Edit {
	return Edit{Op: OpRule, Ruling: &Ruling{ID: question, Option: option, Span: at('a')}}
}

func wantOption(t *testing.T, layer *Layer, question, want string) {
	t.Helper()
	var got string
	if ruling := layer.Ruling(question); ruling != nil {
		got = ruling.Option
	}
	if got != want {
		t.Errorf("the ruling on %s is %q, want %q", question, got, want)
	}
}

func revert(t *testing.T, layer *Layer, change Change) Change {
	t.Helper()
	reverted, err := layer.Revert(change)
	if err != nil {
		t.Fatal(err)
	}
	return reverted
}

func TestARulingComesAndGoesWithItsEdits(t *testing.T) {
	layer := layerOf(t, "a b")
	first := apply(t, layer, rule("q", "one"), Edit{Op: OpMerge, Entity: "B", Into: "A"})
	other := apply(t, layer, rule("r", "yes"))
	if !apply(t, layer, rule("r", "yes")).Empty() {
		t.Error("the same ruling again is a change")
	}
	undone := revert(t, layer, first)
	wantOption(t, layer, "q", "")
	wantOption(t, layer, "r", "yes")
	wantChains(t, layer, "a b")
	redone := revert(t, layer, undone)
	wantOption(t, layer, "q", "one")

	overruled := apply(t, layer, rule("q", "two"))
	restored := revert(t, layer, overruled)
	wantOption(t, layer, "q", "one")

	copied, err := NewLayer(26, layer.Contents())
	if err != nil || len(copied.Contents().Rulings) != 2 || !reflect.DeepEqual(copied.Contents(), layer.Contents()) {
		t.Errorf("a copy has the error %v, or lacks a ruling", err)
	}
	if _, err := layer.Rewind([]Change{restored, overruled, redone, undone, other}); err != nil {
		t.Fatal(err)
	}
	wantOption(t, layer, "q", "one")
	wantOption(t, layer, "r", "")
}

func TestABadRulingChangesNothing(t *testing.T) {
	layer := layerOf(t, "a")
	for what, ruling := range map[string]*Ruling{"none": nil, "no id": {}, "past the text": {ID: "r", Span: Span{{Start: 20, End: 30}}}} {
		if _, err := layer.Apply(rule("q", "one"), Edit{Op: OpRule, Ruling: ruling}); err == nil || len(layer.Contents().Rulings) > 0 {
			t.Errorf("%s: the error is %v, and the rulings are %v", what, err, layer.Contents().Rulings)
		}
	}
}

func TestOnlyRulingsOnOneQuestionOverride(t *testing.T) {
	layer := layerOf(t, "a")
	earlier := apply(t, layer, rule("q", "one"))
	if apply(t, layer, rule("r", "two")).Overrides(earlier) || !apply(t, layer, rule("q", "two")).Overrides(earlier) {
		t.Error("only the second answer to q must override the first")
	}
}
