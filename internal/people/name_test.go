package people

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFindsTheWholeName(t *testing.T) {
	// What must be found is in brackets.
	for name, marked := range map[string]string{
		"John Smith": "😀 [JOHN SMITH]'s, [John\nF. Smith], [John Paul Smith] Jr., [John ``Jack'' Q. Smith], [Smith, John] and Ann Smith, [John Smith]. " +
			"John and Ann Smith; John Doe Ann Smith; Johnny Smith; John Smithson; John. Smith; John\n\nSmith; John, Smith",
		"Smith, John, Jr.":     "[John Smith]",
		"jose o'neil":          "[José O’Neil], [Jose\u0301 O'Neil] and Jose Neil",
		"Ludwig van Beethoven": "[Ludwig van Beethoven] and Ludwig Beethoven",
		"Cher":                 "[Cher] cherishes",
		"张伟":                   "记者[张伟]报道，张三很伟大",
	} {
		text := annotation.Text(strings.NewReplacer("[", "", "]", "").Replace(marked))
		got := slices.Clone(text)
		for _, r := range slices.Backward(must(ParseName(name)).Find(string(text))) {
			got = slices.Insert(slices.Insert(got, r.End, ']'), r.Start, '[')
		}
		if string(got) != marked {
			t.Errorf("%s: found\n%s", name, string(got))
		}
	}
}

func TestRefusesWhatIsNoName(t *testing.T) {
	for _, text := range []string{"", " ?! ", strings.Repeat("Ann ", 13)} {
		if _, err := ParseName(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestDistancesCountFromMentionsOfThisPersonOnly(t *testing.T) {
	r := read(must(ParseName("John Smith")), Page{Text: "one two Ann Smith three John Q. Smith four five six Dr. Smith seven"})
	got := map[string]int{}
	for _, term := range r.terms {
		got[term.key] = term.distance
	}
	if got["two"] != 4 || got["three"] != 1 || got["five"] != 2 || got["seven"] != 1 || r.middle != 'q' {
		t.Errorf("got %v and the initial %q", got, r.middle)
	}
}
