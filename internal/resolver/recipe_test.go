package resolver_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"referent/annotation"
	"referent/internal/learn/kernel"
	"referent/internal/resolver"
	"referent/internal/resolver/pairwise"
)

func TestEveryBuiltInRecipeTrainsSavesResolvesAndRanks(t *testing.T) {
	unseen := report("Ingrid", "Polaris", "Jonas")
	for _, builtin := range resolver.Recipes() {
		recipe := must(resolver.LoadRecipe(builtin.Name))
		if !strings.HasSuffix(builtin.Description, ".") {
			t.Errorf("%s has the description %q", builtin.Name, builtin.Description)
		}
		if builtin.Name == resolver.DefaultRecipe {
			continue // Most other tests use it.
		}
		model := must(train(t, recipe, corpus()[:5], resolver.TrainOptions{}).WithLinkerReloaded())
		if builtin.Name == "kernels" {
			model = must(resolver.Read("saved", bytes.NewReader(saved(model))))
		}
		doc, layer := resolve(t, model, unseen.Document, nil)
		if diff := cmp.Diff(chains(unseen.Document, unseen.Layer), chains(doc, layer)); diff != "" {
			t.Errorf("%s: %s", builtin.Name, diff)
			continue
		}
		mentions, sum := layer.Mentions(), 0.0
		candidates := must(model.Prepare(t.Context(), doc)).Candidates(mentions, 5, 10)
		for _, candidate := range candidates {
			sum += candidate.Probability
		}
		if candidates[0].Antecedent != mentions[2].ID || math.Abs(sum-1) > 1e-6 {
			t.Errorf("%s offers %+v", builtin.Name, candidates)
		}
	}
}

func TestATrialMeasuresWhatTrainingAndResolvingGive(t *testing.T) {
	dev := []resolver.Example{example("[Ann|CREW1] met [Bob|CREW2]. [She|CREW1] paid [Bob|CREW2]. [Ann|CREW3] left [him|CREW2].")}
	recipe := must(resolver.LoadRecipe("soon"))
	trial := must(resolver.NewTrial(t.Context(), recipe, corpus(), dev, resolver.TrainOptions{}))
	recipe.Decoder, recipe.Linkage, recipe.Candidates.Recent = "agglomerative", "average", 50
	model := train(t, recipe, corpus(), resolver.TrainOptions{})
	want := must(resolver.Evaluate(t.Context(), model, dev, resolver.EvaluateOptions{Stages: resolver.Stages{Mentions: true}})).Linked.CoNLL
	for range 2 { // The second run reuses the similarities.
		got := must(trial.Run(t.Context(), *recipe, true))[0]
		if conll := got.Chains.Result().CoNLL; conll != want || want == 0 || got.Pronouns != (resolver.Tally{Wanted: 2}) {
			t.Errorf("got %v and %+v, want %v", conll, got.Pronouns, want)
		}
	}
	names := must(trial.RunOnNames(t.Context(), pairwise.Spec{Extractors: []string{"NameKernel"}, Learner: "c45"}, false))
	if names[0] != (resolver.Tally{Made: 2, Wanted: 1, Right: 1}) {
		t.Errorf("the pairs of names gave %+v", names)
	}
}

func TestStackedTakesAnIndefiniteAsNew(t *testing.T) {
	text := example("[The ship|SHIP1] sailed. [A ship|SHIP1] sank. [The ship|SHIP1] rose.")
	model := train(t, must(resolver.LoadRecipe("stacked")), []resolver.Example{text, text, text}, resolver.TrainOptions{})
	_, layer := resolve(t, model, text.Document, text.Layer)
	if m := layer.Mentions(); m[1].Entity == m[0].Entity || m[2].First().Kind != annotation.Same {
		t.Errorf("got %q", chains(text.Document, layer))
	}
}

func TestPronounsAndNamesGoToTheirOwnClassifiers(t *testing.T) {
	// Only a sentence's distance links pronouns here, and only spelling links names.
	text := example("[Ann|CREW1] sang. [She|CREW1] slept. [Bob|CREW2] ran. [He|CREW2] fell. [Ann|CREW1] woke. [Cy|CREW3] left.")
	spec := func(extractor string) *pairwise.Spec {
		return &pairwise.Spec{Extractors: []string{extractor}, Learner: "c45"}
	}
	recipe := must(resolver.LoadRecipe("split"))
	recipe.Pairs = "all"
	recipe.Spec, recipe.Pronouns, recipe.Names = *spec("FE_Appositive"), spec("FE_DistDiscrete"), spec("NameKernel")
	model := train(t, recipe, slices.Repeat([]resolver.Example{text}, 5), resolver.TrainOptions{})
	if diff := cmp.Diff(chains(text.Document, text.Layer), chains(resolve(t, model, text.Document, text.Layer))); diff != "" {
		t.Error(diff)
	}
}

