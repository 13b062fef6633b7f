package autolink

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"referent/annotation"
)

func confirm(c *Corpus, truth []annotation.CorpusEntityID) {
	for i, id := range truth {
		c.Entities[i].Fixed, c.Entities[i].Confirmed = id, id != ""
	}
}

// mistyped is news whose annotators chose types at random, which the built-in model takes seriously.
func mistyped(seed uint64) (*Corpus, []annotation.CorpusEntityID) {
	c, truth := news(seed, 40)
	for i := range c.Entities {
		c.Entities[i].Type = fmt.Sprint("type", i%7)
	}
	return c, truth
}

func TestTrainingLearnsACorpusAndTheTrialForeseesIt(t *testing.T) {
	training, answers := mistyped(1)
	confirm(training, answers)
	model := must(Train(t.Context(), training, TrainOptions{}))
	var file bytes.Buffer
	if err := model.Write(&file); err != nil {
		t.Fatal(err)
	}
	stored := must(ReadModel("stored", &file))
	if !reflect.DeepEqual(stored, model) {
		t.Error("the model changed in its file")
	}
	test, truth := mistyped(2)
	before := bCubed(truth, must(must(Builtin()).Link(t.Context(), test, LinkOptions{})))
	if after := bCubed(truth, must(stored.Link(t.Context(), test, LinkOptions{}))); after < before+0.01 {
		t.Errorf("F1 went from %.3f to %.3f", before, after)
	}
	if trial := must(Trial(t.Context(), training, TrainOptions{})); trial.New.BCubed <= trial.Old.BCubed || trial.New.Wrong >= trial.Old.Wrong || trial.Pairs < trial.Old.Wrong {
		t.Errorf("trial %+v", trial)
	}
}

func TestAFewDecisionsChangeLittle(t *testing.T) {
	c := new(Corpus)
	for i := range 24 {
		name := []string{"Ann Moss", "Tom Reed", "Eva Lind", "Raj Patel", "Li Wen", "Joan Frost"}[i/4]
		c.Add(document(t, fmt.Sprintf("[PER1 %s] spoke of matter%d", name, i)))
		if e := &c.Entities[i]; i%12 < 11 {
			e.Fixed, e.Confirmed = annotation.CorpusEntityID(fmt.Sprint(i/4)), true
		} else {
			e.Rejected = append(e.Rejected, c.Entities[i-1].Fixed)
		}
	}
	test := corpusOf(t, washington...)
	model, builtin := must(Train(t.Context(), c, TrainOptions{})), must(Builtin())
	if reflect.DeepEqual(model, builtin) {
		t.Error("nothing was learned")
	}
	groups := must(builtin.Link(t.Context(), test, LinkOptions{}))
	after := must(model.Appraise(t.Context(), test, groups)).Doubts
	for i, before := range must(builtin.Appraise(t.Context(), test, groups)).Doubts {
		if math.Abs(after[i].Probability-before.Probability) > 0.2 {
			t.Errorf("the doubt about %q went from %.2f to %.2f", test.Entities[i].Names, before.Probability, after[i].Probability)
		}
	}
}

func TestUnconfirmedLinksTeachNothing(t *testing.T) {
	c, truth := news(1, 30)
	for i, id := range truth {
		c.Entities[i].Fixed = id
	}
	var tooFew *TooFewDecisions
	if _, err := Train(t.Context(), c, TrainOptions{}); !errors.As(err, &tooFew) || tooFew.Same != 0 {
		t.Errorf("got %v", err)
	}
}

func TestBadModelFilesAreRefusedByName(t *testing.T) {
	var empty bytes.Buffer
	if err := new(Model).Write(&empty); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"hello\n": "not a model file", "referent-links 2\n": "newer Referent",
		string(builtinFile[:len(builtinFile)/2]): "cut short", empty.String(): "a classifier is missing",
	} {
		if _, err := ReadModel("mine", strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), "mine") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
