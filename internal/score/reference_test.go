package score_test

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/score"
	"referent/internal/testenv"
)

func referenceCases[T any](t *testing.T, folder string) []T {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "scoring", folder, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []T }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("no cases in %s: %v", folder, err)
	}
	return file.Cases
}

// readCase reads a file of a reference scorer's case as the score command does.
func readCase(t *testing.T, files kit.Files, choices map[string]string) (documents []score.Document) {
	t.Helper()
	got := kit.Import(t, files, catalog.Options{Choices: choices})
	if len(got.Faults) > 0 {
		t.Fatal(got.Faults)
	}
	for _, item := range got.Items {
		documents = append(documents, score.Document{Document: item.Document, Layer: item.Layer})
	}
	return documents
}

// expected is a reference scorer's figure in any of the forms that it is given in.
type expected struct{ score.Metric }

func (e *expected) UnmarshalJSON(data []byte) error {
	var (
		number  float64
		triple  [3]float64
		shares  struct{ R, P float64 }
		counted struct{ R, P [2]float64 }
	)
	switch {
	case json.Unmarshal(data, &number) == nil:
		e.F1 = number
	case json.Unmarshal(data, &triple) == nil:
		e.Metric = score.Metric{Recall: triple[0], Precision: triple[1], F1: triple[2]}
	case json.Unmarshal(data, &shares) == nil:
		e.Metric = metric(shares.P, shares.R)
	default:
		if err := json.Unmarshal(data, &counted); err != nil {
			return err
		}
		e.Metric = metric(counted.P[0]/max(counted.P[1], 1), counted.R[0]/max(counted.R[1], 1))
	}
	return nil
}

// ownKeys are the JSON keys of the scores that the references name otherwise.
var ownKeys = map[string]string{
	"bcub": "bcubed", "blanc_c": "pairwise", "blanc_n": "non_links", "zero": "zeros", "mi_bits": "mutual_information",
}

// lookUp finds a score by a reference's name for it. One with nothing to count
// is absent from a result, and 0 in the references.
func lookUp(t *testing.T, r *score.Result, name string) score.Metric {
	if rest, isSplit := strings.CutPrefix(name, "split_only_"); isSplit {
		if r.SplitAntecedents == nil {
			return score.Metric{}
		}
		return lookUp(t, r.SplitAntecedents, rest)
	}
	if own, differs := ownKeys[name]; differs {
		name = own
	}
	for _, figure := range r.Figures() {
		if figure.Key == name && figure.Metric != nil {
			return *figure.Metric
		} else if figure.Key == name {
			return score.Metric{F1: figure.Value}
		}
	}
	if name != "zeros" && name != "non_referring" && !strings.HasPrefix(name, "bridging_") {
		t.Fatalf("no score is called %s", name)
	}
	return score.Metric{}
}

type scores map[string]expected

// census counts what a test compared and what it left out, by reason.
type census map[string]int

// assert compares all scores but those that depend on how ties are broken.
func (c census) assert(t *testing.T, want scores, got *score.Result, orderDependent ...string) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if slices.Contains(orderDependent, name) {
			c["scores that depend on order"]++
			continue
		}
		c["scores asserted"]++
		w, g := want[name].Metric, lookUp(t, got, name)
		if !(math.Abs(w.Precision-g.Precision)+math.Abs(w.Recall-g.Recall)+math.Abs(w.F1-g.F1) < 1e-9) {
			t.Errorf("%s: got %+v, want %+v", name, g, w)
		}
	}
}

// withCorefUDBLANC puts the BLANC of the CorefUD and UA scorers in the usual one's place.
func withCorefUDBLANC(r *score.Result) *score.Result {
	r.BLANC = r.BLANCCorefUD
	return r
}