func TestCombinationsThatMakeNoSenseAreExplained(t *testing.T) {
	const frame = `{"version": 1, "name": "x", "mentions": {"threshold": 0.4}, "candidates": {"recent": 9},
		"extractors": ["FE_Gender"], "learner": "c45", "decoder": "best-first", %s}`
	for fields, cause := range map[string]string{
		`"extractors": ["Tree_Ana"]`:                             "only the learner svm can use, not c45",
		`"extractors": ["CH_Verb_Canonical"]`:                    "c45 would grow a branch for each",
		`"extractors": ["Anaphoricity"]`:                         "only a ranker weighs",
		`"conjunctions": 2`:                                      "for the learner maxent, not c45",
		`"cost": 2`:                                              "for the learner svm, not c45",
		`"learner": "svm", "sample": 9999999`:                    "at most 200000",
		`"learner": "svm", "kernel": {"degree": 9}`:              "from 1 to 3",
		`"learner": "svm", "kernel": {"trees": "subtree"}`:       "need an extractor that gives a tree",
		`"learner": "svm", "kernel": {"lamda": 1}`:               "kernel (degree, trees, combination, lambda, mu)",
		`"learner": "maxent-ranker", "pairs": "all"`:             "weighs all candidates at once",
		`"learner": "maxent-ranker", "decoder": "stacked"`:       "needs a learner that classifies pairs",
		`"decoder": "ranking"`:                                   "needs a ranker",
		`"decoder": "split"`:                                     `needs "pronouns"`,
		`"decoder": "agglomerative"`:                             "names no linkage; the valid ones are average, longest-canonical-maximum, maximum, minimum",
		`"decoder": "correlation", "linkage": "average"`:         "agglomerative and left-to-right, not correlation",
		`"decoder": "components", "candidates": {"recent": 201}`: "may sum to 200 at most",
		`"bias": 1`: "for the decoder ranking",
		`"names": {"extractors": ["NameTree"], "learner": ""}`: `in "names": it names no learner; the valid ones are c45, maxent, svm`,
		`"sample": "many"`:                          "mine.json:2: sample must be a whole number",
		strings.Repeat(" ", resolver.MaxRecipeSize): "larger than the limit of 1 MB",
	} {
		_, err := resolver.ParseRecipe("mine.json", fmt.Appendf(nil, frame, fields))
		wantError(t, err, "mine.json", cause)
	}
}

const bartSystem = `<?xml version="1.0"?>
<coref-experiment><system type="soon">
  <classifiers><classifier model="mine" type="weka" learner="weka.classifiers.trees.J48" options=""/></classifiers>
  <extractors>
    <!-- Agreement. -->
    <extractor name="FE_Number"/><extractor name="FE_SynPos"/>
  </extractors>
</system></coref-experiment>`

func TestBARTsSystemsLoad(t *testing.T) {
	const weka = `"weka" learner="weka.classifiers.trees.J48" options=""`
	for classifier, want := range map[string]pairwise.Spec{
		weka:                                   {Learner: "c45"},
		`"maxent" options="** **"`:             {Learner: "maxent", Conjunctions: 2},
		`"SVMLight"`:                           {Learner: "svm", Kernel: kernel.Spec{Degree: 1}},
		`"svmlight" options="-t 1 -d 2 -c 10"`: {Learner: "svm", Kernel: kernel.Spec{Degree: 2}, Cost: 10},
	} {
		want.Extractors = []string{"FE_Number", "FE_SynPos"}
		text := strings.Replace(bartSystem, weka, classifier, 1)
		asWindowsSaves := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n")))
		for _, file := range []string{text, "\ufeff" + text, asWindowsSaves} {
			got := must(resolver.LoadRecipe(written(t, file)))
			if diff := cmp.Diff(want, got.Spec); diff != "" || got.Name != "mine" || got.Decoder != "closest-first" {
				t.Errorf("%s gave %s with %s: %s", classifier, got.Name, got.Decoder, diff)
			}
		}
	}
}

func TestBadBARTSystemsAreExplained(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{"FE_Number", "FE_Guess", `:6: there is no extractor "FE_Guess"`},
		{"FE_Number", "FE_TreeFeature", "only the learner svm"},
		{`"soon"`, `"split"`, `:2: the system has the type "split"`},
		{`"weka"`, `"bayes"`, ":3: there is no type of classifier \"bayes\"; the valid ones are maxent, svmlight, weka"},
		{"J48", "ID3", "the valid ones are weka.classifiers.trees.J48"},
		{`options=""`, `options="-U"`, `the option "-U" is not supported`},
		{"</classifiers>", "<classifier/></classifiers>", "only one <classifier>"},
		{"<extractor ", "<extracter ", ":6: <extracter> does not belong in <extractors>"},
		{"</system>", "", "not well-formed"},
		{bartSystem, "<html/>", "its root is <html>"},
	} {
		_, err := resolver.ParseRecipe("mine.xml", []byte(strings.Replace(bartSystem, c.old, c.new, 1)))
		wantError(t, err, "mine.xml", c.cause)
	}
}
