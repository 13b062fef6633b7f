package score_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	kit "referent/internal/format/formattest"
	"referent/internal/score"
	"referent/internal/testenv"
)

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

type conllCase struct {
	ID, Key, Response string
	Docs              []struct {
		Name          string
		Key, Response tokenEntities
	}
	With    json.RawMessage `json:"with_singletons"`
	Without json.RawMessage `json:"without_singletons"`
}

func (c *conllCase) result(t *testing.T, dropSingletons bool) *score.Result {
	var key, response []score.Document
	for _, d := range c.Docs {
		key = append(key, d.Key.document(t, d.Name)...)
		response = append(response, d.Response.document(t, d.Name)...)
	}
	return compare(t, key, response, score.Options{AllMeasures: true, DropSingletons: dropSingletons})
}

func parseScores(t *testing.T, data []byte) (parsed scores) {
	if err := json.Unmarshal(data, &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

// assertPerl allows for the Perl scorer's BLANC, whose F1 is not the harmonic
// mean of its precision and recall, and is given only as a truncated percentage.
func (c census) assertPerl(t *testing.T, data []byte, got *score.Result) {
	var printed struct {
		BLANC struct {
			F1 float64 `json:"f1_printed"`
		}
	}
	if err := json.Unmarshal(data, &printed); err != nil {
		t.Fatal(err)
	}
	if cut := 100*got.BLANC.F1 - printed.BLANC.F1; cut < -1e-9 || cut > 0.01+1e-9 {
		t.Errorf("blanc: got an F1 of %v, want %v%%", got.BLANC.F1, printed.BLANC.F1)
	}
	*got.BLANC = metric(got.BLANC.Precision, got.BLANC.Recall)
	c.assert(t, parseScores(t, data), got)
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
	seen := census{}
	for _, c := range referenceCases[conllCase](t, "conll") {
		t.Run(c.ID, func(t *testing.T) {
			got := c.result(t, false)
			if clean, irregular := withoutRepeats[c.ID]; irregular {
				seen["cases with repeated spans"]++
				want := compare(t, letters(t, "d", clean[0]), letters(t, "d", clean[1]), score.Options{AllMeasures: true})
				got.MentionOverlap = want.MentionOverlap // Letters are one word each.
				assertFigures(t, want, got)
				return
			}
			seen["cases asserted"]++
			seen.assertPerl(t, c.With, got)
			if c.Without != nil {
				seen.assertPerl(t, c.Without, c.result(t, true))
			}
		})
	}
	t.Log(seen)
}

// The cases list their mentions as the Perl scorer read them from the files.
func TestCoNLLFilesAreReadAsTheCoNLLScorerReadsThem(t *testing.T) {
	for _, c := range referenceCases[conllCase](t, "conll") {
		want := map[string][]string{}
		for _, d := range c.Docs {
			want[c.Key], want[c.Response] = append(want[c.Key], d.Key.spelt()...), append(want[c.Response], d.Response.spelt()...)
		}
		for path, entities := range want {
			var got []string
			for _, d := range readCase(t, kit.Load(t, testenv.Shared(t, "scoring", "conll"), path), map[string]string{"conll2012.touching": "scorer"}) {
				got = append(got, tokenEntitiesOf(d).spelt()...)
			}
			slices.Sort(got)
			kit.Equal(t, path, got, slices.Sorted(slices.Values(entities)))
		}
	}
}

func tokenEntitiesOf(d score.Document) (entities tokenEntities) {
	for _, entity := range d.Layer.Entities() {
		var mentions [][2]int
		for _, m := range d.Layer.Members(entity.ID) {
			from, to := d.Document.TokensIn(m.Span[0])
			mentions = append(mentions, [2]int{from, to - 1})
		}
		entities = append(entities, mentions)
	}
	return entities
}

func (entities tokenEntities) spelt() (spelt []string) {
	for _, mentions := range entities {
		spelt = append(spelt, fmt.Sprint(slices.SortedFunc(slices.Values(mentions), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })))
	}
	return spelt
}

func TestAgreesWithTheELERFEDDefinitions(t *testing.T) {
	inputs := referenceCases[conllCase](t, "conll")
	seen := census{}
	for _, c := range referenceCases[map[string]json.RawMessage](t, "elerfed") {
		id := strings.Trim(string(c["id"]), `"`)
		delete(c, "id")
		delete(c, "conll_case")
		t.Run(id, func(t *testing.T) {
			seen["cases asserted"]++
			data, err := json.Marshal(c)
			if err != nil {
				t.Fatal(err)
			}
			input := inputs[slices.IndexFunc(inputs, func(input conllCase) bool { return input.ID == id })]
			seen.assert(t, parseScores(t, data), input.result(t, false))
		})
	}
	t.Log(seen)
}
