package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/language"
	"referent/internal/parallel"
	"referent/internal/relation"
	"referent/internal/resolver"
)

// relationFlags belong to the commands that can run a relation extractor.
type relationFlags struct {
	Relations     bool   `help:"Find relations between entities, such as who works for whom."`
	RelationModel string `placeholder:"NAME|FILE" help:"The model for that: open, which is built in and the default, or a file from train. It implies --relations."`
}

func (f relationFlags) wantsRelations() bool { return f.Relations || f.RelationModel != "" }

func (f relationFlags) extractor() (*relation.Model, error) {
	return relation.Open(cmp.Or(f.RelationModel, relation.BuiltinName))
}

// parsers gives the resolver whose parser suits a document.
type parsers func(*annotation.Document) (*resolver.Model, error)

func (p parsers) example(ctx context.Context, item format.Item) (e relation.Example, err error) {
	e = relation.Example{Document: item.Document, Layer: item.Layer}
	model, err := p(item.Document)
	if err == nil {
		e.Trees, err = model.Trees(ctx, item.Document)
	}
	if err != nil {
		return e, fmt.Errorf("%s: %w", item.Document.Name, err)
	}
	return e, nil
}

func (p parsers) examples(ctx context.Context, items []format.Item) ([]relation.Example, error) {
	examples := make([]relation.Example, len(items))
	for i, item := range items {
		var err error
		if examples[i], err = p.example(ctx, item); err != nil {
			return nil, err
		}
	}
	return examples, nil
}

func untrainedOn(doc *annotation.Document) error {
	return fmt.Errorf("the relation model was not trained on %s; train one, and name it with --relation-model", language.Name(language.Primary(doc.Language)))
}

// Validate refuses to find relations only to lose them.
func (c *resolveCommand) Validate() error {
	switch {
	case c.wantsRelations() && c.To.format.Name != "apf":
		return errors.New("only APF holds relations: add --to apf")
	case c.KeepChains && !c.wantsRelations():
		return errors.New("--keep-chains needs --relations")
	}
	return nil
}

type itemStream = iter.Seq2[format.Item, error]

// withRelations resolves items and adds relations to them, as far as the flags ask for each.
func (c *resolveCommand) withRelations(ctx context.Context, in *input, items itemStream, resolve func(itemStream) itemStream, p parsers) (itemStream, error) {
	if !c.wantsRelations() {
		return resolve(items), nil
	}
	model, err := c.extractor()
	if err != nil {
		return nil, err
	}
	if items = relatable(in, model, items); !c.KeepChains {
		items = resolve(items)
	}
	return parallel.Map(items, func(item format.Item) (_ format.Item, err error) {
		e := relation.Example{Document: item.Document, Layer: item.Layer, Trees: relation.GivenTrees(item.Document)}
		if c.KeepChains {
			if e, err = p.example(ctx, item); err != nil {
				return item, err
			}
		}
		found, err := model.Extract(ctx, e)
		if err == nil {
			_, err = item.Layer.SuggestRelations(found, nil)
		}
		return item, err
	}), nil
}

// relatable rejects the documents in which a model could only guess.
func relatable(in *input, model *relation.Model, items itemStream) itemStream {
	return func(yield func(format.Item, error) bool) {
		for item, err := range items {
			if err == nil && !model.Supports(item.Document.Language) {
				in.reject(item, untrainedOn(item.Document))
			} else if !yield(item, err) {
				return
			}
		}
	}
}

func (c *evaluateCommand) evaluateRelations(ctx context.Context, con *console, in *input, items []format.Item, p parsers) error {
	model, err := c.extractor()
	if err != nil {
		return err
	}
	return cmp.Or(scoreRelations(ctx, con, model, p, items, c.JSON), incomplete(in.faults()))
}

// scoreRelations prints how a model does on the items' own mentions and chains.
func scoreRelations(ctx context.Context, con *console, model *relation.Model, p parsers, items []format.Item, asJSON bool) error {
	for _, item := range items {
		if !model.Supports(item.Document.Language) {
			return fmt.Errorf("%s: %w", item.Document.Name, untrainedOn(item.Document))
		}
	}
	examples, err := p.examples(ctx, items)
	if err != nil {
		return err
	}
	rows, err := model.Evaluate(ctx, examples)
	switch {
	case err != nil:
		return err
	case rows[len(rows)-1].Chains.Key == 0:
		return errors.New("the documents to score on have no relations")
	case asJSON:
		return con.resultJSON(map[string]any{"relations": rows})
	}
	return con.result("%s", relation.Markdown(rows))
}
