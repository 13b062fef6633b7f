package firstorder

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"referent/internal/cluster"
	"referent/internal/disjoint"
	"referent/internal/learn"
)

// Judge applies a model to a problem. It answers in log-odds, and is not for concurrent use.
type Judge struct {
	problem                       Problem
	pair, between, within, member []float64
	// recent has a place for each hash of a pair, which bounds its memory.
	recent   []comparison
	measures []learn.Measure
}

type comparison struct {
	pair                 cluster.Pair
	facts                Facts
	logOdds, probability float64
}

// Judge returns the judge of a problem.
func (m *Model) Judge(p Problem) *Judge {
	const mostRemembered = 1 << 19
	sets := p.Vocabulary.setFeatures()
	return &Judge{
		problem: p, pair: m.Pair.inOrder(p.Vocabulary.pairFeatures()), between: m.Between.inOrder(sets), within: m.Within.inOrder(sets),
		member: m.Member.inOrder(sets), recent: make([]comparison, min(4*len(p.Candidates)+1024, mostRemembered)),
	}
}

// Pair says whether two items are one thing.
func (j *Judge) Pair(a, b int) float64 { return j.compare(a, b).logOdds }

func (j *Judge) compare(a, b int) *comparison {
	// No sample of pairs can bear out greater certainty.
	const surest = 10
	pair := cluster.Pair{A: min(a, b), B: max(a, b)}
	place, _ := bits.Mul64(uint64(learn.Value(pair.A).With(0).With(learn.Value(pair.B))), uint64(len(j.recent)))
	c := &j.recent[place]
	if c.pair != pair {
		c.pair, c.facts = pair, j.problem.Compare(pair.A, pair.B)
		j.measures = j.problem.Vocabulary.measurePair(j.measures, c.facts)
		c.logOdds = max(-surest, min(learn.LogOdds(j.pair, j.measures), surest))
		c.probability = learn.Sigmoid(c.logOdds)
	}
	return c
}

// Between implements cluster.Judge.
func (j *Judge) Between(a, b cluster.Set, strongest float64) float64 {
	t := j.tallyBetween(a, b)
	j.measures = t.measure(j.measures, strongest)
	return learn.LogOdds(j.between, j.measures)
}

// Member says whether an item belongs with the others of its cluster.
func (j *Judge) Member(item int, others cluster.Set) float64 {
	t := j.tallyBetween(cluster.Set{Size: 1, Sample: []int{item}}, others)
	j.measures = t.measure(j.measures, t.highest)
	return learn.LogOdds(j.member, j.measures)
}

// Within implements cluster.Judge.
func (j *Judge) Within(s cluster.Set) float64 {
	t := j.tallyWithin(s)
	j.measures = t.measure(j.measures, t.highest)
	return learn.LogOdds(j.within, j.measures)
}

// samples returns the items whose pairs stand for all those between two sets.
func (j *Judge) samples(a, b cluster.Set) (x, y []int) {
	if a.Size > b.Size || a.Size == b.Size && a.Sample[0] > b.Sample[0] {
		a, b = b, a
	}
	pairs, side := 2*j.problem.Whole, 1
	for (side+1)*(side+1) <= pairs && side < len(a.Sample) {
		side++
	}
	return a.Sample[:side], b.Sample[:min(len(b.Sample), pairs/side)]
}

func (j *Judge) tallyBetween(a, b cluster.Set) (t tally) {
	xs, ys := j.samples(a, b)
	for _, x := range xs {
		for _, y := range ys {
			t.add(j.compare(x, y))
		}
	}
	return t
}

func (j *Judge) tallyWithin(s cluster.Set) (t tally) {
	for i, x := range s.Sample {
		for _, y := range s.Sample[:i] {
			t.add(j.compare(x, y))
		}
	}
	return t
}

// Likely returns the candidates that are worth a look at their sets: those not
// hopeless in themselves, and among the best few of either item.
func (j *Judge) Likely(ctx context.Context, progress func(done, total int)) ([]cluster.Similarity, error) {
	const hopeless, mostForEach = -5.5, 6
	var likely []cluster.Similarity
	for i, pair := range j.problem.Candidates {
		if i%4096 == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if progress != nil {
				progress(i, len(j.problem.Candidates))
			}
		}
		if logOdds := j.Pair(pair.A, pair.B); logOdds > hopeless {
			likely = append(likely, cluster.Similarity{Pair: pair, Value: logOdds})
		}
	}
	slices.SortFunc(likely, func(a, b cluster.Similarity) int { return cmp.Or(cmp.Compare(b.Value, a.Value), a.A-b.A, a.B-b.B) })
	// A pair that connects what the better ones left apart is kept too, or the
	// bearers of a common name would fall into knots that never meet.
	connected, counts := disjoint.New(j.problem.Items), make([]int, j.problem.Items)
	return slices.DeleteFunc(likely, func(s cluster.Similarity) bool {
		counts[s.A]++
		counts[s.B]++
		return !connected.Join(s.A, s.B) && min(counts[s.A], counts[s.B]) > mostForEach
	}), nil
}
