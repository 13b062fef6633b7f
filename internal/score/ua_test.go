package score_test

import (
	"fmt"
	"testing"

	"referent/internal/score"
)

func TestAgreesWithTheUAScorer(t *testing.T) {
	seen := census{}
	for _, c := range referenceCases[struct {
		ID, Key, Response string
		Runs              []struct {
			Match                     score.Match
			Singletons, Split, Deixis bool
			Zeros                     *bool
			Scores                    scores
			OrderDependent            []string `json:"order_dependent"`
		}
	}](t, "ua") {
		for i, run := range c.Runs {
			seen["runs asserted"]++
			options := score.Options{Match: run.Match, DropSingletons: !run.Singletons, SplitAntecedents: run.Split, AllMeasures: true}
			if run.Match == score.Partial {
				options.Match = score.Min
			}
			if run.Zeros != nil && !*run.Zeros {
				options.Zeros = score.DropZeros
			}
			t.Run(fmt.Sprintf("%s/%d", c.ID, i), func(t *testing.T) {
				contents := (*uaDocument).identityContents
				if run.Deixis {
					contents = (*uaDocument).deixisContents
				}
				got := compare(t, readUA(t, c.Key, contents), readUA(t, c.Response, contents), options)
				if run.Deixis {
					got = got.Deixis
				}
				seen.assert(t, run.Scores, withCorefUDBLANC(got), run.OrderDependent...)
			})
		}
	}
	t.Log(seen)
}
