package main

import (
	"context"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/learn"
)

func printGUM(ctx context.Context, data string) error {
	documents, err := readGUM(ctx, data, "train", "dev")
	if err != nil {
		return err
	}
	trials, err := crossValidate(ctx, data, documents)
	if err != nil {
		return err
	}
	return printNamed(ctx, "GUM train and dev", documents, trials)
}

// trial is a model, and the identities that it is scored on.
type trial struct {
	model  *autolink.Model
	scores func(identity string) bool
}

// crossValidate deals identities, and not documents, into folds. So each model
// can link the whole corpus, and be scored on things that it has never met.
func crossValidate(ctx context.Context, data string, documents []goldDocument) ([]trial, error) {
	trials := make([]trial, 5)
	for i := range trials {
		heldOut := func(identity string) bool { return int(learn.Hash(identity).With(0)%learn.Value(len(trials))) == i }
		lesson := gumLesson(documents)
		for j := range lesson.Entities {
			if e := &lesson.Entities[j]; heldOut(string(e.Fixed)) {
				e.Fixed, e.Confirmed = "", false
			}
		}
		model, err := trainNamed(ctx, data, lesson)
		if err != nil {
			return nil, err
		}
		trials[i] = trial{model, heldOut}
	}
	return trials, nil
}

func printMEANTIME(ctx context.Context, data string) error {
	articles, err := readArticles(ctx, data, "meantime", "dev")
	if err != nil {
		return err
	}
	documents, err := documentsOf(ctx, articles, (*article).withGoldChains)
	if err != nil {
		return err
	}
	model, err := autolink.Builtin()
	if err != nil {
		return err
	}
	return printNamed(ctx, "MEANTIME dev", documents, []trial{{model, func(string) bool { return true }}})
}

func anyType(autolink.Entity) bool { return true }

// hasExactType reports whether the exact rule would link an entity.
func hasExactType(e autolink.Entity) bool {
	return slices.Contains([]string{"PER", "ORG", "GPE", "LOC"}, annotation.ACEType(e.Type))
}

func printNamed(ctx context.Context, title string, documents []goldDocument, trials []trial) error {
	corpus := corpusOf(documents)
	methods := []string{"Exact rule", "Learned, greedy", "Learned, with Metropolis-Hastings"}
	sums := make([]struct{ all, exactTypes bCubed }, len(methods))
	for _, t := range trials {
		for i := range methods {
			groups := autolink.Exact(corpus.Entities)
			if i > 0 {
				var err error
				if groups, err = t.model.Link(ctx, corpus, autolink.LinkOptions{Greedy: i == 1}); err != nil {
					return err
				}
			}
			sums[i].all.add(namedAnswers(documents, corpus, groups, anyType), t.scores)
			sums[i].exactTypes.add(namedAnswers(documents, corpus, groups, hasExactType), t.scores)
		}
	}
	saved := func(b, exact bCubed) string { return fmt.Sprintf("%.0f%%", 100*(b.f1()-exact.f1())/(1-exact.f1())) }
	printHeader(fmt.Sprintf("%s, %.0f entities", title, sums[0].all.entities), "Precision", "Recall", "F1", "Error saved", "F1, four types", "Error saved")
	for i, s := range sums {
		printRow(methods[i], figure(s.all.precision/s.all.entities), figure(s.all.recall/s.all.entities),
			figure(s.all.f1()), saved(s.all, sums[0].all), figure(s.exactTypes.f1()), saved(s.exactTypes, sums[0].exactTypes))
	}
	return nil
}

// bCubed sums over entities. The scorer cannot take some of a partition's entities, as a fold needs.
type bCubed struct{ precision, recall, entities float64 }

func (b *bCubed) add(answers []answer, scores func(identity string) bool) {
	right, ofIdentity, ofCluster := map[answer]float64{}, map[string]float64{}, map[int]float64{}
	for _, a := range answers {
		right[a]++
		ofIdentity[a.identity]++
		ofCluster[a.cluster]++
	}
	for _, a := range answers {
		if scores(a.identity) {
			b.precision += right[a] / ofCluster[a.cluster]
			b.recall += right[a] / ofIdentity[a.identity]
			b.entities++
		}
	}
}

func (b bCubed) f1() float64 {
	return 2 * b.precision * b.recall / (b.precision + b.recall) / b.entities
}
