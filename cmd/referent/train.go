package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/language"
	"referent/internal/relation"
	"referent/internal/resolver"
	"referent/internal/score"
	"referent/internal/words"
)

type trainCommand struct {
	Recipe string `required:"" placeholder:"NAME|FILE" help:"A built-in recipe, such as default or soon, or a file in JSON or BART's XML. With links, links-all, people or relations, a model for those."`
	corpusFlags
	Out  string `required:"" placeholder:"MODEL" help:"The model file to write."`
	Seed uint64 `default:"1" placeholder:"N" help:"The same seed gives the same model (default: ${default})."`
	Base string `default:"general" placeholder:"NAME|FILE" help:"The model to start from, and to borrow what the documents cannot teach (default: ${default}, and chinese for Chinese)."`
	relationTrainingFlags
}

func (c *trainCommand) Run(ctx context.Context, con *console) error {
	if c.Recipe == peopleRecipe {
		return c.trainPeople(ctx, con)
	}
	if c.Recipe == linksRecipe || c.Recipe == allLinksRecipe {
		return c.trainLinks(ctx, con)
	}
	if c.Recipe == relation.Recipe {
		return c.trainRelations(ctx, con)
	}
	recipe, err := resolver.LoadRecipe(c.Recipe)
	if err != nil {
		return err
	}
	options := c.trainOptions(con, c.Seed)
	if err := recipe.CheckSources(options.Knowledge); err != nil {
		return err
	}
	base, err := chooseModel(c.Base)
	if err != nil {
		return err
	}
	c.assumed = base.assumed
	reading := slices.Concat(c.Train, c.Dev)
	if c.Recipe != recipe.Name { // A built-in recipe's name is not a path.
		reading = append(reading, c.Recipe)
	}
	out, err := newFileOutput(c.Out, reading...)
	if err != nil {
		return err
	}
	defer out.discard()
	corpus, err := c.read(ctx, con)
	if err != nil {
		return err
	}
	tag := resolver.MainLanguage(examplesOf(corpus.training))
	if options.Base = base.file; base.file == nil {
		if options.Base, err = resolver.Open(resolver.BuiltinFor(c.Base, tag)); err != nil {
			return err
		}
	}
	for _, item := range slices.Concat(corpus.training, corpus.dev) {
		if own := language.Primary(item.Document.Language); own != tag {
			con.warn(fmt.Sprintf("%s is in %s, and most training documents are in %s; a model does best on one language", item.Document.Name, language.Name(own), language.Name(tag)))
			break
		}
	}
	con.note("Training %s on %s with %s.", recipe.Name,
		words.Count(len(corpus.training), "document"), words.Count(corpus.mentions, "mention"))
	model, err := resolver.Train(ctx, recipe, examplesOf(corpus.training), options)
	if err != nil {
		return err
	}
	if err := saveModel(model.Save, out, filepath.Base(c.Out)); err != nil {
		return err
	}
	con.note("Wrote %s. Scoring it on %s.", c.Out, words.Count(len(corpus.dev), "dev document"))
	return cmp.Or(evaluate(ctx, con, model, corpus.dev), incomplete(corpus.faults))
}

func saveModel(save func(io.Writer) error, out *output, name string) error {
	var file bytes.Buffer
	if err := save(&file); err != nil {
		return err
	}
	if err := out.WriteFile(name, file.Bytes()); err != nil {
		return err
	}
	return out.commit()
}

// evaluate prints what resolve and then score would, with their defaults.
func evaluate(ctx context.Context, con *console, model *resolver.Model, key []format.Item) error {
	progress := con.progress("Scoring")
	keys := func(yield func(format.Item, error) bool) {
		for _, item := range key {
			if !yield(item, nil) {
				return
			}
		}
	}
	var response []format.Item
	for item, err := range resolveAll(ctx, func(string) (*resolver.Model, error) { return model, nil }, keys, resolver.Stages{}) {
		if err != nil {
			return err
		}
		response = append(response, item)
		progress(len(response), len(key))
	}
	result, err := compare(con, key, response, score.Options{})
	if err != nil {
		return err
	}
	return con.result("%s", scoreTable(result))
}
