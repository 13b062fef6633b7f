package score_test

import (
	"fmt"
	"math"
	"testing"

	"referent/internal/score"
)

// corpusWith scores documents of one link each, of which the response finds the
// first few. MUC's recall is then the share found.
func corpusWith(t *testing.T, documents, found int) *score.Corpus {
	var key, response []score.Document
	for d := range documents {
		entities := "ab"
		if d >= found {
			entities = "ac"
		}
		key, response = append(key, letters(t, fmt.Sprint(d), "ab")...), append(response, letters(t, fmt.Sprint(d), entities)...)
	}
	corpus, err := score.CountCorpus(key, response, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

var sampling = score.Sampling{Samples: 5000, Seed: 1}

func TestIntervalsAreThoseOfTheBinomialDistribution(t *testing.T) {
	intervals, err := sampling.Intervals(corpusWith(t, 100, 50))
	if got := intervals["muc"]; err != nil || math.Abs(got.Low-0.40) > 0.011 || math.Abs(got.High-0.60) > 0.011 {
		t.Errorf("got %+v, %v; want 0.40 to 0.60", got, err)
	}
}

func TestThePairedTestIsTheSignTestOnSuchDocuments(t *testing.T) {
	for _, c := range []struct {
		better int
		p      float64
	}{{0, 1}, {1, 1}, {3, 2.0 / 8}, {6, 2.0 / 64}} {
		differences, err := sampling.Differences(corpusWith(t, 20, 10+c.better), corpusWith(t, 20, 10))
		if err != nil {
			t.Fatal(err)
		}
		got := differences["muc"]
		assertFigures(t, float64(c.better)/20, got.Difference)
		// Pairing keeps the interval from reaching below 0, since no document is worse.
		if math.Abs(got.P-c.p) > 0.015 || got.Low < 0 || got.Low > got.Difference || got.High < got.Difference {
			t.Errorf("%d documents better: got %+v, want p = %v", c.better, got, c.p)
		}
	}
}

func TestAPairedTestNeedsTheSameDocuments(t *testing.T) {
	if _, err := sampling.Differences(corpusWith(t, 3, 1), corpusWith(t, 4, 1)); err == nil {
		t.Error("got no error")
	}
}
