package names_test

import (
	"strings"
	"testing"

	"referent/internal/names"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"Gregor Johann Mendel":            "|gregor|johann||mendel|",
		"Mr. Habibie":                     "mr||||habibie|",
		"Rev. Dr. Martin Luther King, Jr": "rev dr|martin|luther||king|jr",
		"Johannes van der Waals’s":        "|johannes||van der|waals|",
		"Darwin, Charles R.":              "|charles|r||darwin|",
		"Ben Okri":                        "|ben|||okri|",
		"Jean - Paul Sartre":              "|jean-paul|||sartre|",
		"the Halden Marine Co.":           "|halden|||marine|co",
		"King":                            "||||king|",
		" , ":                             "|||||",
		"":                                "|||||",
	} {
		name := names.Parse(text)
		if got := strings.Join(name[:], "|"); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestTheTreeTellsWhichPartsMatch(t *testing.T) {
	for other, want := range map[string]string{"Ms. Hauk": "surname", "Jane": "forename", "Jane Hauk": "forename surname", "Tom Hauk": "-forename surname"} {
		var matching []string
		for _, branch := range names.Tree(names.Parse("Jane Hauk"), names.Parse(other)).Children {
			if leaf := branch.Children[0]; leaf.Number == 1 {
				matching = append(matching, branch.Label)
			} else if leaf.Label != "absent" {
				matching = append(matching, "-"+branch.Label)
			}
		}
		if got := strings.Join(matching, " "); got != want {
			t.Errorf("%s matches in %q", other, got)
		}
	}
}

func TestEditDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{{"kitten", "sitting"}: 3, {"", "abc"}: 3, {"Zoë", "Zoe"}: 1, {strings.Repeat("a", 1000), "a"}: 63} {
		if got, back := names.EditDistance(pair[0], pair[1]), names.EditDistance(pair[1], pair[0]); got != want || back != want {
			t.Errorf("%.10q gave %d and %d", pair, got, back)
		}
	}
}
