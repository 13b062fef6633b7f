package score_test

import (
	"math"
	"testing"

	"referent/internal/format/catalog"
	"referent/internal/score"
	"referent/internal/testenv"
)

type nistScore struct {
	Value   float64
	Printed struct {
		P float64 `json:"value_p"`
		R float64 `json:"value_r"`
		F float64 `json:"value_f"`
	}
}

func (want *nistScore) assert(t *testing.T, weighting string, got *score.ACEValue) {
	if want == nil {
		want = &nistScore{} // The script prints nothing for an empty response.
	}
	printed := func(share, percentage float64) bool { return math.Abs(100*share-percentage) <= 0.05+1e-6 }
	if got == nil || math.Abs(got.Value-want.Value) > 1e-6 ||
		!printed(got.Precision, want.Printed.P) || !printed(got.Recall, want.Printed.R) || !printed(got.F1, want.Printed.F) {
		t.Errorf("by %s: got %+v, want %+v", weighting, got, want)
	}
}

func TestAgreesWithNISTsScript(t *testing.T) {
	seen := census{}
	for _, c := range referenceCases[struct {
		ID, Key, Response string
		Level, Mention    *nistScore
	}](t, "ace") {
		t.Run(c.ID, func(t *testing.T) {
			seen["cases asserted"]++
			key := read(t, catalog.Options{}, testenv.Shared(t, "scoring", "ace", c.Key))
			response := read(t, catalog.Options{}, testenv.Shared(t, "scoring", "ace", c.Response))
			got := compare(t, key, response, score.Options{AllMeasures: true, CrossDocument: true})
			c.Level.assert(t, "level", got.ACELevel)
			c.Mention.assert(t, "mention", got.ACEMention)
		})
	}
	t.Log(seen)
}
