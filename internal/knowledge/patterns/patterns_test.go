package patterns_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

func matches(find func(string, func(patterns.Pair)), text string) (found []string) {
	find(text, func(p patterns.Pair) { found = append(found, p.Member+"/"+p.Group) })
	return found
}

func TestTheTwoPatterns(t *testing.T) {
	for text, want := range map[string][]string{
		"Federal agencies such as the FCC make rules.":                            {"fcc/agency"},
		"In big countries, such as China, the U.S. and India, prices rose.":       {"china/country", "u.s./country", "india/country"},
		"presidents (such as “George W. Bush”) and banks such as Bank of America": {"george w. bush/president", "bank of america/bank"},
		"Tools such as claw hammers and saws are sold.":                           {"claw hammer/tool", "saw/tool"},
		"Firms such as AT&T and their lawyers":                                    {"at&t/firm"},
		"He met Clinton, Bush and other former presidents there.":                 {"bush/president", "clinton/president"},
		"They sued the FCC and other United States agencies.":                     {"fcc/agency"},
		"In 1990, India and other countries agreed.":                              {"india/country"},
		"It sells apples and other fruits":                                        {"apple/fruit"},
		"cities\r\nsuch  as\r\nParis\r\n\r\nRome":                                 {"paris/city"},
		"It was such as to worry them, in cases such as this.":                    nil,
		"These and other matters, this and other than that.":                      nil,
	} {
		if got := matches(patterns.InText, text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if got := matches(patterns.Parts, "The wheels of a car. Each engine contains a piston."); !slices.Equal(got, []string{"wheel/car", "piston/engine"}) {
		t.Errorf("parts: %q", got)
	}
}

func TestAnyTextGivesPairsThatCanBeKeys(t *testing.T) {
	pieces := rapid.SampledFrom([]string{" such as ", " and other ", " of a ", "cats", "The", "É", ", ", " ", "\t", "\n", ".", "(", "\"", "of ", strings.Repeat("é", 90)})
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(r, "text"), "")
		for _, found := range append(matches(patterns.Kinds, text), matches(patterns.Parts, text)...) {
			if strings.ContainsAny(found, "\t\n") || found[0] == '/' || strings.HasSuffix(found, "/") {
				r.Errorf("got %q", found)
			}
		}
	})
}

func made(t *testing.T, build func(path string) (patterns.Summary, error)) *patterns.Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "patterns.db")
	if _, err := build(path); err != nil {
		t.Fatal(err)
	}
	store, err := patterns.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func table(t *testing.T, rows string) bulk.Sources {
	t.Helper()
	return bulk.Sources{Paths: []string{wikipediatest.File(t, "counts.tsv", rows)}}
}

func TestMutualInformationKeepsOutPairsThatMatchByChance(t *testing.T) {
	rows := "\ufeffchina\tcountry\t90\r\n\r\nChina\tthings\t10\nbill_clinton\tpresident\t2\nthe Bill Clinton\tPresidents\t1\nrock\tthing\t1897\t\nrock\tband\t0"
	counts := patterns.Counts{made(t, func(path string) (patterns.Summary, error) {
		return patterns.Load(t.Context(), path, table(t, rows), nil)
	})}
	for _, c := range []struct {
		name, noun, reason string
		count              int
		information        float64
	}{
		{"China", "country", "China is named as a country 90 times", 90, math.Log2(90. * 2000 / (100 * 90))},
		{"Bill Clinton", "president", "Bill Clinton is named as a president 3 times", 3, math.Log2(3. * 2000 / (3 * 3))},
		{"China", "thing", "", 10, math.Log2(10. * 2000 / (100 * 1907))},
		{"country", "China", "", 0, 0}, {"China", "", "", 0, 0}, {"rock", "band", "", 0, 0},
	} {
		got := counts.Instance(c.name, c.noun)
		if got.Count != c.count || math.Abs(got.Information-c.information) > 1e-9 || got.Reason() != c.reason || got.Holds != (c.reason != "") {
			t.Errorf("%s, %s: got %+v with %q, want %+v", c.name, c.noun, got, got.Reason(), c)
		}
	}
	own := patterns.Memory{}
	own.Add(patterns.Pair{patterns.Key("China"), patterns.Key("thing")}, 1)
	if got := append(counts, own).Instance("China", "thing").Reason(); got != "China is named as a thing once" {
		t.Errorf("beside a larger table, a project's own gives %q", got)
	}
}

func TestABadTableNamesItsRow(t *testing.T) {
	for rows, want := range map[string]string{
		"a\tb\t1\na,b,1":         "counts.tsv:2: the row has 1 cell; it needs 3 (instance, class, count)",
		"instance\tclass\tcount": `counts.tsv:1: the count "count" is not a whole number`,
		"a\tb\t1,234":            `counts.tsv:1: the count "1,234"`,
		"a\t\t1":                 "counts.tsv:1: the class is empty",
		"a\tb\t1\nK\xf6ln\tb\t1": "counts.tsv:2: the text is not UTF-8",
		"\n":                     "counts.tsv: the file is empty",
		"PK\x03\x04":             "counts.tsv: only bzip2 and gzip",
	} {
		path := filepath.Join(t.TempDir(), "patterns.db")
		if _, err := patterns.Load(t.Context(), path, table(t, rows), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rows, err, want)
		}
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%q left a store", rows)
		}
	}
}

func TestCountingTakesDumpsAndFoldersOfText(t *testing.T) {
	folder := filepath.Dir(wikipediatest.File(t, "NEWS.TXT", "It angered the FCC and\nother agencies.\n"))
	if err := os.WriteFile(filepath.Join(folder, "notes.pdf"), []byte("agencies such as the FCC"), 0o600); err != nil {
		t.Fatal(err)
	}
	texts, skipped, err := patterns.Find([]string{folder, wikipediatest.File(t, "dump", wikipediatest.Dump("@ Radio\n[[Agency|Agencies]] such as the [[FCC]]<ref>x</ref>."))})
	if err != nil || skipped != 1 {
		t.Fatalf("skipped %d: %v", skipped, err)
	}
	store := made(t, func(path string) (patterns.Summary, error) { return patterns.Count(t.Context(), path, texts, nil) })
	if got := (patterns.Counts{store}).Instance("the FCC", "agency"); got.Count != 2 || !got.Holds || store.Summary().Pairs != 1 {
		t.Errorf("got %+v of %+v", got, store.Summary())
	}
}
