package score_test

import (
	"fmt"
	"regexp"
	"testing"

	kit "referent/internal/format/formattest"
	"referent/internal/score"
	"referent/internal/testenv"
)

var uaWord = regexp.MustCompile(`(?m)^(\d\S*\s+)\S+`)

// readUA makes all words alike, as some responses have other words than their
// keys. The cases do not repeat deictic anaphors under identity, so those are
// mentions only where deixis is scored.
func readUA(t *testing.T, path string, deixis bool) []score.Document {
	files := kit.Load(t, testenv.Shared(t, "scoring", "ua"), path)
	files[path] = uaWord.ReplaceAllString(files[path], "${1}w")
	if deixis {
		return readCase(t, files, map[string]string{"ua.deixis": "add"})
	}
	return readCase(t, files, nil)
}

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
				got := compare(t, readUA(t, c.Key, run.Deixis), readUA(t, c.Response, run.Deixis), options)
				if run.Deixis {
					got = got.Deixis
				}
				seen.assert(t, run.Scores, withCorefUDBLANC(got), run.OrderDependent...)
			})
		}
	}
	t.Log(seen)
}
