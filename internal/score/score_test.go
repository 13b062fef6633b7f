package score_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/score"
)

func TestResultAsJSON(t *testing.T) {
	data, err := json.Marshal(compare(t, letters(t, "d", "ab"), letters(t, "d", "ab"), score.Options{}))
	const perfect = `{"precision":1,"recall":1,"f1":1}`
	want := `{"mentions":` + perfect + `,"muc":` + perfect + `,"bcubed":` + perfect + `,"ceafe":` + perfect + `,"lea":` + perfect + `,"conll":1,"warnings":[]}`
	if err != nil || string(data) != want {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestDocumentsPairByName(t *testing.T) {
	key := slices.Concat(letters(t, "one", "ab"), letters(t, "two", "cd"), letters(t, "three", "efgh"))
	response := slices.Concat(letters(t, "two", "cd"), letters(t, "extra", "ij"), letters(t, "one", "ab"))
	got := compare(t, key, response, score.Options{})
	assertFigures(t, metric(1, 2.0/5), got.MUC)
	assertFigures(t, []string{
		"missing from the response, so scored as empty: three",
		"missing from the key, so not scored: extra",
	}, got.Warnings)
}

func TestLoneDocumentsPairWhateverTheirNames(t *testing.T) {
	got := compare(t, letters(t, "gold", "ab"), letters(t, "system", "ab"), score.Options{})
	if got.CoNLL != 1 || len(got.Warnings) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestManyWarningsOfAKindTakeOneLine(t *testing.T) {
	var key []score.Document
	for name := range strings.SplitSeq("1234567", "") {
		key = append(key, letters(t, name, "ab")...)
	}
	assertFigures(t, []string{"missing from the response, so scored as empty: 1, 2, 3, 4, 5 and 2 more"},
		compare(t, key, nil, score.Options{}).Warnings)
}

func TestRefusals(t *testing.T) {
	one := letters(t, "d", "ab")
	for want, c := range map[string]struct {
		key, response []score.Document
		match         score.Match
	}{
		"the key has no documents":                  {response: one},
		`the response has two documents named "d"`:  {key: one, response: slices.Concat(one, one)},
		"choose exact, partial, head, min or craft": {key: one, response: one, match: "fuzzy"},
	} {
		if _, err := score.Compare(c.key, c.response, score.Options{Match: c.match}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNonReferringMentionsAreLeftOut(t *testing.T) {
	doc := text("d", "it rains on Al and his hat")
	chains := chain{span(12, 14), span(19, 22)}
	contents := contentsOf(chains)
	contents.Mentions = append(contents.Mentions, annotation.Mention{
		ID: "it", Span: span(0, 2), Readings: []annotation.Reading{{Kind: annotation.NonReferring}},
	})
	got := compare(t, withContents(t, doc, contents), withChains(t, doc, chains, chain{span(0, 2)}), score.Options{})
	assertFigures(t, metric(2.0/3, 1), got.Mentions)
}

func TestASpanInTwoEntitiesCountsInTheFirst(t *testing.T) {
	got := compare(t, letters(t, "d", "abc de"), letters(t, "d", "cde abc"), score.Options{})
	assertFigures(t, 1, got.CoNLL)
	assertFigures(t, []string{`marked in more than one entity of the response, and counted only in the first: "c" in d`}, got.Warnings)
}

func TestCrossDocument(t *testing.T) {
	corpus := func(entities ...string) (documents []score.Document) {
		for i, own := range entities {
			documents = append(documents, letters(t, string(rune('1'+i)), own)...)
		}
		return documents
	}
	key := corpus("ab=X c", "a=X=Y", "a=Y")
	unlinked := corpus("ab c", "a", "a")
	across := score.Options{CrossDocument: true}

	assertFigures(t, 1, compare(t, key, unlinked, score.Options{}).CoNLL)
	assertFigures(t, 1, compare(t, key, corpus("ab=Z c=X", "a=Z", "a=Z"), across).CoNLL)

	got := compare(t, key, unlinked, across)
	assertFigures(t, metric(1, 1.0/3), got.MUC)
	assertFigures(t, []string{"no two entities share an identifier, so there is no link across documents in: the response"}, got.Warnings)

	// A mention that is alone in its document is no singleton once linked.
	across.DropSingletons = true
	assertFigures(t, metric(1, 2.0/4), compare(t, key, unlinked, across).Mentions)
}

func TestPartitionsScoreAsTheirLayersDo(t *testing.T) {
	want := compare(t, letters(t, "d", "abc de"), letters(t, "d", "ab cdf"), score.Options{})
	assertFigures(t, want, score.CountPartitions([]int{7, 7, 7, 0, 0, -1}, []int{3, 3, 9, 9, -1, 9}).Result())
}
