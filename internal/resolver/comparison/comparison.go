// Package comparison reruns the experiments of the ELERFED report and of Chen
// and Hacioglu on any corpus.
package comparison

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"referent/internal/knowledge"
	"referent/internal/resolver"
	"referent/internal/resolver/pairwise"
	"referent/internal/score"
)

// Table is the result of one experiment.
type Table struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Measure says what recall, precision and F1 are of.
	Measure string `json:"measure"`
	// Paper says what the paper's figures are, if it has any.
	Paper string `json:"paper,omitempty"`
	Rows  []Row  `json:"rows"`
}

// Row is one system. Its figures lie from 0 to 1.
type Row struct {
	System string `json:"system"`
	// Paper has the paper's own figures, as it prints them.
	Paper string `json:"paper,omitempty"`
	score.Metric
	// CoNLL is nil where no chains are scored, and where F1 is that figure.
	CoNLL *float64 `json:"conll,omitempty"`
	// Gain is nil for the first row.
	Gain *Gain `json:"gain,omitempty"`
	// Absent has the sources of knowledge for want of which the system was not run.
	Absent []knowledge.Source `json:"absent,omitempty"`
}

// experiment is a table before it is run.
type experiment struct {
	name, title, paper string
	task               task
	systems            []system
}

type system struct {
	name, paper string
	recipe      resolver.Recipe
}

// task is what the systems of an experiment do, and how that is scored.
type task string

const (
	pronouns       task = "the antecedents of third-person pronouns, from found mentions"
	chains         task = "MUC without singletons, from found mentions"
	averagedChains task = "the mean of MUC, B-cubed and CEAF-e (CoNLL) without singletons, from found mentions"
	otherHeads     task = "the antecedents of nominals whose head no earlier mention of their entity has, from found mentions"
	listedHeads    task = "how often a nominal with another head has its entity among the first three candidates, from gold mentions and chains"
	goldChains     task = "B-cubed without singletons, from gold mentions"
	namePairs      task = "pairs of gold names"
	unlikeNames    task = "pairs of gold names that are spelled differently"
)

// Names lists the tables in the order in which they are run.
func Names() (names []string) {
	for _, e := range experiments() {
		names = append(names, e.name)
	}
	return names
}

// CheckNames lists the valid names if one is none of them.
func CheckNames(names []string) error {
	for _, name := range names {
		if err := pairwise.OneOf("table", name, Names()); err != nil {
			return err
		}
	}
	return nil
}

// Options are what Run takes besides a corpus.
type Options struct {
	// Tables names those to run. With none, the papers' own are.
	Tables []string
	// Syntax is that of a recipe.
	Syntax string
	resolver.TrainOptions
}

// Run yields each table as soon as it is done, and ends at the first error.
func Run(ctx context.Context, training, dev []resolver.Example, options Options) iter.Seq2[Table, error] {
	return func(yield func(Table, error) bool) {
		base := builtin("soon")
		base.Syntax = options.Syntax
		trial, err := resolver.NewTrial(ctx, &base, training, dev, options.TrainOptions)
		if err != nil {
			yield(Table{}, err)
			return
		}
		r := runner{trial, options, map[string][]resolver.Outcome{}}
		chosen := papersExperiments()
		if len(options.Tables) > 0 {
			chosen = slices.DeleteFunc(experiments(), func(e experiment) bool { return !slices.Contains(options.Tables, e.name) })
		}
		for _, e := range chosen {
			if table, err := r.run(ctx, e); !yield(table, err) || err != nil {
				return
			}
		}
	}
}

type runner struct {
	trial   *resolver.Trial
	options Options
	// outcomes spares a second run of a system that stands in two tables.
	outcomes map[string][]resolver.Outcome
}

func (r runner) run(ctx context.Context, e experiment) (Table, error) {
	table := Table{Name: e.name, Title: e.title, Measure: string(e.task), Paper: e.paper}
	var first result
	for i, s := range e.systems {
		if r.options.Progress != nil {
			r.options.Progress("table "+e.name, i, len(e.systems))
		}
		result, err := r.measure(ctx, e.task, s.recipe)
		if absent, ok := errors.AsType[*knowledge.AbsentError](err); ok {
			table.Rows = append(table.Rows, Row{System: s.name, Absent: absent.Sources})
			continue
		} else if err != nil {
			return Table{}, fmt.Errorf("table %s, %s: %w", e.name, s.name, err)
		}
		row := result.row()
		if row.System, row.Paper = s.name, s.paper; i == 0 {
			first = result
		} else {
			row.Gain = gainOver(first, result)
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

func (r runner) measure(ctx context.Context, t task, recipe resolver.Recipe) (result, error) {
	if t == namePairs || t == unlikeNames {
		tallies, err := r.trial.RunOnNames(ctx, recipe.Spec, t == unlikeNames)
		return result{tallies: tallies}, err
	}
	recipe.Name, recipe.Description = "comparison", ""
	key, err := json.Marshal([]any{recipe, t == goldChains})
	if err != nil {
		return result{}, err
	}
	if r.outcomes[string(key)] == nil {
		if r.outcomes[string(key)], err = r.trial.Run(ctx, recipe, t == goldChains); err != nil {
			return result{}, err
		}
	}
	measured := result{task: t}
	for _, outcome := range r.outcomes[string(key)] {
		switch t {
		case pronouns:
			measured.tallies = append(measured.tallies, outcome.Pronouns)
		case otherHeads:
			measured.tallies = append(measured.tallies, outcome.OtherHeads)
		case listedHeads:
			measured.tallies = append(measured.tallies, outcome.Listed)
		default:
			measured.counts = append(measured.counts, outcome.Chains)
		}
	}
	return measured, nil
}
