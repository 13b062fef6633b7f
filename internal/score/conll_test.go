package score_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"referent/internal/score"
	"referent/internal/testenv"
)

// counts are a reference scorer's numerators and denominators.
type counts struct{ R, P [2]float64 }

func (c counts) metric() score.Metric {
	return metric(c.P[0]/max(c.P[1], 1), c.R[0]/max(c.R[1], 1))
}

type referenceScores struct {
	Mentions, MUC, BCub, CEAFe counts
	LEA                        *counts
}

func (s *referenceScores) result() *score.Result {
	r := &score.Result{Mentions: s.Mentions.metric(), MUC: s.MUC.metric(), BCubed: s.BCub.metric(), CEAFe: s.CEAFe.metric()}
	if s.LEA != nil {
		r.LEA = s.LEA.metric()
	}
	r.CoNLL = (r.MUC.F1 + r.BCubed.F1 + r.CEAFe.F1) / 3
	return r
}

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

// tokenEntities gives each mention as its first and last token.
type tokenEntities [][][2]int

func (entities tokenEntities) document(t *testing.T, name string) []score.Document {
	if entities == nil {
		return nil
	}
	chains := make([]chain, len(entities))
	for i, mentions := range entities {
		for _, m := range mentions {
			chains[i] = append(chains[i], span(2*m[0], 2*m[1]+1))
		}
	}
	return withChains(t, text(name, strings.Repeat("w ", 1000)), chains...)
}

func TestAgreesWithTheCoNLLScorer(t *testing.T) {
	// The Perl scorer refuses these, or counts a repeated span twice by accident.
	// Each must score as the entities beside it, which lack the repeats.
	withoutRepeats := map[string][2]string{
		"TC-A-9":             {"a bc def", "a bcg dh i"},
		"eleven-duplicates":  {"abcdefghij", "abcdefghij"},
		"duplicate-twinless": {"ab cd", "abe cd"},
		"duplicate-in-key":   {"abc d", "ab cd"},
	}
	for _, c := range referenceCases[struct {
		ID   string
		Docs []struct {
			Name          string
			Key, Response tokenEntities
		}
		With    *referenceScores `json:"with_singletons"`
		Without *referenceScores `json:"without_singletons"`
	}](t, "conll") {
		t.Run(c.ID, func(t *testing.T) {
			var key, response []score.Document
			for _, d := range c.Docs {
				key = append(key, d.Key.document(t, d.Name)...)
				response = append(response, d.Response.document(t, d.Name)...)
			}
			want := c.With.result()
			if clean, irregular := withoutRepeats[c.ID]; irregular {
				want = compare(t, letters(t, "d", clean[0]), letters(t, "d", clean[1]), score.Options{})
			}
			got := compare(t, key, response, score.Options{})
			if c.With.LEA == nil {
				want.LEA = got.LEA
			}
			assertFigures(t, want, got)
			if c.Without != nil && c.Without.LEA != nil {
				assertFigures(t, c.Without.result(), compare(t, key, response, score.Options{DropSingletons: true}))
			}
		})
	}
}
