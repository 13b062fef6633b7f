package corefud

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/testenv"
)

func sharedFiles(tb testing.TB, folder string, patterns ...string) []string {
	tb.Helper()
	var files []string
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(testenv.Shared(tb, folder), pattern))
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				tb.Fatal(err)
			}
			files = append(files, string(data))
		}
	}
	if len(files) == 0 {
		tb.Fatalf("%s has no file like %q", folder, patterns)
	}
	return files
}

type counts struct {
	Documents, Words, EmptyNodes, Mentions, Discontinuous, Entities, Bridges, SplitLinks int
}

func (c *counts) add(item format.Item) {
	c.Documents++
	c.Entities += len(item.Layer.Entities())
	for _, token := range item.Document.Tokens {
		if token.Elided {
			c.EmptyNodes++
		} else {
			c.Words++
		}
	}
	for _, m := range item.Layer.Mentions() {
		c.Mentions++
		c.Discontinuous += min(len(m.Span)-1, 1)
		c.Bridges += len(m.First().Bridges)
		c.SplitLinks += len(m.First().Antecedents)
	}
}

func TestSamplesHaveTheirCountsAndAreWrittenBackUnchanged(t *testing.T) {
	const samples = "formats/corefud/samples/"
	for _, c := range []struct {
		folder   string
		patterns []string
		want     counts
	}{
		{samples + "gum", []string{"*_huh.conllu"}, counts{1, 1097, 2, 285, 0, 170, 8, 7}},
		{samples + "gum", []string{"*_galois.conllu"}, counts{1, 1243, 1, 371, 0, 189, 22, 2}},
		{samples + "gum", []string{"*_moreau.conllu"}, counts{1, 1016, 4, 346, 0, 216, 7, 2}},
		{samples + "corefud-scorer", []string{"*/*.key", "*/*/*.key"}, counts{33, 1439, 9, 194, 1, 72, 0, 0}},
		{samples + "corefud-scorer", []string{"*/*/*.response"}, counts{15, 1065, 0, 75, 7, 30, 0, 0}},
		{samples + "udapi-democrat", []string{"*.conllu"}, counts{2, 41, 0, 11, 0, 10, 0, 0}},
	} {
		t.Run(filepath.Base(c.folder)+" "+c.patterns[0], func(t *testing.T) {
			var got counts
			for _, file := range sharedFiles(t, c.folder, c.patterns...) {
				if !opening.MatchString(file[:min(len(file), peekSize)]) {
					t.Errorf("not recognised by its content:\n%.200s", file)
				}
				for _, item := range readAndWriteBack(t, file) {
					got.add(item)
				}
			}
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func readAndWriteBack(t *testing.T, file string) []format.Item {
	t.Helper()
	items := readClean(t, file)
	written, losses := export(t, items...)
	if want := strings.TrimRight(file, "\n") + "\n\n"; written != want || len(losses) > 0 {
		t.Errorf("%s: losses %v; changed:\n%.1500s", items[0].Document.Name, losses, cmp.Diff(strings.Split(want, "\n"), strings.Split(written, "\n")))
	}
	return items
}

func TestGUMHasItsCountsAndIsWrittenBackUnchanged(t *testing.T) {
	for split, want := range map[string][]int{
		"train": {177, 10224, 177410, 49649, 25758, 1537, 284, 2806},
		"dev":   {30, 1575, 28119, 7897, 3940, 232, 33, 355},
	} {
		var c counts
		sentences, identified := 0, 0
		for _, file := range sharedFiles(t, "data/gum", split+"/dep/*.conllu") {
			item := readAndWriteBack(t, file)[0]
			c.add(item)
			sentences += len(item.Document.Sentences)
			for _, e := range item.Layer.Entities() {
				identified += min(len(e.Identifiers), 1)
			}
		}
		got := []int{c.Documents, sentences, c.Words, c.Mentions, c.Entities, c.Bridges, c.SplitLinks, identified}
		if !cmp.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", split, got, want)
		}
	}
}

func TestOtherTreebanksAreWrittenBackUnchanged(t *testing.T) {
	for _, file := range sharedFiles(t, "data", "ud-*/*/*.conllu", "gcdt/dev/*.conllu") {
		readAndWriteBack(t, file)
	}
}

func TestOntoGUMChangesOnlyInTheOrderOfBrackets(t *testing.T) {
	bracket := regexp.MustCompile(`\(\d+\)?|\d+\)`)
	sorted := func(file string) string {
		return regexp.MustCompile(`Entity=[()\d]+`).ReplaceAllStringFunc(file, func(value string) string {
			return strings.Join(slices.Sorted(slices.Values(bracket.FindAllString(value, -1))), "")
		})
	}
	for _, file := range sharedFiles(t, "data/gum", "dev/ontogum/*.conllu") {
		item := readClean(t, file)[0]
		if written, losses := export(t, item); strings.TrimSpace(sorted(written)) != strings.TrimSpace(sorted(file)) || len(losses) > 0 {
			t.Errorf("%s changed, with losses %v", item.Document.Name, losses)
		}
	}
}

func TestGUMSurvivesWithoutItsSource(t *testing.T) {
	for _, file := range sharedFiles(t, "formats/corefud/samples/gum", "*.conllu") {
		item := readClean(t, file)[0]
		item.Document.Source = annotation.Source{}
		back := readClean(t, survives(t, item))[0].Document
		if diff := cmp.Diff(item.Document.Sentences, back.Sentences); diff != "" {
			t.Errorf("sentences: %s", diff)
		}
		for i, token := range item.Document.Tokens {
			if !token.Elided && back.Tokens[i] != token {
				t.Fatalf("token %d was %+v and is %+v", i, token, back.Tokens[i])
			}
		}
	}
}

func benchmarkGUM(b *testing.B, prepare func(format.Item), run func(files []string, items []format.Item)) {
	files := sharedFiles(b, "data/gum", "*/dep/*.conllu")
	var items []format.Item
	tokens := 0
	for _, file := range files {
		item := readClean(b, file)[0]
		tokens += len(item.Document.Tokens)
		if prepare != nil {
			prepare(item)
			items = append(items, item)
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		run(files, items)
	}
	b.ReportMetric(float64(tokens*b.N)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkReadGUM(b *testing.B) {
	benchmarkGUM(b, nil, func(files []string, _ []format.Item) {
		for _, file := range files {
			readAll(file)
		}
	})
}

func BenchmarkWriteGUM(b *testing.B) {
	for name, prepare := range map[string]func(format.Item){
		"source": func(format.Item) {},
		"model":  func(item format.Item) { item.Document.Source = annotation.Source{} },
	} {
		b.Run(name, func(b *testing.B) {
			benchmarkGUM(b, prepare, func(_ []string, items []format.Item) {
				for _, item := range items {
					export(b, item)
				}
			})
		})
	}
}

// BenchmarkLongDocument shows whether the cost of a token depends on the
// length of its document.
func BenchmarkLongDocument(b *testing.B) {
	_, body, _ := strings.Cut(story, declared+"\n")
	for name, copies := range map[string]int{"short": 1000, "tenfold": 10000} {
		b.Run(name, func(b *testing.B) {
			file := declared + "\n" + strings.Repeat(body, copies)
			tokens := 0
			for b.Loop() {
				items, _, _ := readAll(file)
				export(b, items...)
				tokens += len(items[0].Document.Tokens)
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
