package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"referent/internal/resolver"
)

const gumDev, litBankDev, gapDev = "gum/dev/dep", "litbank/dev", "gap/dev/gap-validation.tsv"

// start is what a model is given, by name.
type start struct {
	name string
	resolver.EvaluateOptions
}

var starts = []start{
	{"words", resolver.EvaluateOptions{}},
	{"mentions", resolver.EvaluateOptions{Stages: resolver.Stages{Mentions: true}}},
	{"mentions and types", resolver.EvaluateOptions{Stages: resolver.Stages{Types: true}}},
	{"raw text", resolver.EvaluateOptions{Raw: true}},
	{"tags", resolver.EvaluateOptions{Stages: resolver.Stages{Tags: true}}},
	{"tags and trees", resolver.EvaluateOptions{Stages: resolver.Stages{Tags: true, Trees: true}}},
}

// measure prints the figures of the built-in models on the development sets.
func (b builder) measure() error {
	gum, err := readCorpus(b.data, gumDev)
	if err != nil {
		return err
	}
	novels, err := readLitBank(filepath.Join(b.data, litBankDev))
	if err != nil {
		return err
	}
	for _, m := range []struct {
		model, corpus string
		examples      []resolver.Example
		starts        []start
	}{{"general", "GUM", gum, starts}, {"ace", "LitBank", novels, starts[:3]}} { // LitBank has no raw text, tags or trees.
		model, err := resolver.Open(m.model)
		if err != nil {
			return err
		}
		for _, s := range m.starts {
			if err := report(fmt.Sprintf("%s on %s from %s", m.model, m.corpus, s.name), model, m.examples, s.EvaluateOptions); err != nil {
				return err
			}
		}
		if err := measureGAP(model, filepath.Join(b.data, gapDev)); err != nil {
			return err
		}
	}
	return nil
}

func report(title string, model *resolver.Model, examples []resolver.Example, options resolver.EvaluateOptions) error {
	started := time.Now()
	s, err := resolver.Evaluate(context.Background(), model, examples, options)
	if err != nil {
		return err
	}
	fmt.Printf("%s, at %.0f tokens a second\n ", title, float64(s.Tokens)/time.Since(started).Seconds())
	for _, stage := range resolver.StageNames {
		if f1, measured := s.Stages[stage]; measured {
			fmt.Printf(" %s %.1f", stage, 100*f1)
		}
	}
	fmt.Printf("\n  CoNLL with singletons %.1f, without %.1f (MUC %.1f, B-cubed %.1f, CEAF-e %.1f), without by head %.1f; calibration error %.3f\n",
		100*s.Chains.CoNLL, 100*s.Linked.CoNLL, 100*s.Linked.MUC.F1, 100*s.Linked.BCubed.F1, 100*s.Linked.CEAFe.F1, 100*s.LinkedHeads.CoNLL, s.CalibrationError)
	return nil
}

// adapt shows what a small project with conventions of its own gains by
// retraining: "general" learns from a few of LitBank's training documents.
func (b builder) adapt() error {
	training, err := readLitBank(filepath.Join(b.data, litBankTrain))
	if err != nil {
		return err
	}
	dev, err := readLitBank(filepath.Join(b.data, litBankDev))
	if err != nil {
		return err
	}
	recipe, err := resolver.LoadRecipe(resolver.DefaultRecipe)
	if err != nil {
		return err
	}
	for _, count := range []int{0, 5, 20} {
		model, err := resolver.Open("general")
		if count > 0 {
			model, err = resolver.Train(context.Background(), recipe, training[:min(count, len(training))], resolver.TrainOptions{Seed: seed})
		}
		if err != nil {
			return err
		}
		if err := report(fmt.Sprintf("general after %d documents of LitBank", count), model, dev, resolver.EvaluateOptions{}); err != nil {
			return err
		}
	}
	return nil
}
