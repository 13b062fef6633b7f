package main

import (
	"context"

	"referent/internal/format"
	"referent/internal/resolver"
	"referent/internal/resolver/comparison"
)

type replicateCommand struct {
	Train  []string `required:"" sep:"none" placeholder:"PATH" help:"Documents to learn from. Repeat it for several paths."`
	Dev    []string `required:"" sep:"none" placeholder:"PATH" help:"Documents to score the systems on. Repeat it for several paths."`
	Tables []string `placeholder:"NAME" help:"Run only these tables, such as report-5.1,chen-3."`
	Syntax string   `enum:"builtin,learn,input" default:"builtin" placeholder:"FROM" help:"Where tags and trees come from, as in a recipe: ${enum} (default: ${default})."`
	Seed   uint64   `default:"1" placeholder:"N" help:"The same seed gives the same figures (default: ${default})."`
	JSON   bool     `help:"Print the tables as JSON, with fractions."`
	readFlags
}

// Validate makes an unknown table a wrong use, before anything is read.
func (c *replicateCommand) Validate() error { return comparison.CheckNames(c.Tables) }

func (c *replicateCommand) Run(ctx context.Context, con *console) error {
	trainInput, devInput := c.input(con, c.Train...), c.input(con, c.Dev...)
	training, err := trainInput.readAll(ctx)
	if err != nil {
		return err
	}
	dev, err := devInput.readAll(ctx)
	if err != nil {
		return err
	}
	warnOfOverlap(con, training, dev)

	options := comparison.Options{Tables: c.Tables, Syntax: c.Syntax, TrainOptions: resolver.TrainOptions{
		Seed:     c.Seed,
		Progress: func(stage string, done, total int) { con.progress("Learning "+stage)(done, total) },
	}}
	var tables []comparison.Table
	for table, err := range comparison.Run(ctx, examplesOf(training), examplesOf(dev), options) {
		if tables = append(tables, table); err == nil && !c.JSON {
			err = con.result("%s", table.Markdown())
		}
		if err != nil {
			return err
		}
	}
	if c.JSON {
		if err := con.resultJSON(map[string]any{"tables": tables}); err != nil {
			return err
		}
	}
	return incomplete(trainInput.faults() + devInput.faults())
}

func examplesOf(items []format.Item) []resolver.Example {
	examples := make([]resolver.Example, len(items))
	for i, item := range items {
		examples[i] = resolver.Example{Document: item.Document, Layer: item.Layer}
	}
	return examples
}
