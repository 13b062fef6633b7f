package wikipedia_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wikipedia/wikipediatest"
	"referent/internal/testenv"
)

func input(files ...string) wikipedia.Input {
	return wikipedia.Input{Sources: bulk.Sources{Paths: files}}
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(text)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func counts(s *wikipedia.Store) string {
	c := s.Summary()
	return fmt.Sprint(c.Articles, c.Redirects, c.Aliases, c.Lists, c.Categories, c.CategoryLinks, c.IsA, c.Found)
}

func TestADumpGivesOneStoreHoweverItIsSaved(t *testing.T) {
	dump, want := wikipediatest.Dump(wikipediatest.Examples), counts(wikipediatest.Open(t))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + dump)
	if err != nil {
		t.Fatal(err)
	}
	first, second, _ := strings.Cut(wikipediatest.Examples, "\n@ Travel")
	for name, files := range map[string][]string{
		"gzip": {gzipped(t, dump)}, "CRLF and a mark": {"\ufeff" + strings.ReplaceAll(dump, "\n", "\r\n")}, "UTF-16": {wide},
		"two parts": {wikipediatest.Dump("@ Travel" + second), wikipediatest.Dump(first)},
	} {
		for i, content := range files {
			files[i] = wikipediatest.File(t, "dump", content)
		}
		if got := counts(wikipediatest.Build(t, files...)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAFailedBuildKeepsTheStoreAndSaysWhy(t *testing.T) {
	path, dump := filepath.Join(t.TempDir(), "wikipedia.db"), wikipediatest.Dump(wikipediatest.Examples)
	if _, err := wikipedia.Build(t.Context(), path, input(wikipediatest.File(t, "good.xml", dump)), nil); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	packed := gzipped(t, dump)
	for want, files := range map[string][]string{
		`and 3 pages, the last of them "William J. Clinton"`: {wikipediatest.File(t, "cut.xml", strings.Split(dump, "an earl")[0])},
		"the dump is cut short":                              {wikipediatest.File(t, "cut.xml.gz", packed[:len(packed)*3/4])},
		"invalid checksum":                                   {wikipediatest.File(t, "bad.xml.gz", packed[:len(packed)-8]+"12345678")},
		"empty.xml: the dump has no articles":                {wikipediatest.File(t, "empty.xml", wikipediatest.Dump(""))},
		"page.xml: it is not a MediaWiki XML dump":           {wikipediatest.File(t, "page.xml", "<html>Not found</html>")},
		`de.xml: its language is "de"`:                       {wikipediatest.File(t, "en.xml", dump), wikipediatest.File(t, "de.xml", wikipediatest.Head("de", "Kategorie")+wikipediatest.Page("Hund", "")+wikipediatest.Tail)},
		"absent.xml: there is no such file":                  {wikipediatest.File(t, "en.xml", dump), "absent.xml"},
		`a.tsv:2: the weight "0,5"`:                          {wikipediatest.File(t, "a.tsv", "a\tA\t1\nb\tB\t0,5")},
		"c.tsv:2: the row has 3 cells; it needs 2":           {wikipediatest.File(t, "c.tsv", "A\tB\nA\tB\t1")},
		`c.tsv:1: "A|B" cannot be a title`:                   {wikipediatest.File(t, "c.tsv", "A|B\tC")},
	} {
		if _, err := wikipedia.Build(t.Context(), path, input(files...), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, stage := range []string{bulk.Reading, bulk.Sorting, bulk.Deriving, bulk.Storing} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := wikipedia.Build(ctx, path, input(wikipediatest.File(t, "other.xml", dump)), func(at string, _, _ int) {
			if at == stage {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %s: %v", stage, err)
		}
	}
	after, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || !bytes.Equal(before, after) {
		t.Errorf("the store changed, or its folder has more: %v", left)
	}
}

func TestEachKindOfHeuristic(t *testing.T) {
	for _, c := range []struct {
		name, pages string
		want        wikipedia.Found
	}{
		{"heads match", "@ Category:British computer scientists\n[[Category:Computer scientists]]", wikipedia.Found{Syntax: 1}},
		{"a modifier matches, whatever else says", "@ Category:Crime comics\n[[Category:Crimes]]\n@ A\nCrimes such as comics. [[Category:Crime comics]] [[Category:Crimes]]", wikipedia.Found{}},
		{"an instance", "@ Category:Microsoft\n[[Category:Game companies]] [[Category:Redmond]]\n@ Microsoft\n[[Category:Software companies]] [[Category:Redmond]]", wikipedia.Found{Connectivity: 1}},
		{"redundancy", "@ Category:Amides\n[[Category:Organic compounds]]\n@ Urea\n[[Category:Amides]] [[Category:Organic compounds]]", wikipedia.Found{Connectivity: 1}},
		{"patterns", "@ Category:Poodles\n[[Category:Dogs]]\n@ A\nSome dogs, especially poodles, bark.", wikipedia.Found{Patterns: 1}},
		{"patterns for parts outvote", "@ Category:Wheels\n[[Category:Cars]]\n@ A\nFor cars including wheels. The wheel of a car. Each car has a wheel.", wikipedia.Found{}},
		{"inference", "@ Category:Amides\n[[Category:Organic compounds]] [[Category:Nitrogen compounds]]\n@ Urea\n[[Category:Amides]] [[Category:Organic compounds]]", wikipedia.Found{Connectivity: 1, Inference: 1}},
		{"upkeep", "@ Category:Long dogs\n__HIDDENCAT__ [[Category:Dogs]]\n@ Category:Dog stubs\n[[Category:Animal stubs]]", wikipedia.Found{}},
	} {
		if got := wikipediatest.Build(t, wikipediatest.File(t, "dump.xml", wikipediatest.Dump(c.pages))).Summary().Found; got != c.want {
			t.Errorf("%s: found %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestPageRankPrunesTheCategoryThatJoinsAllToAll(t *testing.T) {
	rows := []byte("Red things\tThings\nBlue things\tThings\n")
	for i := range 450 {
		rows = fmt.Appendf(rows, "Red %d things\tRed things\nBlue %[1]d things\tBlue things\n", i)
	}
	store := wikipediatest.Build(t, wikipediatest.File(t, "categories.tsv", string(rows)))
	if got := store.Summary(); got.Pruned != 1 || got.IsA != got.CategoryLinks-2 {
		t.Errorf("got %+v", got)
	}
	checkReasons(t, store, similar, []reasoned{{"red 1 thing", "red 2 thing", "red 1 thing and red 2 thing are both among Red things"}, {"red 1 thing", "blue 1 thing", ""}})
	checkReasons(t, store, related, []reasoned{{"red 1 thing", "blue 1 thing", "red 1 thing and blue 1 thing meet in the category Things"}})
}

func TestOtherLanguagesHaveAllButTheEnglishHeuristics(t *testing.T) {
	store := wikipediatest.Build(t, wikipediatest.File(t, "de.xml", wikipediatest.Head("de", "Kategorie")+wikipediatest.Pages(`@ Köln
[[Kategorie:Stadt am Rhein]] [[Kategorie:Stadt]]
@ Bonn
[[Kategorie:Stadt am Rhein]] nahe der [[Köln|Domstadt]]
@ Kategorie:Stadt am Rhein
[[Kategorie:Stadt]] [[Kategorie:Rhein]]
@ Liste der Städte in Deutschland
* [[Bonn]]
@ 德国城市列表
* [[Köln]]`)+wikipediatest.Tail))
	if got := store.Summary(); store.Language() != "de" || got.CategoryLinks != 2 || got.Found != (wikipedia.Found{Connectivity: 1}) {
		t.Errorf("got %+v", got)
	}
	checkReasons(t, store, alias, []reasoned{{"Domstadt", "Köln", "Domstadt links to Köln"}})
	checkReasons(t, store, similar, []reasoned{{"Bonn", "Köln", "Bonn and Köln are both among Stadt am Rhein"}})
	checkReasons(t, store, listed, []reasoned{
		{"Bonn", "Städte", "Bonn is in the Liste der Städte in Deutschland"}, {"Köln", "城市", "Köln is in the 德国城市列表"}, {"Bonn", "Deutschland", ""},
	})
}

func TestATableOfAliasesJoinsADump(t *testing.T) {
	store := wikipediatest.Build(t, wikipediatest.File(t, "aliases.tsv", "Bubba\tWilliam_J._Clinton\t0.75\nBubba\tBubba_Watson\t0.25\nus\tWe\t3\nUS\tUnited_States\t9\n"), wikipediatest.File(t, "dump.xml", wikipediatest.Dump(wikipediatest.Examples)))
	checkReasons(t, store, alias, []reasoned{{"Bubba", "Bill Clinton", "Bubba links to Bill Clinton"}, {"US", "USA", "US and USA both link to United States"}, {"us", "USA", ""}})
	checkReasons(t, store, kind, []reasoned{{"Bubba", "president", "Bubba is a president"}})
	if got := store.Suggest([]string{"Bubba"}, 9); len(got) != 2 || !near(got[1].Share, 0.25) || got[1].Title != "Bubba Watson" {
		t.Errorf("got %+v", got)
	}
}

func TestRareTargetsAreDroppedButStillWeigh(t *testing.T) {
	text := []byte(strings.Repeat("[[Home|here]]", 2000))
	for i := range 2000 {
		text = fmt.Appendf(text, "[[Page %d|here]]", i)
	}
	if got := wikipediatest.Build(t, wikipediatest.File(t, "dump.xml", wikipediatest.Dump("@ Home\n"+string(text)))).Suggest([]string{"here"}, 9); len(got) != 1 || !near(got[0].Share, 0.5) {
		t.Errorf("got %+v", got)
	}
}

func TestTheZeroTermIsUnknown(t *testing.T) {
	known, zero := wikipediatest.Open(t).Look("Bijeljina"), &wikipedia.Term{}
	for i, ask := range []func(a, b *wikipedia.Term) (bool, string){alias, redirect, listed, kind, related, similar} {
		for _, pair := range [][2]*wikipedia.Term{{known, zero}, {zero, known}, {zero, zero}} {
			if found, reason := ask(pair[0], pair[1]); found || reason != "" || pair[0].Kinship(pair[1]).Way != wikipedia.Unrelated {
				t.Errorf("question %d found %q", i, reason)
			}
		}
	}
}

func TestRealDumps(t *testing.T) {
	path := func(name string) string { return testenv.Shared(t, "data", "wikipedia", "dumps", name) }
	// The counts of redirects are those in the samples' description.
	for name, redirects := range map[string]int{"enwiki-2008-tiny.xml": 0, "enwiki-2013-p.xml": 11, "enwiki-2021-mixed.xml.bz2": 2} {
		if got := wikipediatest.Build(t, path(name)).Summary(); got.Redirects != redirects || got.Aliases < 500 || got.Address != "https://en.wikipedia.org/wiki/" {
			t.Errorf("%s: %+v", name, got)
		}
	}
	latgalian := wikipediatest.Build(t, path("ltgwiki-2017.xml.bz2"))
	if got := latgalian.Summary(); got.Language != "ltg" || got.CategoryLinks < 400 || got.IsA == 0 {
		t.Errorf("%+v", got)
	}
	if got := latgalian.Look("Rēzekne").Relatedness(latgalian.Look("Ludza")); !near(got.Best, 1./3) {
		t.Errorf("two towns share no category: %v, %s", got.Best, got.Reason())
	}
}
