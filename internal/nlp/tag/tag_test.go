package tag_test

import (
	"slices"
	"testing"

	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/nlptest"
	"referent/internal/nlp/tag"
)

func TestContextAndSpellingDecideTags(t *testing.T) {
	model, err := tag.Train(learn.Session{}, slices.Repeat([]nlp.Sentence{
		nlptest.Sentence("they/PRON/PRP fish/VERB/VBP"),
		nlptest.Sentence("we/PRON/PRP walk/VERB/VBP"),
		nlptest.Sentence("the/DET/DT fish/NOUN/NN jumped/VERB/VBD"),
		nlptest.Sentence("the/DET/DT walk/NOUN/NN ended/VERB/VBD"),
		nlptest.Sentence("they/PRON/PRP landed/VERB/VBD"),
	}, 3))
	if err != nil {
		t.Fatal(err)
	}
	for words, want := range map[string]string{
		"we fish":          "we/PRON/PRP fish/VERB/VBP",
		"the fish started": "the/DET/DT fish/NOUN/NN started/VERB/VBD",
	} {
		got := nlptest.Sentence(words)
		model.Tag(got)
		if !slices.Equal(got, nlptest.Sentence(want)) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
