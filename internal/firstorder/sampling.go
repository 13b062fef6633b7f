package firstorder

import (
	"cmp"
	"context"
	"math"
	"slices"

	"referent/internal/cluster"
	"referent/internal/learn"
)

// setInstances samples sets by agglomerating at random, with the pair
// classifier for a guide. The report draws them uniformly, but nearly all such
// sets are plainly mixed, and unlike those that clustering must decide on.
func (m *Model) setInstances(ctx context.Context, lessons []Lesson, seed uint64) (between, within []learn.Observation, err error) {
	const rounds = 3
	var questions []question
	for _, lesson := range lessons {
		j := m.Judge(lesson.Problem)
		likely, err := j.Likely(ctx, nil)
		if err != nil {
			return nil, nil, err
		}
		for round := range rounds {
			r := &rollout{Judge: j, same: lesson.Same, seed: learn.Value(seed).With(learn.Value(round)), questions: &questions}
			problem := cluster.Problem{Items: lesson.Items, Similarities: likely, Threshold: -float64(round) / 2}
			if _, err := cluster.Greedy(ctx, cluster.SetProblem{Problem: problem, Judge: r, Kept: lesson.Whole}); err != nil {
				return nil, nil, err
			}
		}
	}
	// Lots make the sample and its order independent of the order of the questions.
	slices.SortFunc(questions, func(a, b question) int { return cmp.Compare(a.lot, b.lot) })
	weight := min(max(1, float64(len(questions))/mostSets)/rounds, 1)
	for _, q := range questions[:min(len(questions), mostSets)] {
		if share, known := q.shareBetween(); known {
			t := q.tallyBetween(q.a, q.b)
			between = append(between, learn.Observation{Measures: t.measure(nil, q.strongest), Yes: share, Weight: weight})
		}
		if union := q.a.Join(q.b, q.problem.Whole); union.Size <= q.problem.Whole {
			if pure, known := q.isPure(union); known {
				t := q.tallyWithin(union)
				within = append(within, learn.Observation{Measures: t.measure(nil, t.highest), Yes: float64(learn.Flag(pure)), Weight: weight})
			}
		}
	}
	return between, within, ctx.Err()
}

// rollout is a judge that errs, and notes what it is asked. It never looks at
// the answers, or the sets that it leaves apart would give them away.
type rollout struct {
	*Judge
	same      func(a, b int) (same, known bool)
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

// shareBetween is the share of the known pairs between the sets that are one thing.
func (q question) shareBetween() (share float64, known bool) {
	pairs := 0.0
	xs, ys := q.samples(q.a, q.b)
	for _, x := range xs {
		for _, y := range ys {
			if same, known := q.same(x, y); known {
				share, pairs = share+float64(learn.Flag(same)), pairs+1
			}
		}
	}
	return share / pairs, pairs > 0
}

func (q question) isPure(s cluster.Set) (pure, known bool) {
	pure = true
	for i, x := range s.Sample {
		for _, y := range s.Sample[:i] {
			same, known := q.same(x, y)
			if !known {
				return false, false
			}
			pure = pure && same
		}
	}
	return pure, true
}
