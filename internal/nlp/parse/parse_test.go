package parse

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/nlptest"
)

func trained(t *testing.T) *Model {
	model, err := Train(learn.Session{}, slices.Repeat([]nlp.Sentence{
		nlptest.Sentence("the/DET/DT/2/det cat/NOUN/NN/3/nsubj sees/VERB/VBZ/0/root milk/NOUN/NN/3/obj"),
		nlptest.Sentence("rain/NOUN/NN/2/nsubj fills/VERB/VBZ/0/root a/DET/DT/4/det pond/NOUN/NN/2/obj"),
	}, 5))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestParsesAnUnseenSentence(t *testing.T) {
	got := nlptest.Sentence("a/DET/DT dog/NOUN/NN wants/VERB/VBZ the/DET/DT ball/NOUN/NN")
	trained(t).Parse(got)
	want := nlptest.Sentence("a/DET/DT/2/det dog/NOUN/NN/3/nsubj wants/VERB/VBZ/0/root the/DET/DT/5/det ball/NOUN/NN/3/obj")
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAnyWordsGetOneTree(t *testing.T) {
	model := trained(t)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"a/DET/DT", "cat/NOUN/NN", "sees/VERB/VBZ", "?/X/X"}), 1, 20).Draw(t, "words")
		s := nlptest.Sentence(strings.Join(words, " "))
		model.Parse(s)
		tree := nlp.NewTree(s)
		for i, w := range s {
			isRoot := w.Parent == nlp.NoParent
			if isRoot != (w.Dependency.Name == "root") || isRoot != (tree.Depth[i] == 0) || isRoot && (tree.First[i] > 0 || tree.Last[i] < len(s)-1) {
				t.Fatalf("word %d is out of place in %v", i, s)
			}
		}
	})
}

// Whatever moves the parser makes, their costs must add up to its wrong arcs.
func TestOracleCountsEveryLostArcOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		walk := func(s nlp.Sentence, visit func(*state, int)) {
			for st := newState(s); !st.finished(); {
				allowed := rapid.Permutation([]float32{1, 2, 3}).Draw(t, "preferences")
				st.forbid(allowed)
				visit(st, learn.Best(allowed))
				if child, parent := st.apply(learn.Best(allowed)); child != none {
					st.attach(child, parent, "dep")
				}
			}
		}
		gold := make(nlp.Sentence, rapid.IntRange(1, 12).Draw(t, "length"))
		walk(gold, func(*state, int) {})
		parsed, cost := slices.Clone(gold), 0
		walk(parsed, func(st *state, move int) { cost += st.costs(nlp.NewTree(gold))[move] })
		wrong := 0
		for i := range gold {
			wrong += int(learn.Flag(parsed[i].Parent != gold[i].Parent))
		}
		if cost != wrong {
			t.Fatalf("the moves cost %d, and %d arcs are wrong", cost, wrong)
		}
	})
}
