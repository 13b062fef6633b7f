package gender_test

import (
	"testing"

	"referent/internal/learn"
	"referent/internal/nlp/gender"
)

func TestSpellingCarriesOverToNewWords(t *testing.T) {
	var examples []gender.Example
	for g, words := range map[gender.Gender][]string{
		gender.Feminine: {"hostess", "lioness", "duchess"}, gender.Masculine: {"fireman", "postman", "seaman"}, gender.Unknown: {"baker", "singer", "driver"},
	} {
		for _, word := range words {
			examples = append(examples, gender.Example{Word: gender.Word{Text: word}, Gender: g})
		}
	}
	model, err := gender.Train(learn.Session{}, examples)
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]gender.Gender{"Countess": gender.Feminine, "chairman": gender.Masculine, "writer": gender.Unknown} {
		if got := model.Of(gender.Word{Text: word}); got != want {
			t.Errorf("%s is %q, want %q", word, got, want)
		}
	}
}
