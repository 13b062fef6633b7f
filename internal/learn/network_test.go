package learn

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var smallPlan = NetworkPlan{Dense: 2, Hidden: []int{16, 8}, Rate: 0.1, Caution: 0.01, Rarest: 1}

// parity needs a hidden layer: the class is whether a feature and the sign of a number agree.
func parity() (lessons []Lesson) {
	for i := range 4 {
		var f Features
		f.Add("bit", Value(i%2))
		lessons = append(lessons, Lesson{Input{Features: f, Dense: []float32{float32(i/2*2 - 1)}}, []string{[]string{"even", "odd"}[(i+i/2)%2]}})
	}
	return lessons
}

func fit(t *testing.T, epochs int, lessons []Lesson, base *Labeller) *Labeller {
	t.Helper()
	labeller, err := FitLabeller(Schedule{Epochs: epochs}, smallPlan, lessons, base)
	if err != nil {
		t.Fatal(err)
	}
	return labeller
}

func wantLearned(t *testing.T, labeller *Labeller, lessons []Lesson) {
	t.Helper()
	for i, lesson := range lessons {
		if p := labeller.Probabilities(lesson.Input)[slices.Index(labeller.Names, lesson.Classes[0])]; p < 0.9 {
			t.Errorf("lesson %d has the probability %.2f", i, p)
		}
	}
}

func TestALabellerLearnsParityAndIsStoredWhole(t *testing.T) {
	lessons := parity()
	labeller := fit(t, 300, lessons, nil)
	wantLearned(t, labeller, lessons)
	data, err := json.Marshal(labeller)
	var read Labeller
	if err != nil || json.Unmarshal(data, &read) != nil || read.Check() != nil {
		t.Fatal("it cannot be stored and read", err)
	}
	if in := lessons[0].Input; !slices.Equal(read.Probabilities(in), labeller.Probabilities(in)) {
		t.Error("it changed when stored")
	}
}

func TestALabellerKeepsTheClassesOfItsBaseByName(t *testing.T) {
	lessons := parity()
	base := fit(t, 300, lessons, nil)
	before := base.Probabilities(lessons[0].Input)
	wider := append(slices.Clone(lessons), Lesson{Input{Dense: []float32{0, 1}}, []string{"another"}})
	unchanged := fit(t, 0, wider, base)
	for _, lesson := range lessons {
		if p := unchanged.Probabilities(lesson.Input); unchanged.Names[slices.Index(p, slices.Max(p))] != lesson.Classes[0] {
			t.Errorf("before any step, got %v for %v", p, lesson.Classes)
		}
	}
	wantLearned(t, fit(t, 300, wider, base), wider)
	if !slices.Equal(before, base.Probabilities(lessons[0].Input)) {
		t.Error("the base changed")
	}
}

func TestALessonWithSeveralClassesTakesTheOneThatOthersSupport(t *testing.T) {
	lessons := parity()
	vague := Lesson{lessons[1].Input, []string{"another", "odd"}}
	wantLearned(t, fit(t, 300, append(slices.Clone(lessons), vague, vague, vague), nil), lessons)
}

func TestLearningFollowsTheNumericalGradient(t *testing.T) {
	plan := smallPlan
	plan.Rate, plan.Caution = 10, 1e8 // AdaGrad is then plain descent, with steps of 0.001.
	l := NewNetworkLearner(plan, 1, 1, nil, nil)
	var part Part
	var pass Pass
	score := func() float32 {
		l.Begin(Step{})
		l.Encode(&part, Input{Dense: []float32{30, -20}})
		return l.Scores(&pass, &part)[0]
	}
	var before, slopes []float32
	for _, layer := range l.layers {
		for i, w := range layer.weights {
			const nudge = 1e-3
			layer.weights[i] = w + nudge
			above := score()
			layer.weights[i] = w - nudge
			below := score()
			layer.weights[i], before, slopes = w, append(before, w), append(slopes, (above-below)/(2*nudge))
		}
	}
	score()
	l.Learn(&pass, 1)
	l.Update(&part)
	for i, w := range slices.Concat(l.layers[0].weights, l.layers[1].weights, l.layers[2].weights) {
		if got := (w - before[i]) / 0.001; math.Abs(float64(got-slopes[i])) > 0.01 {
			t.Errorf("weight %d moved along %v, and its slope is %v", i, got, slopes[i])
		}
	}
	if Dot(slopes, slopes) == 0 {
		t.Error("no weight matters")
	}
}

func TestADamagedNetworkIsRefusedOrUsable(t *testing.T) {
	lessons := parity()
	whole := fit(t, 1, lessons, nil).Network.stored
	rapid.Check(t, func(rt *rapid.T) {
		data := slices.Clone(whole)
		data[rapid.IntRange(0, len(data)-1).Draw(rt, "place")] = rapid.Byte().Draw(rt, "byte")
		var n Network
		if n.decode(data) != nil {
			return
		}
		if p := (&Labeller{Network: &n}).Probabilities(lessons[0].Input); len(p) != n.Outputs() || math.IsNaN(p[0]) {
			rt.Fatalf("got %v", p)
		}
	})
}
