package taxonomy_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"referent/internal/knowledge/taxonomy"
)

const (
	thing taxonomy.Concept = iota
	animal
	dog
	cat
	poodle
	stone
	pet
	idea
)

var small = taxonomy.New([][]taxonomy.Concept{animal: {thing}, dog: {animal, pet}, cat: {animal}, poodle: {dog}, stone: {thing}, pet: {thing}, idea: nil}, 10)

func of(c taxonomy.Concept) taxonomy.Lineage { return taxonomy.LineageOf(small, c) }

func near(a, b taxonomy.Scores) bool {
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
		a, b taxonomy.Concept
		want taxonomy.Scores
	}{
		{poodle, cat, taxonomy.Scores{1. / 4, 4. / 7, math.Log(8./4) / math.Log(8), 1 - math.Log(4)/math.Log(8)}},
		{dog, stone, taxonomy.Scores{1. / 4, 2. / 5, math.Log(8./4) / math.Log(8), 1 - math.Log(7)/math.Log(8)}},
		{cat, cat, taxonomy.Scores{1, 1, 1, 1}},
		{cat, idea, taxonomy.Scores{}},
	} {
		if got := taxonomy.Similarity(of(c.a), of(c.b)); !near(got, c.want) {
			t.Errorf("%d and %d: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestCompareGivesTheBestAndTheAverageOverSenses(t *testing.T) {
	best, average := taxonomy.Compare([]taxonomy.Lineage{of(cat), of(idea)}, []taxonomy.Lineage{of(cat)})
	if !near(best, taxonomy.Scores{1, 1, 1, 1}) || !near(average, taxonomy.Scores{.5, .5, .5, .5}) {
		t.Errorf("best %v, average %v", best, average)
	}
}

func TestAPathTurnsOnlyBetweenConceptsThatAreNotKindsOfEachOther(t *testing.T) {
	if got, _ := taxonomy.Meet(of(poodle), of(cat)); got != (taxonomy.Path{animal, 2, 1}) {
		t.Errorf("poodle and cat: %v", got)
	}
	if got, _ := taxonomy.Meet(of(poodle), of(pet)); got != (taxonomy.Path{pet, 2, 0}) {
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
		parents := make([][]taxonomy.Concept, 1+random.IntN(12))
		pick := func() taxonomy.Concept { return taxonomy.Concept(random.IntN(len(parents))) }
		for c := range parents {
			for range random.IntN(3) {
				parents[c] = append(parents[c], pick())
			}
		}
		g := taxonomy.New(parents, 1+random.IntN(5))
		a, b := taxonomy.LineageOf(g, pick()), taxonomy.LineageOf(g, pick())
		scores, own := taxonomy.Similarity(a, b), taxonomy.Similarity(a, a)
		for m, score := range scores {
			if !(score >= 0 && score <= own[m] && own[m] <= 1) || score != taxonomy.Similarity(b, a)[m] {
				t.Fatalf("%v in %v: %d and %d score %v, and the first with itself %v", taxonomy.Measure(m), parents, a.Concept, b.Concept, score, own[m])
			}
		}
	}
}
