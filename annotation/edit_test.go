package annotation_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "referent/annotation" //nolint:revive // The generators import it, so these tests cannot be inside it.
)

// layerOf makes a layer from chains of one-letter mentions, as in "ac b". The
// letters stand in the text in alphabetical order, and an entity is named
// after its first letter in capitals.
func layerOf(t *testing.T, chains string) *Layer {
	t.Helper()
	var contents Contents
	for chain := range strings.FieldsSeq(chains) {
		entity := EntityID(strings.ToUpper(chain[:1]))
		contents.Entities = append(contents.Entities, Entity{ID: entity, Type: "person"})
		for _, letter := range chain {
			contents.Mentions = append(contents.Mentions, Mention{ID: MentionID(letter), Span: at(letter), Entity: entity})
		}
	}
	layer, err := NewLayer(26, contents)
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

func at(letter rune) Span { return Span{{Start: int(letter - 'a'), End: int(letter-'a') + 1}} }

func ids(letters string) (result []MentionID) {
	for _, letter := range letters {
		result = append(result, MentionID(letter))
	}
	return result
}

func wantChains(t *testing.T, layer *Layer, want string) {
	t.Helper()
	var chains []string
	for _, entity := range layer.Entities() {
		var chain strings.Builder
		for _, m := range layer.Members(entity.ID) {
			chain.WriteString(string(m.ID))
		}
		chains = append(chains, chain.String())
	}
	if got := strings.Join(chains, " "); got != want {
		t.Errorf("chains are %q, want %q", got, want)
	}
}

func apply(t *testing.T, layer *Layer, edits ...Edit) Change {
	t.Helper()
	change, err := layer.Apply(edits...)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func read(letter string, readings ...Reading) Edit {
	return Edit{Op: OpRead, Mentions: ids(letter), Readings: readings, Entity: EntityID("new-" + letter)}
}

func TestASingletonJoinsTheStartOfAChain(t *testing.T) {
	layer := layerOf(t, "a bc")
	apply(t, layer, Edit{Op: OpLink, Mentions: ids("a"), Entity: "B"})
	wantChains(t, layer, "abc")
	if got := layer.Pointed(); got["a"].Kind != New || got["b"].Antecedents[0] != "a" {
		t.Errorf("pointers are %+v", got)
	}
}

func TestSuggestionsFollowTheirAntecedentAndDecisionsDoNot(t *testing.T) {
	layer := layerOf(t, "a bcf")
	suggest := func(letter rune, antecedent string) Edit {
		return Edit{Op: OpAdd, Mention: &Mention{
			ID: MentionID(letter), Span: at(letter), Entity: "B", Status: Suggested,
			Readings: []Reading{{Kind: Same, Antecedents: ids(antecedent)}},
		}}
	}
	apply(t, layer, suggest('d', "c"), suggest('e', "d"), Edit{Op: OpLink, Mentions: ids("f"), Antecedent: "c"})

	apply(t, layer, Edit{Op: OpLink, Mentions: ids("c"), Entity: "A"})

	wantChains(t, layer, "acde bf")
	if status := layer.Mention("e").Status; status != Suggested {
		t.Errorf("the follower became %q", status)
	}

	apply(t, layer, Edit{Op: OpAdd, Mention: &Mention{ID: "D", Span: at('d'), Entity: "marked"}})
	wantChains(t, layer, "ac bf De")
}

func TestTheFirstReadingDecidesTheEntity(t *testing.T) {
	layer := layerOf(t, "ac b")
	toA, toB := Reading{Kind: Same, Antecedents: ids("a")}, Reading{Kind: Same, Antecedents: ids("b")}
	for _, step := range []struct {
		readings []Reading
		want     string
	}{
		{[]Reading{toA, toB}, "ac b"},
		{[]Reading{toB, toA}, "a bc"},
		{[]Reading{{Kind: Sum, Antecedents: ids("ab")}}, "a b c"},
		{[]Reading{{Kind: NonReferring}, toA}, "a b"},
	} {
		apply(t, layer, read("c", step.readings...))
		wantChains(t, layer, step.want)
		if diff := cmp.Diff(step.readings, layer.Mention("c").Readings); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPointersOutliveADeletedAntecedent(t *testing.T) {
	layer := layerOf(t, "acd b e f")
	apply(t, layer,
		read("d", Reading{Kind: Same, Antecedents: ids("c")}),
		read("e", Reading{Kind: Sum, Antecedents: ids("bc")}),
		read("f", Reading{Bridges: []Bridge{{Anchor: "c", Relation: "part"}}}, Reading{Kind: Same, Antecedents: ids("b")}),
		Edit{Op: OpRelate, Relation: &Relation{ID: "r", Type: "PHYS", From: "c", To: "e"}})

	apply(t, layer, Edit{Op: OpRemove, Mentions: ids("bc")})

	wantChains(t, layer, "ad e f")
	if got := layer.Mention("e").First().Antecedents; !cmp.Equal(got, ids("a")) {
		t.Errorf("the sum is of %v", got)
	}
	if diff := cmp.Diff([]Reading{{Bridges: []Bridge{{Anchor: "a", Relation: "part"}}}}, layer.Mention("f").Readings); diff != "" {
		t.Error(diff)
	}
	if from := layer.Relations()[0].From; from != "a" {
		t.Errorf("the relation starts at %s", from)
	}
}

func TestFusedChainsComeApartUnderLaterWork(t *testing.T) {
	layer := layerOf(t, "ac bd e f")
	fusion := apply(t, layer, Edit{Op: OpMerge, Entity: "B", Into: "A"})
	apply(t, layer,
		Edit{Op: OpLink, Mentions: ids("e"), Antecedent: "d"},
		Edit{Op: OpLink, Mentions: ids("f"), Antecedent: "c"},
		Edit{Op: OpDescribeMentions, Mentions: ids("b"), Values: Values{Attributes: Attributes{"gender": "male"}}})

	if _, err := layer.Revert(fusion); err != nil {
		t.Fatal(err)
	}

	wantChains(t, layer, "acf bde")
	if layer.Mention("b").Attributes["gender"] != "male" || layer.Entity("B").Type != "person" {
		t.Errorf("lost later work or the entity: %+v", layer.Contents())
	}
	if _, err := layer.Revert(fusion); !errors.Is(err, ErrSuperseded) {
		t.Errorf("a second revert gave %v", err)
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	for want, edit := range map[string]Edit{
		"not within the text": {Op: OpResize, Mentions: ids("a"), Span: Span{{Start: 3, End: 99}}},
		"does not exist":      {Op: OpLink, Mentions: ids("a"), Antecedent: "z"},
		"its own antecedent":  {Op: OpLink, Mentions: ids("a"), Antecedent: "a"},
		"exists already":      {Op: OpAdd, Mention: &Mention{ID: "a", Span: at('z'), Entity: "A"}},
		"several antecedents": read("a", Reading{Kind: Same, Antecedents: ids("bc")}),
		"takes one mention":   {Op: OpResize},
		"there is no edit":    {Op: "explode"},
	} {
		layer := layerOf(t, "a b c")
		_, err := layer.Apply(Edit{Op: OpMerge, Entity: "B", Into: "C"}, edit)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		wantChains(t, layer, "a b c")
	}
}

func TestOnlyEditsOfTheSameValueOverride(t *testing.T) {
	set := func(name, value string) Edit {
		return Edit{Op: OpDescribeMentions, Mentions: ids("c"), Values: Values{Attributes: Attributes{name: value}}}
	}
	mark := func(id MentionID) Edit { return Edit{Op: OpAdd, Mention: &Mention{ID: id, Span: at('z'), Entity: "A"}} }
	link := func(entity EntityID) Edit { return Edit{Op: OpLink, Mentions: ids("c"), Entity: entity} }
	for name, c := range map[string]struct {
		first, second Edit
		want          bool
	}{
		"the same words":      {mark("x"), mark("y"), true},
		"two links":           {link("A"), link("B"), true},
		"one attribute":       {set("gender", "male"), set("gender", "female"), true},
		"two attributes":      {set("gender", "male"), set("number", "sing"), false},
		"attribute and link":  {set("gender", "male"), link("A"), false},
		"link, then deletion": {link("A"), Edit{Op: OpRemove, Mentions: ids("c")}, true},
	} {
		layer := layerOf(t, "a b c")
		first := apply(t, layer, c.first)
		if got := apply(t, layer, c.second).Overrides(first); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAnchorsFollowTheNameThroughSplitsAndDeletions(t *testing.T) {
	layer := layerOf(t, "abc d")
	apply(t, layer, Edit{Op: OpDescribeMentions, Mentions: ids("b"), Values: Values{Level: new(Name)}})
	anchors := layer.Anchors("A")
	for _, step := range []struct {
		edit Edit
		want EntityID
	}{
		{Edit{Op: OpLink, Mentions: ids("b"), Entity: "split"}, "split"},
		{Edit{Op: OpMerge, Entity: "split", Into: "D"}, "D"},
		{Edit{Op: OpRemove, Mentions: ids("b")}, "A"},
		{Edit{Op: OpRemove, Mentions: ids("ac")}, ""},
		{Edit{Op: OpAdd, Mention: &Mention{ID: "other", Span: at('b'), Entity: "again"}}, "again"},
	} {
		apply(t, layer, step.edit)
		if got := layer.Anchored(anchors); got != step.want {
			t.Errorf("after %s: anchored at %q, want %q", step.edit.Op, got, step.want)
		}
	}
}

func TestTypesTranslateBetweenSchemes(t *testing.T) {
	for _, c := range [][3]string{
		{"ace2005", "person", "PER"}, {"ace2005", "place", "GPE"}, {"ace2005", "LOC", "LOC"},
		{"ace2005", "object", ""}, {"ace2005", "abstract", ""},
		{"arrau", "place", "space"}, {"arrau", "object", "concrete"}, {"arrau", "event", "plan"},
		{"plain", "FAC", "place"}, {"plain", "VEH", "object"}, {"plain", "Organisation", "organization"},
	} {
		scheme, err := BuiltinScheme(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if got := scheme.Translate(c[1]); got != c[2] {
			t.Errorf("%s in %s is %q, want %q", c[1], c[0], got, c[2])
		}
	}
	if _, err := ParseScheme([]byte(`{"version": 99}`)); err == nil {
		t.Error("a newer scheme was accepted")
	}
}
