package main

import (
	"context"
	"slices"

	"referent/internal/people"
)

// comparison is rows of the report's tables 2.2 to 2.4.
type comparison struct {
	methods         []string
	onWePS, onSmith []peopleScores
}

func compareMethods(methods ...string) *comparison {
	return &comparison{methods, make([]peopleScores, len(methods)), make([]peopleScores, len(methods))}
}

func (c *comparison) measure(ctx context.Context, model *people.Model, weps, smith []people.Labelled) error {
	for i, method := range c.methods {
		if err := c.onWePS[i].measure(ctx, model, method, weps...); err != nil {
			return err
		}
		if err := c.onSmith[i].measure(ctx, model, method, smith...); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) print() {
	printHeader("Method", "B-cubed P", "R", "F", "Pairwise P", "R", "F", "MUC P", "R", "F", "John Smith, B-cubed F")
	for i, method := range c.methods {
		s := c.onWePS[i]
		printRow(slices.Concat([]string{"`" + method + "`"},
			meanFigures(s.bCubed), meanFigures(s.pairwise), meanFigures(s.muc), meanFigures(c.onSmith[i].bCubed)[2:])...)
	}
}

// printLearnedPeople trains on each half of the WePS names and measures on the
// other. John Smith gets the mean of the two models.
func printLearnedPeople(ctx context.Context, data string) error {
	weps, smith, err := readWebPeople(ctx, data)
	if err != nil {
		return err
	}
	c := compareMethods("learned-greedy-no-topics", "learned-greedy", "learned")
	for fold := range 2 {
		model := people.Builtin()
		if err := model.Learn(ctx, half(weps, 1-fold), 1); err != nil {
			return err
		}
		if err := c.measure(ctx, model, half(weps, fold), smith); err != nil {
			return err
		}
	}
	c.print()
	return nil
}

func printGenerativePeople(ctx context.Context, data string) error {
	weps, smith, err := readWebPeople(ctx, data)
	if err != nil {
		return err
	}
	c := compareMethods("baseline", "lda-coref", "self-stopping", "baseline-links", "lda-coref-links", "self-stopping-links")
	if err := c.measure(ctx, people.Builtin(), weps, smith); err != nil {
		return err
	}
	c.print()
	return nil
}
