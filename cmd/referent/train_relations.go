package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/parallel"
	"referent/internal/relation"
	"referent/internal/resolver"
	"referent/internal/words"
)

// relationTrainingFlags count only with the recipe for relations.
type relationTrainingFlags struct {
	Unlabelled []string `sep:"none" placeholder:"PATH" help:"With --recipe relations: texts to harvest further examples from. Repeat it for several paths."`
	Afresh     bool     `help:"With --recipe relations: do not start from the built-in relation model."`
}

// Validate refuses flags that would do nothing.
func (c *trainCommand) Validate() error {
	if c.Recipe != relation.Recipe && (len(c.Unlabelled) > 0 || c.Afresh) {
		return errors.New("--unlabelled and --afresh need --recipe relations")
	}
	return nil
}

func (c *trainCommand) trainRelations(ctx context.Context, con *console) error {
	base, err := chooseModel(c.Base)
	if err != nil {
		return err
	}
	c.assumed = base.assumed
	p := parsers(base.of)
	out, err := newFileOutput(c.Out, slices.Concat(c.Train, c.Dev, c.Unlabelled)...)
	if err != nil {
		return err
	}
	defer out.discard()
	corpus, err := c.read(ctx, con)
	if err != nil {
		return err
	}
	relations := 0
	for _, item := range corpus.training {
		relations += len(item.Layer.ConfirmedRelations())
	}
	if relations == 0 {
		return fmt.Errorf("--train: %w", relation.ErrNoRelations)
	}
	options := relation.TrainOptions{Seed: c.Seed, Progress: func(stage string, done, total int) { con.progress("Relations: "+stage)(done, total) }}
	examples, err := p.examples(ctx, corpus.training)
	if err == nil && !c.Afresh {
		options.Base, err = relation.Builtin()
	}
	if err == nil && len(c.Unlabelled) > 0 {
		in := c.input(con, c.Unlabelled...)
		options.Unlabelled, err = readUnlabelled(ctx, in, p)
		corpus.faults += in.faults()
	}
	if err != nil {
		return err
	}
	con.note("Training relations on %s with %s.", words.Count(len(examples), "document"), words.Count(relations, "relation"))
	model, err := relation.Train(ctx, examples, options)
	if err != nil {
		return err
	}
	if err := saveModel(model.Save, out, filepath.Base(c.Out)); err != nil {
		return err
	}
	con.note("Wrote %s. Scoring it on %s.", c.Out, words.Count(len(corpus.dev), "dev document"))
	return cmp.Or(scoreRelations(ctx, con, model, p, corpus.dev, false), incomplete(corpus.faults))
}

// readUnlabelled resolves the texts that have no mentions of their own.
func readUnlabelled(ctx context.Context, in *input, p parsers) (examples []relation.Example, err error) {
	resolved := parallel.Map(in.read(ctx, "Resolving"), func(item format.Item) (format.Item, error) {
		model, err := p(item.Document)
		if err != nil || len(item.Layer.Mentions()) > 0 {
			return item, nil //nolint:nilerr // Making the example meets the same fault, and names the document.
		}
		proposal, err := model.Propose(ctx, item.Document, resolver.Given{})
		if err == nil {
			item.Layer = proposal.Layer
		}
		return item, err
	})
	for item, err := range resolved {
		if err != nil {
			return nil, err
		}
		e, err := p.example(ctx, item)
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, nil
}
