package cluster_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/cluster"
)

type method func(context.Context, cluster.Problem) ([]int, error)

func with(linkage cluster.Linkage, scheme func(context.Context, cluster.Problem, cluster.Linkage) ([]int, error)) method {
	return func(ctx context.Context, p cluster.Problem) ([]int, error) { return scheme(ctx, p, linkage) }
}

var linkages = []cluster.Linkage{cluster.Maximum, cluster.Minimum, cluster.Average, cluster.CanonicalMaximum}

var methods = map[string]method{
	"components":    cluster.Components,
	"left-to-right": with(cluster.Average, cluster.LeftToRight),
	"agglomerative": with(cluster.CanonicalMaximum, cluster.Agglomerative),
	"correlation":   cluster.Correlation,
}

func similar(a, b int, value float64) cluster.Similarity {
	return cluster.Similarity{Pair: cluster.Pair{A: a, B: b}, Value: value}
}

func TestEachLinkageOnAChain(t *testing.T) {
	// Item 2 is close to 1 and far from 0, and 3 is close to 2 alone.
	p := cluster.Problem{Items: 4, Threshold: 0.5, Standing: []int{1, 0, 0, 0}, Similarities: []cluster.Similarity{
		similar(0, 1, 0.9), similar(1, 2, 0.8), similar(0, 2, 0.3), similar(2, 3, 0.6), similar(0, 3, 0.1), similar(1, 3, 0.1),
	}}
	for linkage, want := range map[cluster.Linkage][]int{
		cluster.Maximum: {0, 0, 0, 0}, cluster.Minimum: {0, 0, 2, 2}, cluster.Average: {0, 0, 2, 2}, cluster.CanonicalMaximum: {0, 0, 0, 0},
	} {
		if got, err := cluster.Agglomerative(t.Context(), p, linkage); err != nil || !slices.Equal(got, want) {
			t.Errorf("linkage %d gave %v and %v", linkage, got, err)
		}
	}
	if got, _ := cluster.LeftToRight(t.Context(), p, cluster.Average); !slices.Equal(got, []int{0, 0, 0, 3}) {
		t.Errorf("left to right gave %v", got)
	}
}

// problem has no equal similarities, and constraints that can all be met.
func problem(t *rapid.T) cluster.Problem {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	p := cluster.Problem{Items: rapid.IntRange(0, 12).Draw(t, "items"), Threshold: 0.5}
	var sides []int
	for b := range p.Items {
		p.Standing, sides = append(p.Standing, random.IntN(3)), append(sides, random.IntN(3))
		for a := range b {
			if random.IntN(4) > 0 {
				p.Similarities = append(p.Similarities, similar(a, b, random.Float64()))
			}
			switch pair := (cluster.Pair{A: b, B: a}); {
			case random.IntN(12) > 0:
			case sides[a] == sides[b]:
				p.Together = append(p.Together, pair)
			default:
				p.Apart = append(p.Apart, pair)
			}
		}
	}
	return p
}

// plain follows the definitions, with no thought for time.
type plain struct {
	cluster.Problem
	of []int
}

func newPlain(p cluster.Problem) plain {
	c := plain{Problem: p}
	for item := range p.Items {
		c.of = append(c.of, item)
	}
	for _, pair := range p.Together {
		c.join(c.of[pair.A], c.of[pair.B])
	}
	return c
}

func (c plain) join(a, b int) {
	for item, first := range c.of {
		if first == max(a, b) {
			c.of[item] = min(a, b)
		}
	}
}

func (c plain) isCanonical(item int) bool {
	for other, first := range c.of {
		if lead := c.Standing[other] - c.Standing[item]; first == c.of[item] && (lead > 0 || lead == 0 && other < item) {
			return false
		}
	}
	return true
}

func (c plain) similarity(a, b int, linkage cluster.Linkage) float64 {
	spans := func(p cluster.Pair) bool { return c.of[p.A] == a && c.of[p.B] == b || c.of[p.A] == b && c.of[p.B] == a }
	var values []float64
	sum := 0.0
	for _, s := range c.Similarities {
		if spans(s.Pair) && (linkage != cluster.CanonicalMaximum || c.isCanonical(s.A) || c.isCanonical(s.B)) {
			values, sum = append(values, s.Value), sum+s.Value
		}
	}
	switch {
	case len(values) == 0 || slices.ContainsFunc(c.Apart, spans):
		return 0
	case linkage == cluster.Minimum:
		return slices.Min(values)
	case linkage == cluster.Average:
		return sum / float64(len(values))
	}
	return slices.Max(values)
}

