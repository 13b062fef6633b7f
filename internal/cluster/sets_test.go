package cluster_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/cluster"
	"referent/internal/learn"
)

// meanJudge goes by the mean of the pairs, and counts its questions.
type meanJudge struct {
	value func(a, b int) float64
	asked *int
}

func judgeOf(similarities []cluster.Similarity, absent float64) meanJudge {
	values := map[cluster.Pair]float64{}
	for _, s := range similarities {
		values[s.Pair], values[cluster.Pair{A: s.B, B: s.A}] = s.Value, s.Value
	}
	return meanJudge{func(a, b int) float64 {
		if value, found := values[cluster.Pair{A: a, B: b}]; found {
			return value
		}
		return absent
	}, new(int)}
}

func (j meanJudge) Between(a, b cluster.Set, _ float64) (mean float64) {
	*j.asked++
	for _, x := range a.Sample {
		for _, y := range b.Sample {
			mean += j.value(x, y) / float64(len(a.Sample)*len(b.Sample))
		}
	}
	return mean
}

func (j meanJudge) Within(s cluster.Set) float64 {
	least := math.Inf(1)
	for i, x := range s.Sample {
		for _, y := range s.Sample[:i] {
			least = min(least, j.value(x, y))
		}
	}
	return least
}

// logProbability is what Metropolis seeks to raise, by its definition.
func logProbability(p cluster.SetProblem, clusters []int) (sum float64) {
	factor := func(logOdds float64) float64 { return math.Log(min(2*learn.Sigmoid(logOdds), 1)) }
	members := cluster.Members(clusters)
	for i, a := range members {
		if len(a) > 1 {
			sum += factor(p.Judge.Within(cluster.SetOf(a, p.Kept)))
		}
		for _, b := range members[:i] {
			if slices.ContainsFunc(p.Similarities, func(s cluster.Similarity) bool {
				return slices.Contains(a, s.A) && slices.Contains(b, s.B) || slices.Contains(a, s.B) && slices.Contains(b, s.A)
			}) {
				sum += factor(-p.Judge.Between(cluster.SetOf(a, p.Kept), cluster.SetOf(b, p.Kept), 0))
			}
		}
	}
	return sum
}

func TestGreedyAndMetropolisKeepConstraintsAndNeverLose(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		p := cluster.SetProblem{Problem: problem(t), Kept: rapid.IntRange(2, 12).Draw(t, "kept")}
		for i := range p.Similarities {
			p.Similarities[i].Value = 8*p.Similarities[i].Value - 3
		}
		p.Threshold, p.Judge = 0, judgeOf(p.Similarities, -1)
		for item := 0; item < p.Items; item += 5 {
			if !slices.ContainsFunc(p.Together, func(pair cluster.Pair) bool { return pair.A == item || pair.B == item }) {
				p.Distinct = append(p.Distinct, item)
			}
		}
		start, err := cluster.Greedy(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		walk := cluster.Walk{Visits: 30, Seed: 1}
		walked, err := cluster.Metropolis(t.Context(), p, start, walk)
		if err != nil {
			t.Fatal(err)
		}
		apart := slices.Clone(p.Apart)
		for i, a := range p.Distinct {
			for _, b := range p.Distinct[:i] {
				apart = append(apart, cluster.Pair{A: a, B: b})
			}
		}
		for _, of := range [][]int{start.Clusters, walked} {
			if slices.ContainsFunc(p.Together, func(pair cluster.Pair) bool { return of[pair.A] != of[pair.B] }) ||
				slices.ContainsFunc(apart, func(pair cluster.Pair) bool { return of[pair.A] == of[pair.B] }) {
				t.Fatalf("%v breaks a constraint", of)
			}
		}
		if before, after := logProbability(p, start.Clusters), logProbability(p, walked); after < before-1e-6 {
			t.Fatalf("the log probability fell from %v to %v", before, after)
		}
		again, _ := cluster.Greedy(t.Context(), p)
		if twice, _ := cluster.Metropolis(t.Context(), p, again, walk); !slices.Equal(twice, walked) {
			t.Fatalf("a second run gives %v after %v", twice, walked)
		}
	})
}

func TestMetropolisUndoesAnEarlyMistake(t *testing.T) {
	// Item 2 is most like item 1, but its place is with 3 and 4.
	similarities := []cluster.Similarity{similar(1, 2, 5), similar(0, 1, 4), similar(0, 2, -3), similar(3, 4, 4.5), similar(2, 3, 3), similar(2, 4, 3)}
	p := cluster.SetProblem{Problem: cluster.Problem{Items: 5, Similarities: similarities}, Judge: judgeOf(similarities, -4), Kept: 5}
	start, err := cluster.Greedy(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	walked, err := cluster.Metropolis(t.Context(), p, start, cluster.Walk{Visits: 500, Seed: 1})
	if err != nil || !slices.Equal(start.Clusters, []int{0, 0, 0, 3, 3}) || !slices.Equal(walked, []int{0, 0, 2, 2, 2}) {
		t.Errorf("greedy %v, then %v, %v", start.Clusters, walked, err)
	}
}

func TestAHugeBlockCostsFewQuestions(t *testing.T) {
	const items, reach = 5000, 3
	var blocks cluster.Blocks
	for item := range items {
		blocks.Add(item, 1, uint64(item%7))
	}
	judge := meanJudge{func(a, b int) float64 { return 2 + math.Sin(float64(a*b)) }, new(int)}
	p := cluster.SetProblem{Problem: cluster.Problem{Items: items}, Judge: judge, Kept: 3}
	for _, pair := range cluster.Unique(blocks.Pairs(nil, reach)) {
		p.Similarities = append(p.Similarities, cluster.Similarity{Pair: pair})
	}
	result, err := cluster.Greedy(t.Context(), p)
	if err != nil || slices.Max(result.Clusters) != 0 || len(p.Similarities) != reach*items-6 || *judge.asked > 10*items {
		t.Errorf("%d clusters from %d pairs and %d questions: %v", len(cluster.Members(result.Clusters)), len(p.Similarities), *judge.asked, err)
	}
}
