package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/words"
)

type agreeCommand struct {
	Paths           []string `arg:"" name:"path" help:"A file, a folder or a zip for each annotator."`
	Chains          string   `enum:"inclusive,exclusive,exclusive-both,inclusive-no-top,exclusive-no-top,partial,no-chain" default:"inclusive" placeholder:"HOW" help:"What stands for a mention's chain: ${enum} (default: ${default})."`
	FollowPointers  bool     `help:"Let a mention inherit the ambiguity of the antecedent that it names."`
	TakeSuggestions bool     `help:"Count machine output that nobody has confirmed, such as that of resolve."`
	Disagreements   string   `xor:"list" placeholder:"KEY" help:"List the disagreements behind the figure with this key, such as masi, spans or type."`
	readFlags
	JSON bool `xor:"output" help:"Print every figure as JSON."`
	CSV  bool `xor:"output,list" name:"csv" help:"Print every figure as CSV."`
}

func (c *agreeCommand) Validate() error {
	if len(c.Paths) < 2 {
		return errors.New("give two paths or more, one for each annotator")
	}
	for i, path := range c.Paths {
		if slices.Contains(c.Paths[:i], path) {
			return fmt.Errorf("%s is given twice, and each path stands for one annotator", path)
		}
	}
	return nil
}

func (c *agreeCommand) Run(ctx context.Context, con *console) error {
	var versions []agreement.Version
	var scheme annotation.Scheme
	faults := 0
	for _, path := range c.Paths {
		in := c.input(con, path)
		items, err := in.readAll(ctx)
		if err != nil {
			return err
		}
		faults += in.faults()
		for _, item := range items {
			versions = append(versions, agreement.Version{Annotator: path, Document: item.Document, Layer: item.Layer})
			if item.Scheme != nil {
				scheme.Extend(item.Scheme)
			}
		}
	}
	options := agreement.Options{
		Chains: agreement.Condition(c.Chains), FollowPointers: c.FollowPointers, TakeSuggestions: c.TakeSuggestions,
		Attributes: scheme.Attributes,
	}
	if _, known := agreement.FindAny(c.Disagreements, options); c.Disagreements != "" && (!known || c.Disagreements == agreement.LinkVerdicts) {
		return fmt.Errorf("there is no measure or attribute %q; --csv shows the keys", c.Disagreements)
	}
	var tallies []*agreement.Tally
	disagreements := []agreement.Disagreement{}
	for _, document := range c.pairByName(con, versions) {
		if err := ctx.Err(); err != nil {
			return err
		}
		alignment, err := agreement.Align(document, options)
		if err != nil {
			con.fault(err.Error())
			faults++
			continue
		}
		tallies = append(tallies, alignment.Tally())
		disagreements = append(disagreements, alignment.Disagreements(c.Disagreements, agreement.Selection{})...)
	}
	if len(tallies) == 0 {
		return errors.New("no document could be compared; documents are paired by name, and must have the same text")
	}
	if c.Disagreements == agreement.CrossDocument {
		disagreements = append(disagreements, agreement.CrossDocumentDisagreements(tallies, agreement.Selection{})...)
	}
	return cmp.Or(c.print(con, agreement.NewReport(tallies, agreement.MASI), disagreements), incomplete(faults))
}

// pairByName returns the versions of each document that has several.
func (c *agreeCommand) pairByName(con *console, versions []agreement.Version) [][]agreement.Version {
	named := map[string][]agreement.Version{}
	for _, v := range versions {
		named[v.Document.Name] = append(named[v.Document.Name], v)
	}
	// With a file for each annotator, the files are often named after the people.
	if len(versions) == len(c.Paths) && len(named) == len(versions) {
		return [][]agreement.Version{versions}
	}
	var documents [][]agreement.Version
	var alone []string
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if len(named[name]) > 1 {
			documents = append(documents, named[name])
		} else {
			alone = append(alone, fmt.Sprintf("%s (%s)", name, named[name][0].Annotator))
		}
	}
	if len(alone) > 0 {
		const shown = 5
		list := strings.Join(alone[:min(shown, len(alone))], ", ")
		if len(alone) > shown {
			list += " and " + words.Number(len(alone)-shown) + " more"
		}
		con.warn("left out, as only one annotator has it: " + list)
	}
	return documents
}

func (c *agreeCommand) print(con *console, report *agreement.Report, disagreements []agreement.Disagreement) error {
	if report.Undecided > 0 {
		con.warn(words.Count(report.Undecided, "unconfirmed suggestion") + " left out; --take-suggestions counts them")
	}
	switch {
	case c.Disagreements != "" && c.JSON:
		return con.resultJSON(map[string]any{"disagreements": disagreements})
	case c.Disagreements != "":
		return con.result("%s", disagreementList(disagreements))
	case c.JSON:
		return con.resultJSON(report)
	case c.CSV:
		var table strings.Builder
		if err := report.WriteCSV(&table); err != nil {
			return err
		}
		return con.result("%s", strings.TrimSuffix(table.String(), "\n"))
	default:
		return con.result("%s", agreementTables(report, agreement.Condition(c.Chains)))
	}
}
