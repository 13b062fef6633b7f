package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp/segment"
	"referent/internal/resolver"
)

const seed = 1

// builder has the places that the steps read and write.
type builder struct{ data, embeddings, multilingual, work, models string }

// groundwork is what the step "english" leaves for the steps after it.
type groundwork struct {
	Foundation *resolver.Foundation
	// Tokens are jackknifed; see resolver.Syntax.
	Tokens map[string][]annotation.Token
}

var groundworkFile = learn.File{Kind: "referent-groundwork", Version: 1}

func (b builder) segmenter() error {
	examples, err := readTraining(b.data, gumTrain, ewtTrain)
	if err != nil {
		return err
	}
	return save("internal/nlp/segment/english.model", segment.Train(documentsOf(examples), nil, seed).Save)
}

func documentsOf(examples []resolver.Example) []*annotation.Document {
	docs := make([]*annotation.Document, len(examples))
	for i, example := range examples {
		docs[i] = example.Document
	}
	return docs
}

func (b builder) english() error {
	examples, err := readTraining(b.data, gumTrain, ewtTrain)
	if err != nil {
		return err
	}
	words, err := trainLexicon(b.data, examples)
	if err != nil {
		return err
	}
	if words.Vectors, err = readVectors(b.embeddings); err != nil {
		return err
	}
	syntax, err := resolver.TrainSyntax(context.Background(), examples, resolver.TrainOptions{Seed: seed, Progress: showProgress})
	if err != nil {
		return err
	}
	g := groundwork{&resolver.Foundation{Tagger: syntax.Tagger, Lemmatizer: syntax.Lemmatizer, Parser: syntax.Parser, Lexicon: words}, syntax.Tokens}
	return errors.Join(
		save(b.work, func(w io.Writer) error { return groundworkFile.Write(w, g) }),
		save(filepath.Join(b.models, "english.model"), g.Foundation.Save),
	)
}

// corpus returns what the model "general" or "ace" learns from, and the options for it.
func (b builder) corpus(name string) ([]resolver.Example, resolver.TrainOptions, error) {
	var g groundwork
	options := resolver.TrainOptions{Seed: seed, Name: name, Progress: showProgress}
	file, err := os.Open(b.work)
	if err != nil {
		return nil, options, fmt.Errorf(`run the step "english" first: %w`, err)
	}
	if err := errors.Join(groundworkFile.Read(file, &g), file.Close()); err != nil {
		return nil, options, fmt.Errorf("%s: %w", b.work, err)
	}
	options.Foundation = g.Foundation
	examples, err := readTraining(b.data, gumTrain)
	for i, e := range examples {
		if name == "ace" && err == nil {
			examples[i], err = asACE(e)
		}
		e.Document.Tokens = g.Tokens[e.Document.Name]
	}
	if name == "general" || err != nil {
		return examples, options, err
	}
	options.Narrower = placeTypes
	novels, err := readLitBank(filepath.Join(b.data, litBankTrain))
	return append(examples, novels...), options, err
}

func (b builder) model(name string) error {
	examples, options, err := b.corpus(name)
	if err != nil {
		return err
	}
	recipe, err := resolver.LoadRecipe(resolver.DefaultRecipe)
	if err != nil {
		return err
	}
	model, err := resolver.Train(context.Background(), recipe, examples, options)
	if err != nil {
		return err
	}
	return save(filepath.Join(b.models, name+".model"), model.SaveBuiltin)
}

// links retrains only the last stage of an embedded model, so that its mentions stay as they are.
func (b builder) links(name string) error {
	examples, options, corpusErr := b.corpus(name)
	recipe, recipeErr := resolver.LoadRecipe(resolver.DefaultRecipe)
	kept, err := resolver.Open(name)
	if err := errors.Join(corpusErr, recipeErr, err); err != nil {
		return err
	}
	options.Foundation.Lexicon = kept.Detector.Lexicon
	trained, err := resolver.Train(context.Background(), recipe, examples, options)
	if err != nil {
		return err
	}
	model := *kept
	model.Recipe, model.Linker = trained.Recipe, trained.Linker
	return save(filepath.Join(b.models, name+".model"), model.SaveBuiltin)
}

func showProgress(stage string, done, total int) {
	fmt.Fprintf(os.Stderr, "\r%-10s %3d%%", stage, 100*done/total)
	if done == total {
		fmt.Fprintln(os.Stderr)
	}
}

func save(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
