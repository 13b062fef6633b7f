package search

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestCandidates(t *testing.T) {
	t.Parallel()
	x := open(t, filepath.Join(t.TempDir(), "index"), "db", 0)
	defer func() { check(t, x.Close()) }()
	// More captains than Bleve is asked for, in documents that come first.
	var captains []string
	for i := range 250 {
		captains = append(captains, fmt.Sprintf("other%d PER: the captain", i))
	}
	put(t, x, 1, 1, captains...)
	put(t, x, 1, 2, "long ORG: *the Federal Communications Commission", "trade ORG: *Federal Trade Commission", "justice ORG: *Department of Justice",
		"hillary PER: *Hillary Clinton", "smith2 PER: *John Smith", "bat: a baseball bat")
	put(t, x, 1, 3, "short ORG: *F.C.C.", "bill PER: *Bill Clinton", "slick PER: *Slick Willie")
	put(t, x, 1, 4, "captain PER: the captain", "smith4 PER: *John Smith, he, he", "ferry VEH: the stranded ferry")
	put(t, x, 1, 9, "e1 PER: the captain", "e2 PER: *John Smith", "e3 PER: *President Clinton, *Bill Clinton, *Slick Willie", "e4 VEH: a stranded ferry", "e5 VEH: the vessel")

	for name, c := range map[string]struct {
		Query
		first string
	}{
		"an acronym":                   {Query{Words: "FCC"}, "short long"},
		"what an acronym stands for":   {Query{Words: "Federal Communications Commission"}, "long short trade"},
		"an acronym with a minor word": {Query{Words: "DoJ"}, "justice"},
		"each name of an entity":       {Query{Words: "Bill", Like: "e3", NotIn: 9}, "bill slick hillary"},
		"an entity that is not there":  {Query{Words: "Hillary", Like: "e99", NotIn: 9}, "hillary"},
		"a namesake":                   {Query{Like: "e2", NotIn: 9}, "smith4 smith2"},
		"a common noun":                {Query{Like: "e1", NotIn: 9, Type: "PER"}, "captain"},
		"another noun":                 {Query{Like: "e5", NotIn: 9, Type: "VEH"}, "ferry"},
		"beside a hidden document":     {Query{Like: "e2", NotIn: 9, Hidden: []int64{4}}, "smith2"},
		"a later page":                 {Query{Words: "FCC", Offset: 1}, "long"},
	} {
		c.AnyWord = true
		if got := find(t, x, c.Query); !strings.HasPrefix(got+" ", c.first+" ") {
			t.Errorf("%s: got %q, want first %q", name, got, c.first)
		}
	}
}
