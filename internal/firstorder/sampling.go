package firstorder

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"referent/internal/cluster"
	"referent/internal/learn"
)

// rounds is how often each lesson is clustered.
const rounds = 3

type instances struct{ between, within, member []learn.Observation }

// setInstances samples sets by agglomerating at random, with the pair
// classifier for a guide. The report draws them uniformly, but nearly all such
// sets are plainly mixed, and unlike those that clustering must decide on.
func (m *Model) setInstances(ctx context.Context, lessons []Lesson, seed uint64) (sets instances, err error) {
	var joins, members []question
	for _, lesson := range lessons {
		j := m.Judge(lesson.Problem)
		likely, err := j.Likely(ctx, nil)
		if err != nil {
			return sets, err
		}
		for round := range rounds {
			r := &rollout{Judge: j, lesson: &lesson, seed: learn.Value(seed).With(learn.Value(round)), questions: &joins}
			problem := cluster.Problem{Items: lesson.Items, Similarities: likely, Threshold: -float64(round) / 2}
			result, err := cluster.Greedy(ctx, cluster.SetProblem{Problem: problem, Judge: r, Kept: lesson.Whole})
			if err != nil {
				return sets, err
			}
			members = r.askOfMembers(members, result.Clusters)
		}
	}
	for q, weight := range sample(joins) {
		sets.between = q.observeBetween(sets.between, weight)
		sets.within = q.observeWithin(sets.within, weight)
	}
	for q, weight := range sample(members) {
		sets.member = q.observeBetween(sets.member, weight)
	}
	return sets, ctx.Err()
}

// sample yields questions with their weights. Lots make it independent of the order in which they were asked.
func sample(questions []question) iter.Seq2[question, float64] {
	slices.SortFunc(questions, func(a, b question) int { return cmp.Compare(a.lot, b.lot) })
	each := min(max(1, float64(len(questions))/mostSets)/rounds, 1)
	return func(yield func(question, float64) bool) {
		for _, q := range questions[:min(len(questions), mostSets)] {
			if !yield(q, each*q.lesson.weight(q.a.Sample[0], q.b.Sample[0])) {
				return
			}
		}
	}
}

// rollout is a judge that errs, and notes what it is asked. It never looks at
// the answers, or the sets that it leaves apart would give them away.
type rollout struct {
	*Judge
	lesson    *Lesson
	seed      learn.Value
	questions *[]question
}

type question struct {
	*rollout
	a, b      cluster.Set
	strongest float64
	lot       learn.Value
}

func (r *rollout) Between(a, b cluster.Set, strongest float64) float64 {
	const noise = 0.6
	signature := func(s cluster.Set) learn.Value {
		return r.seed.With(learn.Value(s.Sample[0])).With(learn.Value(s.Size))
	}
	lot := (signature(a) + signature(b)).With(learn.Value(math.Float64bits(strongest)))
	// Two single items are asked about far more often than anything else, and the pair classifier has had them.
	if a.Size+b.Size > 2 || lot%2 == 0 {
		*r.questions = append(*r.questions, question{r, a, b, strongest, lot})
	}
	t := r.tallyBetween(a, b)
	uniform := (float64(lot.With(0)>>11) + 0.5) / (1 << 53)
	return t.oddsOfMean() + noise*math.Log(uniform/(1-uniform))
}

func (r *rollout) askOfMembers(questions []question, clusters []int) []question {
	for _, items := range cluster.Members(clusters) {
		if len(items) < 2 {
			continue
		}
		all := cluster.SetOf(items, r.problem.Whole+1)
		for _, item := range items {
			others := slices.DeleteFunc(slices.Clone(all.Sample), func(other int) bool { return other == item })
			questions = append(questions, question{
				r, cluster.Set{Size: 1, Sample: []int{item}}, cluster.Set{Size: len(items) - 1, Sample: others},
				math.Inf(-1), r.seed.With(learn.Value(item)),
			})
		}
	}
	return questions
}

// observeBetween takes for the answer the share of the known pairs that are one thing.
func (q question) observeBetween(observations []learn.Observation, weight float64) []learn.Observation {
	right, pairs := 0.0, 0.0
	xs, ys := q.samples(q.a, q.b)
	for _, x := range xs {
		for _, y := range ys {
			if same, known := q.lesson.Same(x, y); known {
				right, pairs = right+float64(learn.Flag(same)), pairs+1
			}
		}
	}
	if pairs == 0 {
		return observations
	}
	t := q.tallyBetween(q.a, q.b)
	return append(observations, learn.Observation{Measures: t.measure(nil, q.strongest), Yes: right / pairs, Weight: weight})
}

// observeWithin asks about the union of the two sets, if all its pairs are known.
func (q question) observeWithin(observations []learn.Observation, weight float64) []learn.Observation {
	if q.a.Size+q.b.Size > q.problem.Whole {
		return observations
	}
	union, pure := q.a.Join(q.b, q.problem.Whole), true
	for i, x := range union.Sample {
		for _, y := range union.Sample[:i] {
			same, known := q.lesson.Same(x, y)
			if !known {
				return observations
			}
			pure = pure && same
		}
	}
	t := q.tallyWithin(union)
	return append(observations, learn.Observation{Measures: t.measure(nil, t.highest), Yes: float64(learn.Flag(pure)), Weight: weight})
}
