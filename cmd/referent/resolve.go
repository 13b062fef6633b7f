package main

import (
	"context"
	"fmt"
	"iter"

	"referent/internal/format"
	"referent/internal/parallel"
	"referent/internal/resolver"
)

type resolveCommand struct {
	Paths []string   `arg:"" name:"path" help:"Files, folders or zips."`
	Out   string     `required:"" placeholder:"DIR" help:"The folder to write in."`
	To    formatFlag `default:"corefud" placeholder:"FORMAT" help:"The format to write: ${formats} (default: ${default})."`
	modelFlags
	GoldMentions bool `help:"Link the mentions that the input marks, instead of finding them; the same as --gold mentions."`
	relationFlags
	KeepChains bool `help:"With --relations: keep the input's annotation, and only add relations to it."`
	readFlags
}

func (c *resolveCommand) Run(ctx context.Context, con *console) error {
	model, err := c.choose(con)
	if err == nil && c.Lang.tag != "" {
		_, err = model.in(c.Lang.tag)
	}
	if err != nil {
		return err
	}
	c.assumed = model.assumed
	if c.GoldMentions {
		c.Gold = append(c.Gold, "mentions")
	}
	in := c.input(con, c.Paths...)
	items := c.resolvable(in, model, in.read(ctx, "Resolving"))
	resolve := func(items itemStream) itemStream { return resolveAll(ctx, model.in, items, c.stages()) }
	if items, err = c.withRelations(ctx, in, items, resolve, model.of); err != nil {
		return err
	}
	return writeDocuments(con, in, items, c.To.format, c.Out)
}

// resolvable rejects the documents on which the result would mean nothing.
func (c *resolveCommand) resolvable(in *input, model modelChoice, items iter.Seq2[format.Item, error]) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		for item, err := range items {
			if err == nil {
				if _, err := model.of(item.Document); err != nil {
					in.reject(item, err)
					continue
				}
			}
			if err == nil && c.stages().Mentions && len(item.Layer.Mentions()) == 0 {
				in.con.warn(item.Document.Name + ": it has no mentions of its own to link")
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// resolveAll yields each document with the model's annotation in place of its own.
func resolveAll(ctx context.Context, choose func(tag string) (*resolver.Model, error), items iter.Seq2[format.Item, error], stages resolver.Stages) iter.Seq2[format.Item, error] {
	return parallel.Map(items, func(item format.Item) (format.Item, error) {
		model, err := choose(item.Document.Language)
		if err != nil {
			return format.Item{}, fmt.Errorf("%s: %w", item.Document.Name, err)
		}
		given := resolver.Given{Stages: stages}
		if stages.Mentions {
			given.Layer = item.Layer
		}
		proposal, err := model.Propose(ctx, item.Document, given)
		if err != nil {
			return format.Item{}, fmt.Errorf("resolving %s: %w", item.Document.Name, err)
		}
		return format.Item{Document: proposal.Document, Layer: proposal.Layer}, nil
	})
}
