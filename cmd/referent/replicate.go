package main

import (
	"context"

	"referent/internal/resolver/comparison"
)

type replicateCommand struct {
	corpusFlags
	Tables []string `placeholder:"NAME" help:"Run these tables instead of all the papers', such as report-5.1,chen-3,parts."`
	Syntax string   `enum:"builtin,learn,input" default:"builtin" placeholder:"FROM" help:"Where tags and trees come from, as in a recipe: ${enum} (default: ${default})."`
	Seed   uint64   `default:"1" placeholder:"N" help:"The same seed gives the same figures (default: ${default})."`
	JSON   bool     `help:"Print the tables as JSON, with fractions."`
}

// Validate makes an unknown table a wrong use, before anything is read.
func (c *replicateCommand) Validate() error { return comparison.CheckNames(c.Tables) }

func (c *replicateCommand) Run(ctx context.Context, con *console) error {
	corpus, err := c.read(ctx, con)
	if err != nil {
		return err
	}
	options := comparison.Options{Tables: c.Tables, Syntax: c.Syntax, TrainOptions: c.trainOptions(con, c.Seed)}
	var tables []comparison.Table
	for table, err := range comparison.Run(ctx, examplesOf(corpus.training), examplesOf(corpus.dev), options) {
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
	return incomplete(corpus.faults)
}
