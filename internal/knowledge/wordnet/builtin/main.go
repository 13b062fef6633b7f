// Command builtin rebuilds the table of WordNet that Referent embeds, and prints how well its measures agree
// with people. Run it from the root of the repository.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"referent/internal/knowledge/taxonomy"
	"referent/internal/knowledge/wordnet"
)

func main() {
	from := flag.String("wordnet", "/usr/share/wordnet", "the folder of WordNet 3.0's files, from Debian's wordnet-base")
	out := flag.String("out", "internal/knowledge/wordnet/wordnet.table", "the file to write")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/knowledge/wordnet/builtin [flags] [FILE OF JUDGEMENTS...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(*from, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(from, out string, judgements []string) error {
	table, err := wordnet.Build(os.DirFS(from))
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	var file bytes.Buffer
	if err := table.Save(&file); err != nil {
		return err
	}
	if err := os.WriteFile(out, file.Bytes(), 0o644); err != nil {
		return err
	}
	for _, path := range judgements {
		correlations, err := table.Correlate(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		if err != nil {
			return err
		}
		for m, r := range correlations {
			fmt.Printf("%s\t%s\t%.2f\n", filepath.Base(path), taxonomy.Measure(m), r)
		}
	}
	return nil
}
