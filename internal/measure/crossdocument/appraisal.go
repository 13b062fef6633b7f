package main

import (
	"context"
	"fmt"
	"slices"

	"referent/autolink"
)

// band sums the forecasts whose probabilities lie in one range.
type band struct{ count, forecast, happened float64 }

var bandTops = []float64{0.05, 0.2, 0.5, 0.8, 1}

type forecasts [5]band

func (f *forecasts) add(probability float64, happened bool) {
	b := &f[slices.IndexFunc(bandTops, func(top float64) bool { return probability <= top })]
	b.count, b.forecast = b.count+1, b.forecast+probability
	if happened {
		b.happened++
	}
}

func (b band) cells() []string {
	if b.count == 0 {
		return []string{"0", "", ""}
	}
	return []string{fmt.Sprint(b.count), figure(b.forecast / b.count), figure(b.happened / b.count)}
}

// printCalibration appraises the exact rule's groups and the learned ones in each half of GUM.
func printCalibration(ctx context.Context, data string) error {
	folds, err := gumFolds(ctx, data)
	if err != nil {
		return err
	}
	var doubts, missed forecasts
	for _, fold := range folds {
		corpus := corpusOf(fold.Documents)
		identity := func(position int) string {
			e := corpus.Entities[position]
			return fold.Documents[e.Document].Identity[e.ID]
		}
		learned, err := fold.Model.Link(ctx, corpus, autolink.LinkOptions{})
		if err != nil {
			return err
		}
		for _, groups := range [][]autolink.Group{autolink.Exact(corpus.Entities), learned} {
			appraisal, err := fold.Model.Appraise(ctx, corpus, groups)
			if err != nil {
				return err
			}
			for _, link := range appraisal.Missed {
				if a, b := identity(link.A), identity(link.B); a != "" && b != "" {
					missed.add(link.Probability, a == b)
				}
			}
			for _, group := range groups {
				known := slices.DeleteFunc(slices.Clone(group.Members), func(member int) bool { return identity(member) == "" })
				bearers := map[string]int{}
				for _, member := range known {
					bearers[identity(member)]++
				}
				for _, member := range known {
					if len(known) > 1 { // It is out of place if most of the others are something else.
						doubts.add(appraisal.Doubts[member].Probability, 2*(bearers[identity(member)]-1) < len(known)-1)
					}
				}
			}
		}
	}
	printHeader("Probability", "Members", "Forecast", "Out of place", "Missed links", "Forecast", "Right")
	for i, top := range bandTops {
		printRow(slices.Concat([]string{fmt.Sprint("Up to ", top)}, doubts[i].cells(), missed[i].cells())...)
	}
	return nil
}

// printRetraining trains on the likeliest missed links in each half of GUM, as
// a reviewer would settle them, and scores the identities that no decision names.
func printRetraining(ctx context.Context, data string) error {
	folds, err := gumFolds(ctx, data)
	if err != nil {
		return err
	}
	printHeader("Entities confirmed", "F1 before", "F1 after")
	for _, decisions := range []int{50, 400} {
		var before, after bCubed
		for _, fold := range folds {
			corpus, gold, lesson := corpusOf(fold.Documents), lessonOf(fold.Documents), corpusOf(fold.Documents)
			appraisal, err := fold.Model.Appraise(ctx, corpus, autolink.Exact(corpus.Entities))
			if err != nil {
				return err
			}
			named, confirmed := map[string]bool{}, 0
			for _, link := range appraisal.Missed {
				for _, i := range []int{link.A, link.B} {
					if confirmed < decisions && gold.Entities[i].Confirmed && !lesson.Entities[i].Confirmed {
						lesson.Entities[i], named[string(gold.Entities[i].Fixed)] = gold.Entities[i], true
						confirmed++
					}
				}
			}
			trained, err := autolink.Train(ctx, lesson, autolink.TrainOptions{Base: fold.Model})
			if err != nil {
				return err
			}
			for sum, model := range map[*bCubed]*autolink.Model{&before: fold.Model, &after: trained} {
				groups, err := model.Link(ctx, corpus, autolink.LinkOptions{})
				if err != nil {
					return err
				}
				sum.add(namedAnswers(fold.Documents, corpus, groups, anyType), func(identity string) bool { return !named[identity] })
			}
		}
		printRow(fmt.Sprint(decisions), figure(before.f1()), figure(after.f1()))
	}
	return nil
}
