package people

import (
	"context"
	"errors"
	"slices"

	"referent/internal/score"
)

// Labelled is the pages of one name, with the answer.
type Labelled struct {
	Name  Name
	Pages []Page
	// People has for each page the distinct people that it is about, at least one.
	People [][]string
}

// Question leaves the answer out.
func (l Labelled) Question() Question { return Question{Name: l.Name, Pages: l.Pages} }

// keyOf returns the people of each reading.
func (l Labelled) keyOf(p *problem) [][]string {
	key := make([][]string, len(p.asked))
	for i, page := range p.asked {
		key[i] = l.People[page]
	}
	return key
}

// Answer returns the number of each page's group, for scoring.
func (m *Model) Answer(ctx context.Context, l Labelled, method Method) ([]int, error) {
	groups, err := m.Sort(ctx, l.Question(), method)
	answer := make([]int, len(l.Pages))
	for g, group := range groups {
		for _, page := range group.Pages {
			answer[page] = g
		}
	}
	return answer, err
}

// Mean averages precision, recall and F each on its own, as WePS does over names.
func Mean(metrics []score.Metric) (mean score.Metric) {
	for _, m := range metrics {
		n := float64(len(metrics))
		mean = score.Metric{Precision: mean.Precision + m.Precision/n, Recall: mean.Recall + m.Recall/n, F1: mean.F1 + m.F1/n}
	}
	return mean
}

// Train tunes the method "context" and trains the learned methods. The same names and seed give the same model.
func Train(ctx context.Context, names []Labelled, seed uint64, progress func(done, total int)) (*Model, error) {
	if !slices.ContainsFunc(names, Labelled.hasTwoPeople) || !slices.ContainsFunc(names, Labelled.hasTwoPagesOfOne) {
		return nil, errors.New("there is nothing to learn: some name needs two people, and some person two pages")
	}
	trials := make([]Trial, len(names))
	for i, l := range names {
		var err error
		if trials[i], err = l.Try(ctx); err != nil {
			return nil, err
		}
		progress(i+1, len(names)+1)
	}
	m := &Model{Context: Tune(trials)}
	return m, m.Learn(ctx, names, seed)
}

// Learn is the part of Train that is for the learned methods.
func (m *Model) Learn(ctx context.Context, names []Labelled, seed uint64) (err error) {
	if m.WithTopics, err = trainLearned(ctx, names, topicCount, seed); err == nil {
		m.WithoutTopics, err = trainLearned(ctx, names, 0, seed)
	}
	return err
}

func (l Labelled) hasTwoPeople() bool { return l.countPeople() > 1 }

func (l Labelled) hasTwoPagesOfOne() bool { return l.countPeople() < len(slices.Concat(l.People...)) }

func (l Labelled) countPeople() int {
	return len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.People...)))))
}
