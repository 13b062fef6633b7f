package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"referent/internal/format"
	"referent/internal/score"
)

type scoreCommand struct {
	Key           string `arg:"" help:"The right annotation: a file, a folder or a zip."`
	Response      string `arg:"" help:"The annotation to measure."`
	Match         string `enum:"exact,partial,head" default:"exact" placeholder:"HOW" help:"When two mentions are the same: exact, partial or head (default: ${default})."`
	Singletons    string `enum:"keep,drop" default:"keep" placeholder:"WHAT" help:"What to do with entities of one mention: keep or drop (default: ${default})."`
	CrossDocument bool   `help:"Join entities that share an identifier, and score the corpus as a whole."`
	readFlags
	JSON bool `help:"Print the measures as JSON, from 0 to 1."`
}

func (c *scoreCommand) Run(ctx context.Context, con *console) error {
	keyInput, responseInput := c.input(con, c.Key), c.input(con, c.Response)
	key, err := keyInput.readAll(ctx)
	if err != nil {
		return err
	}
	response, err := responseInput.readAll(ctx)
	if err != nil {
		return err
	}
	result, err := compare(con, key, response, score.Options{
		Match: score.Match(c.Match), DropSingletons: c.Singletons == "drop", CrossDocument: c.CrossDocument,
	})
	if err != nil {
		return err
	}
	if c.JSON {
		err = con.resultJSON(result)
	} else {
		err = con.result("%s", scoreTable(result))
	}
	return cmp.Or(err, incomplete(keyInput.faults()+responseInput.faults()))
}

func compare(con *console, key, response []format.Item, options score.Options) (*score.Result, error) {
	documents := func(items []format.Item) []score.Document {
		scored := make([]score.Document, len(items))
		for i, item := range items {
			scored[i] = score.Document{Document: item.Document, Layer: item.Layer}
		}
		return scored
	}
	result, err := score.Compare(documents(key), documents(response), options)
	if err == nil {
		con.warn(result.Warnings...)
	}
	return result, err
}

// scoreTable gives percentages, as papers do.
func scoreTable(r *score.Result) string {
	row := func(name string, m score.Metric) string {
		return fmt.Sprintf("%-9s %9.2f %9.2f %9.2f", name, 100*m.Precision, 100*m.Recall, 100*m.F1)
	}
	return strings.Join([]string{
		fmt.Sprintf("%19s %9s %9s", "Precision", "Recall", "F1"),
		row("Mentions", r.Mentions),
		row("MUC", r.MUC),
		row("B-cubed", r.BCubed),
		row("CEAF-e", r.CEAFe),
		fmt.Sprintf("%-29s %9.2f", "CoNLL", 100*r.CoNLL),
	}, "\n")
}
