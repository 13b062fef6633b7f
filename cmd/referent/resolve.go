package main

import (
	"context"
	"fmt"
	"iter"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/resolver"
)

type resolveCommand struct {
	Paths        []string   `arg:"" name:"path" help:"Files, folders or zips."`
	Out          string     `required:"" placeholder:"DIR" help:"The folder to write in."`
	To           formatFlag `default:"corefud" placeholder:"FORMAT" help:"The format to write: ${formats} (default: ${default})."`
	Model        string     `default:"general" placeholder:"NAME|FILE" help:"A built-in model, or a file from train (default: ${default})."`
	Lang         string     `placeholder:"TAG" help:"The language of the documents, such as en, whatever the files say."`
	GoldMentions bool       `help:"Link the mentions that the input marks, instead of finding them."`
	readFlags
}

func (c *resolveCommand) Run(ctx context.Context, con *console) error {
	model, err := resolver.Open(c.Model)
	if err != nil {
		return err
	}
	if !model.Supports(c.Lang) {
		return c.noModelFor(c.Lang)
	}
	in := c.input(con, c.Paths...)
	items := c.resolvable(in, model, in.read(ctx, "Resolving"))
	return writeDocuments(con, in, resolveAll(ctx, model, items, c.GoldMentions), c.To.format, c.Out)
}

func (c *resolveCommand) noModelFor(language string) error {
	return fmt.Errorf("there is no model for the language %q: %s was not trained on it; train one, and name it with --model", language, c.Model)
}

// resolvable rejects the documents on which the result would mean nothing.
func (c *resolveCommand) resolvable(in *input, model *resolver.Model, items iter.Seq2[format.Item, error]) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		for item, err := range items {
			if err == nil && c.Lang == "" && !model.Supports(item.Document.Language) {
				in.reject(item, c.noModelFor(item.Document.Language))
				continue
			}
			if err == nil && c.GoldMentions && len(item.Layer.Mentions()) == 0 {
				in.con.warn(item.Document.Name + ": it has no mentions for --gold-mentions to link")
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// resolveAll yields each document with the model's annotation in place of its own.
func resolveAll(ctx context.Context, model *resolver.Model, items iter.Seq2[format.Item, error], goldMentions bool) iter.Seq2[format.Item, error] {
	return inParallel(items, func(item format.Item) (format.Item, error) {
		var given *annotation.Layer
		if goldMentions {
			given = item.Layer
		}
		doc, layer, err := model.Resolve(ctx, item.Document, given)
		if err != nil {
			return format.Item{}, fmt.Errorf("resolving %s: %w", item.Document.Name, err)
		}
		return format.Item{Document: doc, Layer: layer}, nil
	})
}
