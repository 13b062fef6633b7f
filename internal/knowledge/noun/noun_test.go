package noun

import "testing"

func TestKeysJoinNumbersAndNothingElse(t *testing.T) {
	for _, same := range [][2]string{
		{"Cities", "city"}, {"movies", "movie"}, {"churches", "church"}, {"niches", "niche"}, {"houses", "house"}, {"viruses", "virus"},
		{"heroes", "hero"}, {"boxes", "box"}, {"people", "person"}, {"Chairmen", "chairman"}, {"news agencies", "news agency"}, {"classes", "class"},
		{"buses", "bus"}, {"species", "species"},
	} {
		if Key(same[0]) != Key(same[1]) {
			t.Errorf("%q gives %q, and %q gives %q", same[0], Key(same[0]), same[1], Key(same[1]))
		}
	}
	for _, apart := range [][2]string{{"planes", "plan"}, {"cars", "care"}, {"news", "new"}, {"US", "use"}} {
		if Key(apart[0]) == Key(apart[1]) {
			t.Errorf("%q and %q both give %q", apart[0], apart[1], Key(apart[0]))
		}
	}
}

func TestHeads(t *testing.T) {
	for title, want := range map[string]string{
		"cities in Bosnia and Herzegovina": "cities", "British computer scientists": "scientists", "Companies based in Ohio": "Companies",
		"Mercury (planet)": "Mercury", "People from Paris, Texas": "People", "American animated films": "films", "Machine learning": "learning",
		"Films set in Rome": "Films", "Sports teams": "teams", "": "",
	} {
		if got := Head(title); got != want {
			t.Errorf("%q has the head %q, want %q", title, got, want)
		}
	}
}
