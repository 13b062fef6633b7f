package taxonomy_test

import (
	"math"
	"math/rand/v2"
	"testing"

	. "referent/internal/knowledge/taxonomy"
)

const (
	thing Concept = iota
	animal
	dog
	cat
	poodle
	stone
	pet
	idea
)

var small = New([][]Concept{animal: {thing}, dog: {animal, pet}, cat: {animal}, poodle: {dog}, stone: {thing}, pet: {thing}, idea: nil}, 10)

func of(c Concept) Lineage { return LineageOf(small, c) }

func near(a, b Scores) bool {
	for m := range a {
		if math.Abs(a[m]-b[m]) > 1e-6 {
			return false
		}
	}
	return true
}

func TestTheMeasuresFollowTheirFormulas(t *testing.T) {
	// The graph has 8 concepts and is 4 deep. A poodle counts once below "thing", though two ways lead there.
	for _, c := range []struct {
		a, b Concept
		want Scores
	}{
		{poodle, cat, Scores{1. / 4, 4. / 7, math.Log(8./4) / math.Log(8), 1 - math.Log(4)/math.Log(8)}},
		{dog, stone, Scores{1. / 4, 2. / 5, math.Log(8./4) / math.Log(8), 1 - math.Log(7)/math.Log(8)}},
		{cat, cat, Scores{1, 1, 1, 1}},
		{cat, idea, Scores{}},
	} {
		if got := Similarity(of(c.a), of(c.b)); !near(got, c.want) {
			t.Errorf("%d and %d: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestCompareGivesTheBestAndTheAverageOverSenses(t *testing.T) {
	best, average := Compare([]Lineage{of(cat), of(idea)}, []Lineage{of(cat)})
	if !near(best, Scores{1, 1, 1, 1}) || !near(average, Scores{.5, .5, .5, .5}) {
		t.Errorf("best %v, average %v", best, average)
	}
}

func TestAPathTurnsOnlyBetweenConceptsThatAreNotKindsOfEachOther(t *testing.T) {
	if got, _ := Meet(of(poodle), of(cat)); got != (Path{animal, 2, 1}) {
		t.Errorf("poodle and cat: %v", got)
	}
	if got, _ := Meet(of(poodle), of(pet)); got != (Path{pet, 2, 0}) {
		t.Errorf("poodle and pet: %v", got)
	}
	if links, ok := of(poodle).Under(thing); !ok || links != 3 {
		t.Errorf("a poodle is %d below a thing: %v", links, ok)
	}
	if _, ok := of(dog).Under(poodle); ok {
		t.Error("a dog is a poodle")
	}
}

func TestScoresAreSymmetricAndBoundedInGraphsWithCycles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		parents := make([][]Concept, 1+random.IntN(12))
		pick := func() Concept { return Concept(random.IntN(len(parents))) }
		for c := range parents {
			for range random.IntN(3) {
				parents[c] = append(parents[c], pick())
			}
		}
		g := New(parents, 1+random.IntN(5))
		a, b := LineageOf(g, pick()), LineageOf(g, pick())
		scores, own := Similarity(a, b), Similarity(a, a)
		for m, score := range scores {
			if !(score >= 0 && score <= own[m] && own[m] <= 1) || score != Similarity(b, a)[m] {
				t.Fatalf("%v in %v: %d and %d score %v, and the first with itself %v", Measure(m), parents, a.Concept, b.Concept, score, own[m])
			}
		}
	}
}
