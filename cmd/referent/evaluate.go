package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/internal/resolver"
)

// modelFlags belong to the commands that run a resolver.
type modelFlags struct {
	Model string   `default:"general" placeholder:"NAME|FILE" help:"A built-in model, general, ace or chinese, or a file from train (default: ${default}, and chinese for Chinese)."`
	Gold  []string `enum:"tags,trees,mentions,types" placeholder:"STAGE" help:"Take these stages from the input's own annotation: ${enum}. Types include mentions."`
	knowledgeFlags
}

// choose gives the model the data folder's knowledge, and fails if that lacks what it needs.
func (f modelFlags) choose(con *console) (modelChoice, error) {
	choice, err := chooseModel(f.Model)
	if choice.sources = f.sources(con); err != nil || choice.file == nil {
		return choice, err
	}
	return choice, choice.file.With(choice.sources).CheckSources()
}

func (f modelFlags) stages() resolver.Stages {
	given := func(stage string) bool { return slices.Contains(f.Gold, stage) }
	return resolver.Stages{Tags: given("tags"), Trees: given("trees"), Mentions: given("mentions") || given("types"), Types: given("types")}
}

type evaluateCommand struct {
	Paths []string `arg:"" name:"path" help:"Annotated files, folders or zips."`
	modelFlags
	relationFlags
	Raw  bool `help:"Start from the text alone, and not from the input's words and sentences."`
	JSON bool `help:"Print the figures as JSON, with fractions."`
	readFlags
}

// Validate refuses to take tags from words that are thrown away.
func (c *evaluateCommand) Validate() error {
	if stages := c.stages(); c.Raw && (stages.Tags || stages.Trees) {
		return errors.New("--raw drops the input's words, so --gold cannot take their tags or trees")
	}
	return nil
}

func (c *evaluateCommand) Run(ctx context.Context, con *console) error {
	choice, err := c.choose(con)
	if err != nil {
		return err
	}
	c.assumed = choice.assumed
	in := c.input(con, c.Paths...)
	items, err := in.readAll(ctx)
	if err != nil {
		return err
	}
	if c.wantsRelations() {
		return c.evaluateRelations(ctx, con, in, items, choice.of)
	}
	var model *resolver.Model
	for _, item := range items {
		own, err := choice.of(item.Document)
		if err != nil {
			return fmt.Errorf("%s: %w", item.Document.Name, err)
		}
		if model = cmp.Or(model, own); own.Name != model.Name {
			return fmt.Errorf("%s needs the model %s, and %s the model %s; evaluate one language at a time", items[0].Document.Name, model.Name, item.Document.Name, own.Name)
		}
	}
	scores, err := resolver.Evaluate(ctx, model, examplesOf(items), resolver.EvaluateOptions{Raw: c.Raw, Stages: c.stages(), Progress: con.progress("Resolving")})
	if err != nil {
		return err
	}
	if c.JSON {
		err = con.resultJSON(scores)
	} else {
		err = con.result("%s", stageTable(scores))
	}
	if err != nil {
		return err
	}
	return incomplete(in.faults())
}

func stageTable(s *resolver.Scores) string {
	rows := [][]string{{"Stage", "F1"}}
	add := func(name string, f1 float64) { rows = append(rows, []string{name, fmt.Sprintf("%.2f", 100*f1)}) }
	for _, stage := range resolver.StageNames {
		if f1, measured := s.Stages[stage]; measured {
			add(stage, f1)
		}
	}
	add("chains (CoNLL)", s.Chains.CoNLL)
	add("  without singletons", s.Linked.CoNLL)
	add("  without, by head", s.LinkedHeads.CoNLL)
	return fmt.Sprintf("%s\nCalibration error: %.3f", alignColumns(rows), s.CalibrationError)
}
