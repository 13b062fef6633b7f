package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/words"
)

type inspectCommand struct {
	Paths []string `arg:"" name:"path" help:"Files, folders or zips."`
	readFlags
	JSON bool `help:"Print the counts as JSON."`
}

type inspected struct {
	*catalog.Tally
	Choices []format.Choice `json:"choices,omitempty"`
}

func (c *inspectCommand) Run(ctx context.Context, con *console) error {
	in := c.input(con, c.Paths...)
	var ended error
	for _, err := range in.read(ctx, "Reading") {
		ended = err
	}
	switch {
	case c.JSON && (ended == nil || errors.Is(ended, errNoDocument)):
		return cmp.Or(con.resultJSON(inspected{in.tally, in.choices}), ended, incomplete(in.faults()))
	case ended != nil:
		return ended
	default:
		return cmp.Or(con.result("%s", tallyTable(in.tally)), incomplete(in.faults()))
	}
}

func tallyTable(t *catalog.Tally) string {
	row := func(label string, n int) string { return fmt.Sprintf("%-22s %10s", label, words.Number(n)) }
	return strings.Join([]string{
		row("Documents", t.Documents),
		row("Tokens", t.Tokens),
		row("Mentions", t.Mentions),
		row("  ambiguous", t.Ambiguous),
		row("  split antecedent", t.Split),
		row("  discourse deixis", t.Deixis),
		row("  bridging", t.Bridging),
		row("Entities", t.Entities),
	}, "\n")
}
