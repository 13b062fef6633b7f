package resolver_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/resolver"
)

// report marks people and vessels only, with types of its own and no tags.
func report(captain, ship, mate string) resolver.Example {
	return example(fmt.Sprintf(
		"[%[1]s|CREW1] bought [%[2]s|SHIP1] for a fortune. [%[3]s|CREW2] painted [%[2]s|SHIP1] in a week. [%[1]s|CREW1] paid [%[3]s|CREW2] a fortune.",
		captain, ship, mate))
}

func corpus() []resolver.Example {
	names := strings.Fields("Anna Boris Clara David Elena Felix Greta Hugo")
	var examples []resolver.Example
	for i, ship := range strings.Fields("Aurora Neptune Orion Triton Vega Zephyr") {
		examples = append(examples, report(names[i], ship, names[i+2]))
	}
	return examples
}

func train(t *testing.T, recipe *resolver.Recipe, examples []resolver.Example, options resolver.TrainOptions) *resolver.Model {
	t.Helper()
	model, err := resolver.Train(t.Context(), recipe, examples, options)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func saved(model *resolver.Model) []byte {
	var buffer bytes.Buffer
	err := model.Save(&buffer)
	return must(buffer.Bytes(), err)
}

func TestEveryLearnerAndDecoderLearnsACorpusWithoutTags(t *testing.T) {
	for _, name := range []string{"soon", "ranker"} {
		for _, decoder := range []string{"closest-first", "best-entity"} {
			recipe := must(resolver.LoadRecipe(name))
			recipe.Decoder = decoder
			unseen := report("Ingrid", "Polaris", "Jonas")
			got := chains(resolve(t, train(t, recipe, corpus(), resolver.TrainOptions{}), unseen.Document, nil))
			if diff := cmp.Diff(chains(unseen.Document, unseen.Layer), got); diff != "" {
				t.Errorf("%s with %s: %s", name, decoder, diff)
			}
		}
	}
}

func TestTheSameSeedGivesTheSameFileAndItOpensWhole(t *testing.T) {
	recipe := must(resolver.LoadRecipe("ranker"))
	seeded := func(seed uint64) *resolver.Model {
		return train(t, recipe, corpus(), resolver.TrainOptions{Seed: seed})
	}
	model := seeded(7)
	data := saved(model)
	if !bytes.Equal(data, saved(seeded(7))) || bytes.Equal(data, saved(seeded(8))) {
		t.Error("the bytes do not follow the seed")
	}
	path := filepath.Join(t.TempDir(), "own.model")
	opened := must(resolver.Open(must(path, os.WriteFile(path, data, 0o600))))
	_, want := resolve(t, model, document(story), nil)
	_, got := resolve(t, opened, document(story), nil)
	if diff := cmp.Diff(want.Contents(), got.Contents()); diff != "" {
		t.Error(diff)
	}
}

// flatTrees gives every word the tag X, and hangs it from the first of its sentence.
func flatTrees(doc *annotation.Document, language string) *annotation.Document {
	doc.Language = language
	for _, s := range doc.Sentences {
		for i := s.From; i < s.To; i++ {
			doc.Tokens[i].UPOS, doc.Tokens[i].Parent, doc.Tokens[i].Dependency = "X", s.From-i, "flat"
		}
	}
	return doc
}

func TestWhereSyntaxComesFrom(t *testing.T) {
	for name, c := range map[string]struct {
		syntax, language string
		input            *annotation.Document
		wantTag          string
	}{
		"a small English treebank is passed over": {"learn", "en", document(story), "PROPN"},
		"another language's is learned":           {"learn", "nb-NO", document(story), "X"},
		"unless the recipe says otherwise":        {"builtin", "nb", document(story), "PROPN"},
		"the input's is taken when asked for":     {"input", "en", flatTrees(document(story), ""), "X"},
		"and predicted where it has none":         {"input", "en", document(story), "PROPN"},
	} {
		examples, recipe := corpus(), must(resolver.LoadRecipe("soon"))
		for _, e := range examples {
			flatTrees(e.Document, c.language)
		}
		recipe.Syntax = c.syntax
		model := train(t, recipe, examples, resolver.TrainOptions{})
		if doc, _ := resolve(t, model, c.input, nil); doc.Tokens[0].UPOS != c.wantTag {
			t.Errorf("%s: the first tag is %s", name, doc.Tokens[0].UPOS)
		}
		if !model.Supports(c.language) || model.Supports("zh") {
			t.Errorf("%s: the model has the wrong language", name)
		}
	}
}

func TestTrainingReportsProgressAndCanBeCancelled(t *testing.T) {
	recipe := must(resolver.LoadRecipe("soon"))
	var finished []string
	train(t, recipe, corpus(), resolver.TrainOptions{Progress: func(stage string, done, total int) {
		if done == total {
			finished = append(finished, stage)
		}
	}})
	if !slices.Equal(finished, []string{"mentions", "links"}) {
		t.Errorf("the stages %q finished", finished)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := resolver.Train(ctx, recipe, corpus(), resolver.TrainOptions{Progress: func(string, int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTrainingNeedsAChain(t *testing.T) {
	examples := []resolver.Example{example("[Ann|a] met [Bob|b]."), {Document: document(story)}}
	_, err := resolver.Train(t.Context(), must(resolver.LoadRecipe("soon")), examples, resolver.TrainOptions{})
	if err == nil || !strings.Contains(err.Error(), "no chain") {
		t.Errorf("got %v", err)
	}
}

func TestAnACECorpusTeachesSubtypesAndClasses(t *testing.T) {
	describe := func(e resolver.Example) resolver.Example {
		contents := e.Layer.Contents()
		for i := range contents.Entities {
			entity := &contents.Entities[i]
			entity.Subtype, entity.Class = map[string]string{"PER1": "Individual", "PER2": "Group", "VEH": "Water"}[string(entity.ID)], "SPC"
			if entity.ID == "PER2" {
				entity.Class = "GEN"
			}
		}
		return resolver.Example{Document: e.Document, Layer: must(annotation.NewLayer(len(e.Document.Text), contents))}
	}
	voyage := func(name, group, boat string) resolver.Example {
		return describe(example(fmt.Sprintf("[%s|PER1] sold [the %s|VEH] to [%s|PER2]. [She|PER1] left.", name, boat, group)))
	}
	examples := []resolver.Example{voyage("Anna", "sailors", "ship"), voyage("Clara", "soldiers", "boat"), voyage("Elena", "farmers", "ferry")}
	model := train(t, must(resolver.LoadRecipe(resolver.DefaultRecipe)), examples, resolver.TrainOptions{Base: must(resolver.Open("ace"))})
	model = must(resolver.Read("stored", bytes.NewReader(saved(model))))

	unseen := voyage("Greta", "tourists", "yacht")
	_, layer := resolve(t, model, unseen.Document, nil)
	var got []string
	for _, entity := range layer.Entities() {
		got = append(got, entity.Type+" "+entity.Subtype+" "+entity.Class)
	}
	wantTypes := []annotation.Type{{Name: "PER", Subtypes: []string{"Group", "Individual"}}, {Name: "VEH", Subtypes: []string{"Water"}}}
	if diff := cmp.Diff([]string{"PER Individual SPC", "VEH Water SPC", "PER Group GEN"}, got) + cmp.Diff(wantTypes, model.Info().Types); diff != "" {
		t.Error(diff)
	}
}

func TestASmallCorpusKeepsWhatTheBaseKnows(t *testing.T) {
	// No training document has a pronoun.
	model := train(t, must(resolver.LoadRecipe(resolver.DefaultRecipe)), corpus(), resolver.TrainOptions{})
	e := example("[Maria Lopez|a] met [John Baker|b], and [she|a] thanked [him|b].")
	if got := chains(resolve(t, model, e.Document, e.Layer)); !slices.Equal(got, []string{"CREW: Maria Lopez | she", "CREW: John Baker | him"}) {
		t.Errorf("got %q", got)
	}
}
