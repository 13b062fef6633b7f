// Command builtin rebuilds and measures the models that Referent embeds. Run it
// from the root of the repository; docs/resolver.md has the commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"referent/annotation"
	"referent/internal/nlp/segment"
	"referent/internal/resolver"
)

const seed = 1

func main() {
	data := flag.String("data", "../shared/data", "the folder of corpora")
	recipe := flag.String("recipe", "ranker", "the recipe to train")
	out := flag.String("out", "internal/resolver/general.model", "where to write the model")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/resolver/builtin [flags] segmenter | general | measure MODEL")
		flag.PrintDefaults()
	}
	flag.Parse()

	var err error
	switch command := flag.Arg(0); {
	case command == "segmenter" && flag.NArg() == 1:
		err = buildSegmenter(*data)
	case command == "syntax" && flag.NArg() == 1:
		err = buildSyntax(*data, *out)
	case command == "general" && flag.NArg() == 1:
		err = buildGeneral(*data, *recipe, *out)
	case command == "measure" && flag.NArg() == 2:
		err = measure(filepath.Join(*data, "gum", "dev", "dep"), flag.Arg(1))
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildSegmenter(data string) error {
	examples, err := trainingExamples(data)
	if err != nil {
		return err
	}
	docs := make([]*annotation.Document, len(examples))
	for i, example := range examples {
		docs[i] = example.Document
	}
	return save("internal/nlp/segment/english.model", segment.Train(docs, seed).Save)
}

func buildGeneral(data, recipeName, out string) error {
	recipe, err := resolver.LoadRecipe(recipeName)
	if err != nil {
		return err
	}
	examples, err := trainingExamples(data)
	if err != nil {
		return err
	}
	words, err := trainLexicon(data, examples)
	if err != nil {
		return err
	}
	options := resolver.TrainOptions{Seed: seed, Name: "general", Lexicon: words, Progress: func(stage string, done, total int) {
		fmt.Fprintf(os.Stderr, "\r%-10s %3d%%", stage, 100*done/total)
	}}
	model, err := resolver.Train(context.Background(), recipe, examples, options)
	fmt.Fprintln(os.Stderr)
	if err != nil {
		return err
	}
	return save(out, model.Save)
}

func save(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
