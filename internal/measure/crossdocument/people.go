package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"referent/internal/format"
	"referent/internal/people"
	"referent/internal/people/labelled"
	"referent/internal/score"
)

// readWebPeople returns the names of WePS, and John Smith.
func readWebPeople(ctx context.Context, data string) (weps, smith []people.Labelled, err error) {
	var problems []error
	note := func(problem *format.Problem) { problems = append(problems, problem) }
	reader := labelled.Reader{Warn: note, Fault: note}
	weps, wepsErr := reader.Read(ctx, filepath.Join(data, "web-people", "weps"))
	smith, err = reader.Read(ctx, filepath.Join(data, "web-people", "john-smith"))
	return weps, smith, errors.Join(append(problems, wepsErr, err)...)
}

// peopleScores has a metric for each name.
type peopleScores struct{ bCubed, pairwise, muc []score.Metric }

// add takes a page's first person for the measures that allow no overlap.
func (s *peopleScores) add(l people.Labelled, answer []int) {
	key := make([]int, len(answer))
	for i, persons := range l.People {
		key[i] = slices.IndexFunc(l.People, func(others []string) bool { return others[0] == persons[0] })
	}
	s.bCubed = append(s.bCubed, score.ExtendedBCubed(l.People, answer))
	s.pairwise, s.muc = append(s.pairwise, score.Pairwise(key, answer)), append(s.muc, score.CountPartitions(key, answer).Result().MUC)
}

func (s *peopleScores) measure(ctx context.Context, model *people.Model, methodName string, names ...people.Labelled) error {
	method, err := people.MethodNamed(methodName)
	if err != nil {
		return err
	}
	for _, l := range names {
		answer, err := model.Answer(ctx, l, method)
		if err != nil {
			return err
		}
		s.add(l, answer)
	}
	return nil
}

func meanFigures(metrics []score.Metric) []string {
	mean := people.Mean(metrics)
	return []string{figure(mean.Precision), figure(mean.Recall), figure(mean.F1)}
}

// half returns every second value, from the first or the second on.
func half[T any](values []T, from int) (chosen []T) {
	for i := from; i < len(values); i += 2 {
		chosen = append(chosen, values[i])
	}
	return chosen
}

// printPeople measures each WePS name with the settings that are best on the
// others, and John Smith with those that are best on all of WePS.
func printPeople(ctx context.Context, data string) error {
	weps, smith, err := readWebPeople(ctx, data)
	if err != nil {
		return err
	}
	trials := make([]people.Trial, len(weps))
	for i, l := range weps {
		if trials[i], err = l.Try(ctx); err != nil {
			return err
		}
	}
	var onWePS, onSmith peopleScores
	for i, l := range weps {
		others := slices.Concat(trials[:i], trials[i+1:])
		if err := onWePS.measure(ctx, &people.Model{Context: people.Tune(others)}, "context", l); err != nil {
			return err
		}
	}
	tuned := &people.Model{Context: people.Tune(trials)}
	if err := onSmith.measure(ctx, tuned, "context", smith...); err != nil {
		return err
	}
	printHeader("Pages", "Precision", "Recall", "F", "F, one group", "F, each alone")
	row := func(title string, names []people.Labelled, metrics []score.Metric) {
		var together, alone peopleScores
		for _, l := range names {
			answer := make([]int, len(l.Pages))
			together.add(l, answer)
			for i := range answer {
				answer[i] = i
			}
			alone.add(l, answer)
		}
		printRow(slices.Concat([]string{title}, meanFigures(metrics), meanFigures(together.bCubed)[2:], meanFigures(alone.bCubed)[2:])...)
	}
	row("WePS, all names", weps, onWePS.bCubed)
	row("WePS, the half that played no part in the design", half(weps, 1), half(onWePS.bCubed, 1))
	row("John Smith", smith, onSmith.bCubed)
	if builtin := people.Builtin().Context; builtin != tuned.Context {
		return fmt.Errorf("the built-in settings are %+v, but those chosen on WePS are %+v", builtin, tuned.Context)
	}
	return nil
}
