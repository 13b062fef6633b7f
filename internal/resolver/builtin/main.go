// Command builtin rebuilds and measures the models that Referent embeds. Run it
// from the root of the repository; docs/resolver.md has the commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	var b builder
	flag.StringVar(&b.data, "data", "../shared/data", "the folder of corpora")
	flag.StringVar(&b.embeddings, "embeddings", "all-MiniLM-L6-v2", "the folder with that model's vocab.txt and model.safetensors")
	flag.StringVar(&b.multilingual, "multilingual", "paraphrase-multilingual-MiniLM-L12-v2", "the folder with that model's tokenizer.json and model.safetensors")
	flag.StringVar(&b.work, "work", filepath.Join(os.TempDir(), "referent-groundwork"), `the file that "english" leaves for "general" and "ace"`)
	flag.StringVar(&b.models, "out", "internal/resolver/models", "the folder to write models in")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/resolver/builtin [flags] STEP...\nThe steps are segmenter, english, general, ace, links, measure and adapt,\nand chinese-segmenter, chinese and chinese-measure.")
		flag.PrintDefaults()
	}
	flag.Parse()

	steps := map[string]func() error{
		"segmenter": b.segmenter,
		"english":   b.english,
		"general":   func() error { return b.model("general") },
		"ace":       func() error { return b.model("ace") },
		"links":     func() error { return errors.Join(b.links("general"), b.links("ace")) },
		"measure":   b.measure,
		"adapt":     b.adapt,

		"chinese-segmenter": b.chineseSegmenter,
		"chinese":           b.chinese,
		"chinese-measure":   b.measureChinese,
	}
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return steps[name] == nil }) {
		flag.Usage()
		os.Exit(2)
	}
	for _, name := range flag.Args() {
		if err := steps[name](); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}
