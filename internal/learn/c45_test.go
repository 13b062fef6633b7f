package learn_test

import (
	"math/rand/v2"
	"testing"

	"referent/internal/learn"
)

func day(outlook string, temperature, humidity int, windy bool) learn.Row {
	var row learn.Row
	row.Category("outlook", learn.Hash(outlook))
	row.Count("temperature", temperature)
	row.Count("humidity", humidity)
	row.Flag("windy", windy)
	return row
}

func leaves(t *learn.Tree) int {
	count := 0
	for i := range t.Branches {
		count += leaves(&t.Branches[i])
	}
	return max(count, 1)
}

// Quinlan's golf example has a well-known tree of five leaves: the outlook, then
// humidity on sunny days and wind on rainy ones.
func TestC45GrowsQuinlansTree(t *testing.T) {
	var learner learn.C45
	for _, row := range []learn.Row{
		day("overcast", 83, 86, false), day("rain", 70, 96, false), day("rain", 68, 80, false),
		day("overcast", 64, 65, true), day("sunny", 69, 70, false), day("rain", 75, 80, false),
		day("sunny", 75, 70, true), day("overcast", 72, 90, true), day("overcast", 81, 75, false),
	} {
		learner.Add(row, true)
	}
	for _, row := range []learn.Row{
		day("sunny", 85, 85, false), day("sunny", 80, 90, true), day("rain", 65, 70, true),
		day("sunny", 72, 95, false), day("rain", 71, 91, true),
	} {
		learner.Add(row, false)
	}
	tree := learner.Tree()
	if tree.Column != 0 || leaves(tree) != 5 {
		t.Errorf("the tree tests column %d first and has %d leaves", tree.Column, leaves(tree))
	}
	for name, c := range map[string]struct {
		row  learn.Row
		want float64
	}{
		"overcast":       {day("overcast", 10, 99, true), 1},
		"sunny and dry":  {day("sunny", 99, 60, true), 1},
		"sunny and damp": {day("sunny", 70, 88, false), 0},
		"calm rain":      {day("rain", 65, 70, false), 1},
		"windy rain":     {day("rain", 70, 96, true), 0},
		"never seen":     {day("snow", 70, 70, false), 9.0 / 14},
	} {
		if got := tree.Probability(c.row); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestC45PrunesNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var learner learn.C45
	for range 2000 {
		var row learn.Row
		for range 5 {
			row.Flag("noise", random.IntN(2) == 0)
		}
		signal := random.IntN(2) == 0
		row.Flag("signal", signal)
		learner.Add(row, signal != (random.IntN(10) == 0))
	}
	if tree := learner.Tree(); tree.Column != 5 || leaves(tree) != 2 {
		t.Errorf("the tree tests column %d first and has %d leaves", tree.Column, leaves(tree))
	}
}
