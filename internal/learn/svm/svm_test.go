package svm_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
	"referent/internal/learn/svm"
)

func flags(values ...bool) kernel.Instance {
	var row learn.Row
	for i, value := range values {
		row.Flag(string(rune('a'+i)), value)
	}
	return kernel.Instance{Vector: kernel.VectorOf(row)}
}

func train(t *testing.T, spec kernel.Spec, cost float64, examples []svm.Example) *svm.Model {
	t.Helper()
	trained, err := svm.Train(learn.Session{}, spec, cost, examples)
	if err != nil {
		t.Fatal(err)
	}
	var read svm.Model
	data, err := json.Marshal(trained)
	if err := errors.Join(err, json.Unmarshal(data, &read)); err != nil {
		t.Fatal(err)
	}
	return &read
}

func TestASquareLearnsExclusiveOr(t *testing.T) {
	examples := []svm.Example{{Instance: flags(false, false), Yes: false}, {Instance: flags(true, false), Yes: true}, {Instance: flags(false, true), Yes: true}, {Instance: flags(true, true), Yes: false}}
	model := train(t, kernel.Spec{Degree: 2}, 100, examples)
	for _, e := range examples {
		if p := model.Probability(e.Instance); p > 0.5 != e.Yes {
			t.Errorf("%v has the probability %v", e, p)
		}
	}
}

// The primal and the dual meet only at the optimum.
func TestTheSolutionIsOptimal(t *testing.T) {
	const cost = 2
	random := rand.New(rand.NewPCG(1, 0))
	var examples []svm.Example
	for range 300 {
		a, b, c := random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(2) == 0
		x := flags(a, b)
		x.Trees = []kernel.Tree{{Label: "S", Children: []kernel.Tree{{Label: map[bool]string{true: "NP", false: "VP"}[c]}}}}
		x.Sequences = [][]string{{"the", string(rune('a' + random.IntN(9)))}}
		examples = append(examples, svm.Example{Instance: x, Yes: (a && c || b) != (random.IntN(8) == 0)})
	}
	model := train(t, kernel.Spec{}, cost, examples)
	var norm, total, balance, loss float64
	for i, x := range model.Support {
		weight := float64(model.Weights[i])
		norm, total, balance = norm+weight*(model.Margin(x)-model.Bias), total+math.Abs(weight), balance+weight
	}
	for _, e := range examples {
		loss += max(0, 1-(2*float64(learn.Flag(e.Yes))-1)*model.Margin(e.Instance))
	}
	if primal, dual := norm/2+cost*loss, total-norm/2; math.Abs(primal-dual) > 0.01*dual || math.Abs(balance) > 1e-3 {
		t.Errorf("the primal is %v, the dual %v, and the weights sum to %v", primal, dual, balance)
	}
}

func TestAnswersOfOneKindOrNone(t *testing.T) {
	for _, examples := range [][]svm.Example{nil, {{Instance: flags(true), Yes: false}}, {{Instance: flags(true), Yes: true}}} {
		want := len(examples) > 0 && examples[0].Yes
		if p := train(t, kernel.Spec{}, 1, examples).Probability(flags(false)); p > 0.5 != want {
			t.Errorf("%v gave %v", examples, p)
		}
	}
}

func TestADamagedModelIsRefused(t *testing.T) {
	for _, data := range []string{`{"weights":[1]}`, `{"weights":[1,1],"support":[{},{"trees":[{}]}]}`, `{"weights":[1],"support":[{"vector":{"features":[1]}}]}`} {
		if json.Unmarshal([]byte(data), new(svm.Model)) == nil {
			t.Errorf("%s was read", data)
		}
	}
}
