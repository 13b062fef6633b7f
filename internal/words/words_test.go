package words

import "testing"

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0, "file"), "0 files"},
		{Count(1, "entity"), "1 entity"},
		{Count(1200, "corpus entity"), "1,200 corpus entities"},
		{Sentence("élan is missing"), "Élan is missing."},
		{Sentence("It ended."), "It ended."},
		{Sentence(""), ""},
		{A("agency") + ", " + A("umbrella") + ", " + A("uncle") + ", " + A("heir"), "an agency, an umbrella, an uncle, an heir"},
		{A("city") + ", " + A("university") + ", " + A("user") + ", " + A("European"), "a city, a university, a user, a European"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