// joinBest joins the best pair of clusters whose later one starts from..to.
func (c plain) joinBest(from, to int, linkage cluster.Linkage) {
	best := similar(0, 0, c.Threshold)
	for b := from; b < to; b++ {
		for a := range b {
			if value := c.similarity(a, b, linkage); value > best.Value {
				best = similar(a, b, value)
			}
		}
	}
	c.join(best.A, best.B)
}

func TestTheSchemesFollowTheirDefinitions(t *testing.T) {
	ctx := t.Context()
	annotationtest.Check(t, func(t *rapid.T) {
		p := problem(t)
		for _, linkage := range linkages {
			bottomUp, inOrder := newPlain(p), newPlain(p)
			for item := range p.Items {
				bottomUp.joinBest(0, p.Items, linkage)
				inOrder.joinBest(item, item+1, linkage)
			}
			if got, _ := cluster.Agglomerative(ctx, p, linkage); !slices.Equal(got, bottomUp.of) {
				t.Fatalf("agglomerative with linkage %d gave %v, want %v", linkage, got, bottomUp.of)
			}
			if got, _ := cluster.LeftToRight(ctx, p, linkage); !slices.Equal(got, inOrder.of) {
				t.Fatalf("left to right with linkage %d gave %v, want %v", linkage, got, inOrder.of)
			}
			if got, _ := cluster.Components(ctx, p); linkage == cluster.Maximum && !slices.Equal(got, bottomUp.of) {
				t.Fatalf("components gave %v, want %v", got, bottomUp.of)
			}
		}
	})
}

func disagreements(p cluster.Problem, of []int) (count int) {
	together := func(pair cluster.Pair) bool { return of[pair.A] == of[pair.B] }
	if slices.ContainsFunc(p.Apart, together) || slices.ContainsFunc(p.Together, func(pair cluster.Pair) bool { return !together(pair) }) {
		return math.MaxInt
	}
	for _, s := range p.Similarities {
		if together(s.Pair) != (s.Value > p.Threshold) {
			count++
		}
	}
	return count
}

func TestNoMoveImprovesOnCorrelation(t *testing.T) {
	ctx := t.Context()
	annotationtest.Check(t, func(t *rapid.T) {
		p := problem(t)
		got, _ := cluster.Correlation(ctx, p)
		again, _ := cluster.Correlation(ctx, p)
		least := disagreements(p, got)
		if least == math.MaxInt || !slices.Equal(got, again) {
			t.Fatalf("%v breaks a constraint or differs from %v", got, again)
		}
		for item := range got {
			for to := -1; to < p.Items; to++ {
				moved := slices.Clone(got)
				if moved[item] = to; disagreements(p, moved) < least {
					t.Fatalf("%v is better than %v", moved, got)
				}
			}
		}
	})
}

func TestContradictionsAndCancellingAreErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, run := range methods {
		p := cluster.Problem{Items: 3, Together: []cluster.Pair{{A: 0, B: 1}, {A: 1, B: 2}}, Apart: []cluster.Pair{{A: 2, B: 0}}}
		_, err := run(t.Context(), p)
		if conflict, ok := errors.AsType[*cluster.Conflict](err); !ok || conflict.Pair != p.Apart[0] {
			t.Errorf("%s gave %v", name, err)
		}
		if _, err := run(cancelled, cluster.Problem{Items: 3}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

// BenchmarkSparse has 180,000 items in groups of 1 to 2,000, with 10 pairs each.
func BenchmarkSparse(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	p := cluster.Problem{Items: 180_000, Threshold: 0.5}
	sizes := rand.NewZipf(random, 2, 1, 1999)
	for start, item := 0, 0; item < p.Items; start = item {
		for end := min(start+1+int(sizes.Uint64()), p.Items); item < end; item++ {
			for other := max(item-10, 0); other < item; other++ {
				value := 0.55 * random.Float64()
				if other >= start {
					value += 0.45
				}
				p.Similarities = append(p.Similarities, similar(other, item, value))
			}
		}
	}
	for name, run := range methods {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := run(b.Context(), p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
