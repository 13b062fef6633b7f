package lexicon_test

import (
	"testing"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

func TestSpellingCarriesOverToNewWordsAndNames(t *testing.T) {
	var words []lexicon.GenderedWord
	for i, text := range []string{"hostess", "fireman", "baker", "lioness", "postman", "singer", "duchess", "seaman", "driver"} {
		gender := []lexicon.Gender{lexicon.Feminine, lexicon.Masculine, lexicon.Either}[i%3]
		words = append(words, lexicon.GenderedWord{Word: lexicon.Word{Text: text}, Gender: gender})
	}
	model, err := lexicon.Train(learn.Session{}, words, []lexicon.Name{
		{"Alder Bay", "place"}, {"Birch Valley", "place"}, {"Alder Inc.", "organization"}, {"Birch Bank", "organization"},
	})
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]lexicon.Gender{"Countess": lexicon.Feminine, "chairman": lexicon.Masculine, "writer": lexicon.Either} {
		if got := model.GenderOf(lexicon.Word{Text: word}); got != want {
			t.Errorf("%s is %q, want %q", word, got, want)
		}
	}
	for name, want := range map[string]string{"Cedar Creek": "place", "Cedar Ltd": "organization"} {
		if got, _ := model.KindOf(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
