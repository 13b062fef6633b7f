package autolink

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/cluster"
	"referent/internal/disjoint"
	"referent/internal/firstorder"
	"referent/internal/learn"
	"referent/internal/score"
)

// Comparison is how two models do on decisions that neither has learned from,
// unless the old one was itself trained on this corpus.
type Comparison struct {
	// Entities counts the decided entities, and Pairs their decided pairs that the linker compares.
	Entities, Pairs int
	Old, New        Marks
}

// Marks are a model's in a Comparison.
type Marks struct {
	// BCubed is the F1 on the confirmed entities, from 0 to 1.
	BCubed float64
	// Wrong counts the pairs that it joins or parts against people's decisions.
	Wrong int
}

// Trial tells what Train would gain over the base model. It deals the decided
// entities into three parts by name, and links each part, without its decisions,
// by a model that has learned from the other two.
func Trial(ctx context.Context, c *Corpus, o TrainOptions) (Comparison, error) {
	const folds = 3
	lessons, tasks, err := lessonsOf(ctx, append([]*Corpus{c}, o.Also...), o.All)
	if err != nil {
		return Comparison{}, err
	}
	old, err := o.base()
	if err != nil {
		return Comparison{}, err
	}
	decided, key := lessons[0], tasks[0].confirmedClusters()
	fold, err := deal(ctx, (*old.parts.of(o.All)).Judge(decided.Problem), key, folds)
	if err != nil {
		return Comparison{}, err
	}
	only := func(keep func(item int) bool) firstorder.Lesson {
		part := decided
		part.Candidates = slices.DeleteFunc(slices.Clone(decided.Candidates), func(p cluster.Pair) bool { return !keep(p.A) || !keep(p.B) })
		return part
	}
	before, after := make([]int, decided.Items), make([]int, decided.Items)
	progress := o.Progress
	for held := range folds {
		if progress != nil {
			o.Progress = func(done, total int) { progress(held*total+done, folds*total) }
		}
		lessons[0] = only(func(item int) bool { return fold[item] != held })
		trained, err := o.train(ctx, lessons)
		if err != nil {
			return Comparison{}, err
		}
		test := only(func(item int) bool { return fold[item] == held })
		for _, run := range []struct {
			model *Model
			into  []int
		}{{old, before}, {trained, after}} {
			clusters, err := (*run.model.parts.of(o.All)).Cluster(ctx, test.Problem, firstorder.Search{})
			if err != nil {
				return Comparison{}, err
			}
			for item, first := range clusters {
				if fold[item] == held {
					run.into[item] = first
				}
			}
		}
	}
	result := Comparison{Entities: decided.Items}
	result.Old, result.Pairs = mark(decided, key, before)
	result.New, _ = mark(decided, key, after)
	return result, nil
}

// confirmedClusters gives each item the first that is confirmed with it, or -1.
func (t *task) confirmedClusters() []int {
	clusters, firsts := make([]int, len(t.items)), map[annotation.CorpusEntityID]int{"": -1}
	for i, it := range t.items {
		if _, seen := firsts[it.confirmedIn()]; !seen {
			firsts[it.confirmedIn()] = i
		}
		clusters[i] = firsts[it.confirmedIn()]
	}
	return clusters
}

// deal gives each item a fold. Items that are one thing, or easily taken for one, share a fold.
func deal(ctx context.Context, judge *firstorder.Judge, key []int, folds int) ([]int, error) {
	const confusable = -1.5
	likely, err := judge.Likely(ctx, nil)
	if err != nil {
		return nil, err
	}
	hands := disjoint.New(len(key))
	for _, s := range likely {
		if s.Value > confusable {
			hands.Join(s.A, s.B)
		}
	}
	for item, first := range key {
		if first >= 0 {
			hands.Join(item, first)
		}
	}
	fold, dealt := make([]int, len(key)), map[int]int{}
	for item := range fold {
		if _, seen := dealt[hands.Root(item)]; !seen {
			dealt[hands.Root(item)] = len(dealt) % folds
		}
		fold[item] = dealt[hands.Root(item)]
	}
	return fold, nil
}

func mark(l firstorder.Lesson, key, clusters []int) (m Marks, pairs int) {
	for _, pair := range l.Candidates {
		if same, known := l.Same(pair.A, pair.B); known {
			pairs++
			m.Wrong += int(learn.Flag(same != (clusters[pair.A] == clusters[pair.B])))
		}
	}
	response := slices.Clone(clusters)
	for item, entity := range key {
		if entity < 0 {
			response[item] = -1
		}
	}
	m.BCubed = score.CountPartitions(key, response).Result().BCubed.F1
	return m, pairs
}
