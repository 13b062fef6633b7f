package resolver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/knowledge/wikipedia/wikipediatest"
	"referent/internal/resolver"
)

// reasonsForLast returns the reasons beside each candidate that has any.
func reasonsForLast(t *testing.T, model *resolver.Model, marked, language string) map[annotation.EntityID][]knowledge.Reason {
	e := example(marked)
	e.Document.Language = language
	mentions, reasons := e.Layer.Mentions(), map[annotation.EntityID][]knowledge.Reason{}
	for _, c := range must(model.Prepare(t.Context(), e.Document)).Candidates(mentions, len(mentions)-1, 10) {
		if c.Reasons != nil {
			reasons[c.Entity] = c.Reasons
		}
	}
	return reasons
}

func TestCandidatesComeWithReasons(t *testing.T) {
	const fined = "[The FCC|a] fined [a station|b]. [It|a] gave no figure. Later [the agency|c] relented."
	for marked, want := range map[string]knowledge.Reason{
		fined: {Text: "the FCC is an agency"},
		"They bought [software from India|a]. We prefer [software from the United States|b].":    {Text: "India is not the United States", Against: true},
		"She met [an American tourist|a] and [a large dog|b]. Then [the Cuban tourists|c] left.": {Text: "American is not Cuban", Against: true},
		"He entered [Baker University|a] and met [Smith|b]. He loved [the institution|c].":       {Text: "university is a kind of institution"},
	} {
		want.Source = knowledge.WordNet
		if diff := cmp.Diff(map[annotation.EntityID][]knowledge.Reason{"a": {want}}, reasonsForLast(t, general(), marked, "en-GB")); diff != "" {
			t.Errorf("%s\n%s", marked, diff)
		}
	}
	if got := reasonsForLast(t, general(), fined, "de"); len(got) > 0 {
		t.Errorf("WordNet spoke of a German text: %v", got)
	}
}

func TestAModelLearnsFromWikipediaAndSaysWhenThatIsAbsent(t *testing.T) {
	recipe := must(resolver.LoadRecipe("soon"))
	recipe.Syntax, recipe.Extractors = "builtin", []string{"FE_Wiki_Redirect"}
	taught := example(strings.Repeat("[NBA|org1] met [India|place1]. [National Basketball Association|org1] left. ", 4))
	_, err := resolver.Train(t.Context(), recipe, []resolver.Example{taught}, resolver.TrainOptions{})
	if err == nil || !strings.Contains(err.Error(), "the recipe soon needs knowledge that is absent: Wikipedia") {
		t.Fatalf("training without Wikipedia: %v", err)
	}

	sources := knowledge.Sources{Wikipedia: wikipediatest.Open(t)}
	model := must(resolver.Train(t.Context(), recipe, []resolver.Example{taught}, resolver.TrainOptions{Knowledge: sources})).With(knowledge.Sources{})
	unseen := example("Then [the Federal Communications Commission|a] met [China|b]. [FCC|c] left.")
	_, _, err = model.Resolve(t.Context(), unseen.Document, nil)
	if err == nil || !strings.Contains(err.Error(), "the model soon needs knowledge that is absent: Wikipedia") {
		t.Errorf("resolving without Wikipedia: %v", err)
	}
	got := chains(resolve(t, model.With(sources), unseen.Document, unseen.Layer))
	if len(got) != 2 || !strings.HasSuffix(got[0], ": the Federal Communications Commission | FCC") {
		t.Errorf("with Wikipedia: %q", got)
	}
}

func TestOnlyFreeNominalsWithANewHeadAreTallied(t *testing.T) {
	const text = "[A shop|%s] opened. [The store|%s] grew. [The shops|%s] merged. [Ann|%s], [a pilot|%s], saw [the firm|%s]. [The woman|%s] left."
	key, response := example(fmt.Sprintf(text, "a", "a", "a", "b", "b", "c", "b")), example(fmt.Sprintf(text, "a", "a", "a", "b", "b", "a", "d"))
	contents := response.Layer.Contents()
	for _, anaphor := range []int{1, 5} {
		contents.Mentions[anaphor].Readings = []annotation.Reading{{Kind: annotation.Same, Antecedents: []annotation.MentionID{contents.Mentions[0].ID}}}
	}
	linked := must(annotation.NewLayer(len(key.Document.Text), contents))
	// The store is right, the firm is wrong, and the woman is missed.
	if got := must(general().Prepare(t.Context(), key.Document)).TallyOtherHeads(key.Layer, linked); got != (resolver.Tally{Made: 2, Wanted: 2, Right: 1}) {
		t.Errorf("got %+v", got)
	}
}
