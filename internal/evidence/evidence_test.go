package evidence

import (
	"strings"
	"testing"

	"referent/internal/firstorder"
)

func terms(text string) []Term { return TermsOf(strings.Fields(text)) }

func reaches(facts firstorder.Facts, scale firstorder.Scale) bool {
	var all firstorder.Facts
	all.Grade(scale, 1e9)
	for i := range all {
		if facts[i]&all[i] != 0 {
			return true
		}
	}
	return false
}

func TestEachKindOfEvidenceHoldsOnlyWhereItIsShared(t *testing.T) {
	page := func(title, text, name string) Document {
		d := NewDocument(terms(title), terms(text))
		d.Names, d.Links, d.Bold = Count([]Term{TermOf(name)}), Count([]Term{TermOf(name + ".example")}), Count(terms(text)[:1])
		return d
	}
	documents := []Document{
		page("Jazz trio", "Tenor saxophones at the club", "Harlem"),
		page("A jazz trio plays", "tenor saxophone of a band", "Harlem"),
		page("Tax law", "audit at the firm", "Ohio"),
	}
	var items []Item
	for i, d := range documents {
		items = append(items, Item{i, d.Words, d.Names})
	}
	contexts, err := Weigh(t.Context(), documents, append(items, items[0]), 0)
	if err != nil {
		t.Fatal(err)
	}
	for i, scale := range []firstorder.Scale{wordCosine, topTerms, windowCosine, chunkCosine, nameCosine, nearbyCosine, titleCosine, titleChunks, boldCosine, linkCosine} {
		if !reaches(contexts.Compare(0, 1), scale) {
			t.Errorf("kind %d does not hold", i)
		}
	}
	if facts := contexts.Compare(0, 2); facts != (firstorder.Facts{}) {
		t.Errorf("texts that share only stop words have the facts %b", facts)
	}
	if facts := contexts.Compare(0, 3); !facts.Has(sameDocument) || reaches(facts, wordCosine) {
		t.Error("a document is no evidence about itself")
	}
}

func TestTopicsJoinTextsWithNoWordInCommon(t *testing.T) {
	documents := []Document{
		NewDocument(nil, terms("rhythm punctuation rhythm punctuation")),
		NewDocument(nil, terms("melody improvisation melody improvisation")),
		NewDocument(nil, terms("audit ledger audit ledger")),
	}
	for range 10 {
		documents = append(documents, NewDocument(nil, terms("rhythm punctuation melody improvisation")), NewDocument(nil, terms("audit ledger tax firm")))
	}
	contexts, err := Weigh(t.Context(), documents, []Item{{Document: 0}, {Document: 1}, {Document: 2}}, 2)
	if err != nil {
		t.Fatal(err)
	}
	if music, other := contexts.Compare(0, 1), contexts.Compare(0, 2); reaches(music, wordCosine) || !music.Has(topTopic) || other.Has(topTopic) {
		t.Errorf("facts %b and %b", music, other)
	}
}
