package main

import (
	"cmp"
	"context"
	"fmt"

	"referent/internal/format"
	"referent/internal/score"
)

type scoreCommand struct {
	Key              string `arg:"" help:"The right annotation: a file, a folder or a zip."`
	Response         string `arg:"" help:"The annotation to measure."`
	Match            string `enum:"exact,partial,head,min,craft" default:"exact" placeholder:"HOW" help:"When two mentions are the same: exact, partial, head, min or craft (default: ${default})."`
	Singletons       string `enum:"keep,drop" default:"keep" placeholder:"WHAT" help:"What to do with entities of one mention: keep or drop (default: ${default})."`
	Zeros            string `enum:"position,dependency,drop" default:"position" placeholder:"HOW" help:"Match elided mentions by position or dependency, or drop them (default: ${default})."`
	SplitAntecedents bool   `help:"Count the antecedents of a plural as one more mention of it."`
	CrossDocument    bool   `help:"Join entities that share an identifier, and score the corpus as a whole."`
	All              bool   `help:"Show every measure in the table, as the JSON always does."`
	PerDocument      bool   `help:"Score each document too."`
	Intervals        bool   `help:"Give 95% bootstrap intervals."`
	Versus           string `placeholder:"RESPONSE" help:"Test whether the response scores differently from this other one."`
	Samples          int    `default:"2000" placeholder:"N" help:"How often --intervals and --versus resample the documents (default: ${default})."`
	Seed             uint64 `default:"1" placeholder:"N" help:"The seed of the resampling (default: ${default})."`
	readFlags
	ChooseResponse map[string]string `placeholder:"KEY=VALUE" mapsep:"none" help:"As --choose, which is for the key, but for the responses."`
	JSON           bool              `help:"Print the measures as JSON, as fractions."`
}

// scoreReport is all that the score command prints.
type scoreReport struct {
	*score.Result
	Documents []documentScore           `json:"documents,omitempty"`
	Intervals map[string]score.Interval `json:"intervals,omitempty"`
	// Versus is the other response's result, and Differences subtract it.
	Versus      *score.Result               `json:"versus,omitempty"`
	Differences map[string]score.Difference `json:"differences,omitempty"`

	corpus *score.Corpus
}

type documentScore struct {
	Name string `json:"name"`
	*score.Result
}

func (c *scoreCommand) Run(ctx context.Context, con *console) error {
	c.forScoring = true
	paths := []string{c.Key, c.Response}
	if c.Versus != "" {
		paths = append(paths, c.Versus)
	}
	sides, faults := make([][]score.Document, len(paths)), 0
	for i, path := range paths {
		flags := c.readFlags
		if i > 0 {
			flags.asResponse, flags.Choose = true, c.ChooseResponse
		}
		in := flags.input(con, path)
		items, err := in.readAll(ctx)
		if err != nil {
			return err
		}
		sides[i], faults = scoreDocuments(items), faults+in.faults()
	}
	report, err := c.report(sides[0], sides[1])
	if err == nil && c.Versus != "" {
		err = c.addVersus(report, sides[0], sides[2])
	}
	if err != nil {
		return err
	}
	con.warn(report.Warnings...)
	if report.Versus != nil {
		for _, warning := range report.Versus.Warnings {
			con.warn(c.Versus + ": " + warning)
		}
	}
	if c.JSON {
		err = con.resultJSON(report)
	} else {
		err = con.result("%s", report.tables(c.All))
	}
	return cmp.Or(err, incomplete(faults))
}

func (c *scoreCommand) options() score.Options {
	return score.Options{
		Match: score.Match(c.Match), Zeros: score.Zeros(c.Zeros), DropSingletons: c.Singletons == "drop",
		SplitAntecedents: c.SplitAntecedents, CrossDocument: c.CrossDocument, AllMeasures: true,
	}
}

func (c *scoreCommand) sampling() score.Sampling {
	return score.Sampling{Samples: c.Samples, Seed: c.Seed}
}

func (c *scoreCommand) report(key, response []score.Document) (*scoreReport, error) {
	corpus, err := score.CountCorpus(key, response, c.options())
	if err != nil {
		return nil, err
	}
	report := &scoreReport{Result: corpus.Result(), corpus: corpus}
	if c.Intervals {
		if report.Intervals, err = c.sampling().Intervals(corpus); err != nil {
			return nil, err
		}
	}
	if !c.PerDocument {
		return report, nil
	}
	if within := c.options(); within.CrossDocument {
		within.CrossDocument = false
		if corpus, err = score.CountCorpus(key, response, within); err != nil {
			return nil, err
		}
	}
	for _, d := range corpus.Documents {
		report.Documents = append(report.Documents, documentScore{d.Name, d.Result()})
	}
	return report, nil
}

func (c *scoreCommand) addVersus(report *scoreReport, key, other []score.Document) error {
	corpus, err := score.CountCorpus(key, other, c.options())
	if err != nil {
		return fmt.Errorf("%s: %w", c.Versus, err)
	}
	report.Versus = corpus.Result()
	report.Differences, err = c.sampling().Differences(report.corpus, corpus)
	return err
}

func scoreDocuments(items []format.Item) []score.Document {
	documents := make([]score.Document, len(items))
	for i, item := range items {
		documents[i] = score.Document{Document: item.Document, Layer: item.Layer}
	}
	return documents
}

// compare scores for other commands, whose table must equal this one's.
func compare(con *console, key, response []format.Item, options score.Options) (*score.Result, error) {
	options.AllMeasures = true
	result, err := score.Compare(scoreDocuments(key), scoreDocuments(response), options)
	if err == nil {
		con.warn(result.Warnings...)
	}
	return result, err
}
