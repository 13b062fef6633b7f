package learn_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/learn"
)

func features(words string) learn.Features {
	var f learn.Features
	for word := range strings.FieldsSeq(words) {
		f.Add("word", learn.Hash(word))
	}
	return f
}

// Stored models hold nothing but hashes, so these values must never change.
func TestHashesAreStable(t *testing.T) {
	if got := learn.Hash("a"); got != 0xaf63dc4c8601ec8c {
		t.Errorf("Hash gives %x, which is not FNV-1a", got)
	}
	if got, want := features("a"), (learn.Features{2611580219}); !slices.Equal(got, want) {
		t.Errorf("got the feature %v, want %v", got, want)
	}
	var buckets []learn.Value
	for _, n := range []int{0, 4, 5, 7, 8, 100} {
		buckets = append(buckets, learn.Bucket(n))
	}
	if want := []learn.Value{0, 4, 5, 5, 6, 12}; !slices.Equal(buckets, want) {
		t.Errorf("got the buckets %v, want %v", buckets, want)
	}
}

func TestPerceptronGeneralises(t *testing.T) {
	classifier, err := learn.Fit(learn.Schedule{Epochs: 10}, []learn.Labelled{
		{features("red apple"), "fruit"}, {features("green apple"), "fruit"},
		{features("red car"), "vehicle"}, {features("green car"), "vehicle"},
		{features("red fox"), "animal"}, {features("grey fox"), "animal"},
	}, 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	for words, want := range map[string]string{"grey apple": "fruit", "blue car": "vehicle", "green fox": "animal"} {
		if got := classifier.Classify(features(words)); got != want {
			t.Errorf("%s is %s, want %s", words, got, want)
		}
	}
}

func TestMaxEntLearnsHowOftenEachOptionIsRight(t *testing.T) {
	options := learn.Options{features("often"), features("seldom"), features("never")}
	learner := learn.NewMaxEnt(0.2, 1)
	for i := range 4000 {
		right := int(learn.Flag(i%4 == 0))
		learner.Learn(options, options.Scores(learner), func(option int) bool { return option == right })
	}
	got := learn.Softmax(options.Scores(learner.Model(0)))
	for i, want := range []float64{0.75, 0.25, 0} {
		if math.Abs(got[i]-want) > 0.02 {
			t.Errorf("option %d has probability %.3f, want %.2f", i, got[i], want)
		}
	}
}

func TestScheduleStopsWhenReportFails(t *testing.T) {
	stop, visits := errors.New("stop"), 0
	schedule := learn.Schedule{Session: learn.Session{Report: func(int, int) error { return stop }}, Epochs: 3}
	if err := schedule.Run(10, func(learn.Step) { visits++ }); !errors.Is(err, stop) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

func TestStoredWeightsScoreTheSame(t *testing.T) {
	instance := rapid.Custom(func(t *rapid.T) learn.Labelled {
		words := rapid.StringMatching(`([a-f] ){0,5}`).Draw(t, "words")
		return learn.Labelled{Features: features(words), Class: rapid.StringMatching(`[x-z]`).Draw(t, "class")}
	})
	rapid.Check(t, func(t *rapid.T) {
		instances := rapid.SliceOfN(instance, 1, 30).Draw(t, "instances")
		trained, err := learn.Fit(learn.Schedule{Epochs: 2}, instances, 1, 0.1)
		if err != nil {
			t.Fatal(err)
		}
		text, err := trained.Weights.MarshalText()
		if err != nil {
			t.Fatal(err)
		}
		stored := learn.Classifier{Names: trained.Names, Weights: &learn.Linear{}}
		if err := stored.Weights.UnmarshalText(text); err != nil {
			t.Fatal(err)
		}
		for _, instance := range instances {
			if got, want := stored.Scores(instance.Features), trained.Scores(instance.Features); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		if cut := rapid.IntRange(0, len(text)/2).Draw(t, "cut"); new(learn.Linear).UnmarshalText(text[:cut]) == nil {
			t.Fatalf("the first %d of %d bytes passed for whole weights", cut, len(text))
		}
	})
}
