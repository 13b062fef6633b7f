package patterns_test

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wordnet"
	"referent/internal/testenv"
)

// BenchmarkThreshold gives the share of a real table's pairs that WordNet
// confirms, on each side of the threshold. It takes the names that WordNet has,
// and has as no common noun.
func BenchmarkThreshold(b *testing.B) {
	tables := bulk.Sources{Paths: []string{testenv.Shared(b, "data", "lexical", "hearst", "hearst_counts.txt.gz")}}
	path := filepath.Join(b.TempDir(), "patterns.db")
	for b.Loop() {
		if _, err := patterns.Load(b.Context(), path, tables, nil); err != nil {
			b.Fatal(err)
		}
	}
	store, err := patterns.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	lexicon, capitals := wordnet.Builtin(), cases.Title(language.English)
	pairs, confirmed := map[bool]float64{}, map[bool]float64{}
	judge := func(cells []string) error { //nolint:unparam // It has the form of every row's visitor.
		text := strings.ReplaceAll(cells[0], "_", " ")
		name, class := lexicon.Name(capitals.String(text)), lexicon.Noun(strings.ReplaceAll(cells[1], "_", " "))
		if name.Known() && class.Known() && !lexicon.Noun(text).Known() {
			holds := patterns.Counts{store}.Instance(cells[0], cells[1]).Holds
			if pairs[holds]++; name.Kinship(class).Way == wordnet.Narrower {
				confirmed[holds]++
			}
		}
		return nil
	}
	if err := tables.Each(b.Context(), func(int, int) {}, func(table bulk.Source) error {
		return table.Rows(bulk.Layout{Columns: []string{"instance", "class", "count"}, Visit: judge})
	}); err != nil {
		b.Fatal(err)
	}
	for holds, side := range map[bool]string{true: "kept", false: "dropped"} {
		b.ReportMetric(pairs[holds], side)
		b.ReportMetric(100*confirmed[holds]/pairs[holds], side+"-confirmed-%")
	}
}
