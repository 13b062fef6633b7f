package firstorder

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"referent/internal/cluster"
	"referent/internal/learn"
)

var (
	toy   = &Vocabulary{}
	clues = toy.Scale("clues", 1, 2, 3)
	noise = toy.Leading("noise")
)

// lesson has sixty items in tens. Each of three clues holds for most pairs of one ten, and for few others.
func lesson(seed uint64) Lesson {
	l := Lesson{Problem: Problem{Items: 60, Vocabulary: toy, Whole: 12}, Same: func(a, b int) (bool, bool) { return a/10 == b/10, true }}
	l.Compare = func(a, b int) (facts Facts) {
		random, chance, count := rand.New(rand.NewPCG(seed, uint64(a*100+b))), 0.1, 0.0
		if a/10 == b/10 {
			chance = 0.65
		}
		for range 3 {
			count += float64(learn.Flag(random.Float64() < chance))
		}
		facts.Grade(clues, count)
		facts.Set(noise, random.IntN(2) == 0)
		return facts
	}
	for b := range l.Items {
		for a := range b {
			l.Candidates = append(l.Candidates, cluster.Pair{A: a, B: b})
		}
	}
	return l
}

func TestSetsAreJudgedBetterThanPairs(t *testing.T) {
	lessons := []Lesson{lesson(1), lesson(2)}
	model, err := Train(t.Context(), lessons, Training{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	test := lesson(3)
	clusters, err := model.Cluster(t.Context(), test.Problem, Search{})
	if err != nil {
		t.Fatal(err)
	}
	judge, byPairs, bySets := model.Judge(test.Problem), 0, 0
	for _, p := range test.Candidates {
		same, _ := test.Same(p.A, p.B)
		byPairs += int(learn.Flag(same != (judge.Pair(p.A, p.B) > 0)))
		bySets += int(learn.Flag(same != (clusters[p.A] == clusters[p.B])))
	}
	if 3*bySets > byPairs {
		t.Errorf("%d pairs are wrong by sets, and %d one by one", bySets, byPairs)
	}
	if again, _ := Train(t.Context(), lessons, Training{Seed: 1}); !reflect.DeepEqual(again, model) {
		t.Error("the same seed gave two models")
	}
}

func TestQuantifiers(t *testing.T) {
	var pairs tally
	for _, count := range []float64{3, 2, 1, 1} {
		c := comparison{probability: 0.5}
		c.facts.Grade(clues, count)
		pairs.add(&c)
	}
	var got []string
	for _, m := range pairs.measure(nil, 0)[2*len(summaries):] {
		got = append(got, toy.setFeatures()[m.Feature])
	}
	if want := []string{"some: clues≥1", "30%: clues≥1", "all: clues≥1", "some: clues≥2", "30%: clues≥2", "some: clues≥3"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
