package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/people"
	"referent/internal/people/labelled"
	"referent/internal/score"
	"referent/internal/words"
)

// peopleRecipe trains a model for the command people, and no resolver.
const peopleRecipe = "people"

func (c *trainCommand) trainPeople(ctx context.Context, con *console) error {
	out, err := newFileOutput(c.Out, slices.Concat(c.Train, c.Dev)...)
	if err != nil {
		return err
	}
	defer out.discard()
	training, dev, faults, err := c.readLabelled(ctx, con)
	if err != nil {
		return err
	}
	con.note("Training on %s.", words.Count(len(training), "name"))
	model, err := people.Train(ctx, training, c.Seed, con.progress("Learning"))
	if err != nil {
		return err
	}
	if err := saveModel(model.Save, out, filepath.Base(c.Out)); err != nil {
		return err
	}
	con.note("Wrote %s. Scoring it on %s.", c.Out, words.Count(len(dev), "dev name"))
	return cmp.Or(scorePeople(ctx, con, model, dev), incomplete(faults))
}

func (f corpusFlags) readLabelled(ctx context.Context, con *console) (training, dev []people.Labelled, faults int, err error) {
	reader := labelled.Reader{
		Format: f.Format.format.Name, Encoding: f.Encoding.label,
		Warn:  func(p *format.Problem) { con.warn(p.Error()) },
		Fault: func(p *format.Problem) { con.fault(p.Error()); faults++ },
	}
	for i, path := range slices.Concat(f.Train, f.Dev) {
		names, err := reader.Read(ctx, path)
		if err != nil {
			return nil, nil, 0, err
		}
		if i < len(f.Train) {
			training = append(training, names...)
		} else {
			dev = append(dev, names...)
		}
	}
	for _, l := range dev {
		if slices.ContainsFunc(training, func(t people.Labelled) bool { return t.Name.String() == l.Name.String() }) {
			con.warn(fmt.Sprintf("--train also holds the name %q of --dev, so the scores may be too high", l.Name))
		}
	}
	return training, dev, faults, nil
}

// scorePeople prints the mean B-cubed of what was trained, below that of what is built in.
func scorePeople(ctx context.Context, con *console, trained *people.Model, dev []people.Labelled) error {
	table := fmt.Sprintf("%-26s %9s %7s %7s", "B-cubed, mean over names", "Precision", "Recall", "F1")
	addRow := func(title string, model *people.Model, method people.Method) error {
		metrics := make([]score.Metric, len(dev))
		for i, l := range dev {
			answer, err := model.Answer(ctx, l, method)
			if err != nil {
				return err
			}
			metrics[i] = score.ExtendedBCubed(l.People, answer)
		}
		mean := people.Mean(metrics)
		table += fmt.Sprintf("\n%-26s %9.2f %7.2f %7.2f", title, 100*mean.Precision, 100*mean.Recall, 100*mean.F1)
		return nil
	}
	if err := addRow("context, built in", people.Builtin(), people.Methods[0]); err != nil {
		return err
	}
	for i, method := range people.Methods {
		if i > 0 && !method.NeedsTraining {
			continue
		}
		if err := addRow(method.Name, trained, method); err != nil {
			return err
		}
	}
	return con.result("%s", table)
}
