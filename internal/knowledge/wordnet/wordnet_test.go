package wordnet

import (
	"bytes"
	"maps"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/internal/knowledge/taxonomy"
	"referent/internal/testenv"
)

func TestHowWordsAreRelated(t *testing.T) {
	noun, name, adjective := Builtin().Noun, Builtin().Name, Builtin().Adjective
	for about, c := range map[string]struct {
		a, b Word
		want Way
	}{
		"shop, store":            {noun("shop"), noun("store"), Synonym},
		"America, U.S.":          {name("America"), name("U.S."), Synonym},
		"FCC, agency":            {name("FCC"), noun("agency"), Narrower},
		"FCC, agencies":          {name("FCC"), noun("Agencies"), Narrower},
		"geese, bird":            {noun("geese"), noun("bird"), Narrower},
		"Frenchman, person":      {noun("Frenchman"), noun("person"), Narrower},
		"Turkey, bird":           {name("Turkey"), noun("bird"), Unrelated},
		"turkey, country":        {noun("turkey"), noun("country"), Unrelated},
		"husband, wife":          {noun("husband"), noun("wife"), Opposite},
		"India, United States":   {name("India"), name("United  States"), Distinct},
		"Paris, France":          {name("Paris"), name("France"), Unrelated},
		"big, large":             {adjective("big"), adjective("large"), Synonym},
		"tiny, small":            {adjective("tiny"), adjective("small"), Narrower},
		"tiny, large":            {adjective("tiny"), adjective("large"), Opposite},
		"smart, bony":            {adjective("smart"), adjective("bony"), Unrelated},
		"yellow, violet":         {adjective("yellow"), adjective("violet"), Distinct},
		"jade, green":            {adjective("jade"), adjective("green"), Narrower},
		"second, third":          {adjective("second"), adjective("third"), Distinct},
		"American, Cuban":        {adjective("American"), adjective("Cuban"), Distinct},
		"Cuban, Cuba":            {adjective("Cuban"), name("Cuba"), Synonym},
		"an unknown word, thing": {noun("blorft"), noun("thing"), Unrelated},
		"the zero value, thing":  {Word{}, noun("thing"), Unrelated},
	} {
		back, turned := map[Way]Way{Narrower: Broader}[c.want]
		if !turned {
			back = c.want
		}
		if got, gotBack := c.a.To(c.b).Way, c.b.To(c.a).Way; got != c.want || gotBack != back {
			t.Errorf("%s: got %d and back %d, want %d", about, got, gotBack, c.want)
		}
	}
}

func TestSemanticClasses(t *testing.T) {
	for noun, want := range map[string]string{"retailer": "person", "person": "person", "company": "group", "city": "location", "week": "time", "blorft": "unknown"} {
		if got := Builtin().Noun(noun).Class().String(); got != want {
			t.Errorf("%s is of the class %s, want %s", noun, got, want)
		}
	}
}

func TestTheMeasuresAgreeWithPeople(t *testing.T) {
	folder := os.DirFS(testenv.Shared(t, "data", "lexical", "similarity"))
	for name, want := range map[string]taxonomy.Scores{"EN-MC-30.txt": {.733, .768, .764, .785}, "EN-RG-65.txt": {.775, .793, .833, .825}} {
		got, err := Builtin().Correlate(folder, name)
		if err != nil || !cmp.Equal(got, want, cmpopts.EquateApprox(0, 0.005)) {
			t.Errorf("%s: got %.3f and %v, want %v", name, got, err, want)
		}
	}
}

func TestPearson(t *testing.T) {
	if got := pearson([]float64{1, 2, 3}, []float64{2, 6, 4}); math.Abs(got-0.5) > 1e-9 {
		t.Error(got)
	}
}

var tiny = fstest.MapFS{
	"data.noun": {Data: []byte(`  1 Free to use.
00000001 03 n 01 location 0 000 | where
00000002 15 n 02 town 0 burg 0 002 @ 00000001 n 0000 + 00000009 v 0101 | a place
00000003 15 n 01 Bath 0 001 @i 00000002 n 0000 | a town
00000004 06 n 01 bath 0 000 | a tub
`)},
	"data.adj":   {Data: []byte("  1 Free to use.\r\n00000001 01 a 01 urban 0 001 \\ 00000002 n 0101 | of towns\r\n")},
	"index.noun": {Data: []byte("bath n 2 1 @ 2 0 00000004 00000003\nburg n 1 0 1 0 00000002\nlocation n 1 0 1 0 00000001\n")},
	"index.adj":  {Data: []byte("urban a 1 1 \\ 1 0 00000001\n")},
	"noun.exc":   {Data: []byte("burgen burg\n")},
}

func TestATableIsBuiltSavedAndRead(t *testing.T) {
	built, err := Build(tiny)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	var read contents
	if err := built.Save(&file); err != nil {
		t.Fatal(err)
	}
	if err := tableFile.Read(&file, &read); err != nil {
		t.Fatal(err)
	}
	table := newTable(read)
	got := []any{
		table.Name("Bath").To(table.Noun("location")), table.Noun("bath").Class().String(), table.Noun("location").Class().String(),
		table.Adjective("urban").To(table.Noun("burgen")).Way, table.Noun("location").Breadth(), table.Licence,
	}
	if diff := cmp.Diff([]any{Relation{Way: Narrower, Links: 2}, "artifact", "location", Synonym, 3, "Free to use.\n"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultNamesItsFileAndLine(t *testing.T) {
	for want, text := range map[string]string{
		"data.noun:1: the line is cut short":            "00000001 03 n 02 location 0",
		"data.adj:2: the line is cut short":             "\n00000001",
		"index.noun:1: the data file has no synset 007": "spy n 1 0 1 0 007",
		"index.adj:1: the line is cut short":            "urban a",
		"noun.exc:1: the line is cut short":             "geese",
	} {
		name, _, _ := strings.Cut(want, ":")
		folder := maps.Clone(tiny)
		folder[name] = &fstest.MapFile{Data: []byte(text)}
		if _, err := Build(folder); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		var c contents
		if err := tableFile.Read(bytes.NewReader(builtinFile), &c); err != nil {
			b.Fatal(err)
		}
		newTable(c)
	}
}
