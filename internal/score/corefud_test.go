package score_test

import (
	"fmt"
	"os"
	"testing"

	"referent/internal/format"
	"referent/internal/format/corefud"
	"referent/internal/score"
	"referent/internal/testenv"
)

func readCorefUD(t *testing.T, path string) []score.Document {
	t.Helper()
	in := &format.Input{FS: os.DirFS(testenv.Shared(t, "scoring", "corefud"))}
	var documents []score.Document
	for _, unit := range corefud.Format.Find(in, []string{path}, true) {
		for item, err := range unit.Read(format.ReadOptions{Warn: func(*format.Problem) {}}) {
			if err != nil {
				t.Fatal(err)
			}
			documents = append(documents, score.Document{Document: item.Document, Layer: item.Layer})
		}
	}
	return documents
}

func TestAgreesWithTheCorefUDScorer(t *testing.T) {
	runs := map[string]int{}
	for _, c := range referenceCases[struct {
		ID, Key, Response string
		Runs              []struct {
			Match          score.Match
			Singletons     bool
			Scores         referenceScores
			ZeroMatch      string   `json:"zero_match"`
			OrderDependent []string `json:"order_dependent"`
		}
	}](t, "corefud") {
		key, response := readCorefUD(t, c.Key), readCorefUD(t, c.Response)
		for _, run := range c.Runs {
			switch {
			case run.ZeroMatch == "dependent":
				runs["matching zeros by dependency"]++
			case len(run.OrderDependent) > 0:
				runs["without one right answer"]++
			default:
				runs["asserted"]++
				t.Run(fmt.Sprintf("%s/%s/singletons=%t", c.ID, run.Match, run.Singletons), func(t *testing.T) {
					assertFigures(t, run.Scores.result(), compare(t, key, response, score.Options{Match: run.Match, DropSingletons: !run.Singletons}))
				})
			}
		}
	}
	t.Log(runs)
}
