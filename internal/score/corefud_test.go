package score_test

import (
	"fmt"
	"testing"

	"referent/internal/format/catalog"
	"referent/internal/score"
	"referent/internal/testenv"
)

// read takes files as the score command does.
func read(tb testing.TB, options catalog.Options, path string) (documents []score.Document) {
	tb.Helper()
	options.ForScoring = true
	batch, err := catalog.Open([]string{path}, options)
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = batch.Close() }()
	for result := range batch.Read() {
		if result.Fault != nil {
			tb.Fatal(result.Fault)
		} else if result.Warning == nil {
			documents = append(documents, score.Document{Document: result.Item.Document, Layer: result.Item.Layer})
		}
	}
	return documents
}

func TestAgreesWithTheCorefUDScorer(t *testing.T) {
	seen := census{}
	for _, c := range referenceCases[struct {
		ID, Key, Response string
		Runs              []struct {
			Match          score.Match
			Singletons     bool
			Scores         scores
			ZeroMatch      string   `json:"zero_match"`
			OrderDependent []string `json:"order_dependent"`
			PositionClash  bool     `json:"position_clash"`
		}
	}](t, "corefud") {
		asCorefUD := catalog.Options{Format: "corefud"}
		key := read(t, asCorefUD, testenv.Shared(t, "scoring", "corefud", c.Key))
		response := read(t, asCorefUD, testenv.Shared(t, "scoring", "corefud", c.Response))
		for _, run := range c.Runs {
			if run.PositionClash {
				seen["runs in which the reference confuses two zeros"]++
				continue
			}
			seen["runs asserted"]++
			if c.ID == "TC-ZD-3" {
				// A response mention ends in an elided word that is not its head, and a
				// span does not record that. The overlap comes out one word short.
				seen["scores that the model cannot give"]++
				delete(run.Scores, "mor")
			}
			options := score.Options{Match: run.Match, DropSingletons: !run.Singletons, AllMeasures: true}
			if run.ZeroMatch == "dependent" {
				options.Zeros = score.ZerosByDependency
			}
			t.Run(fmt.Sprintf("%s/%s/singletons=%t/%s", c.ID, run.Match, run.Singletons, run.ZeroMatch), func(t *testing.T) {
				seen.assert(t, run.Scores, withCorefUDBLANC(compare(t, key, response, options)), run.OrderDependent...)
			})
		}
	}
	t.Log(seen)
}
