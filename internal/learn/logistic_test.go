package learn

import (
	"context"
	"errors"
	"math"
	"testing"
)

func TestFitLogisticFindsTheRatesAndLeavesUnseenWeights(t *testing.T) {
	bias, marked := Measure{0, 1}, Measure{1, 2}
	observations := []Observation{
		{[]Measure{bias}, 1, 200}, {[]Measure{bias}, 0, 800}, {[]Measure{bias, marked}, 0.9, 1000},
	}
	weights, err := FitLogistic(t.Context(), observations, []float64{0, 0, 7}, 0.01)
	if err != nil {
		t.Fatal(err)
	}
	plain, withMark := Sigmoid(LogOdds(weights, []Measure{bias})), Sigmoid(LogOdds(weights, []Measure{bias, marked}))
	if math.Abs(plain-0.2) > 0.005 || math.Abs(withMark-0.9) > 0.005 || weights[2] != 7 {
		t.Errorf("rates %v and %v, weights %v", plain, withMark, weights)
	}
}

func TestFitLogisticBalancesThePrior(t *testing.T) {
	const mean, precision = 2.0, 3.0
	weights, err := FitLogistic(t.Context(), []Observation{{[]Measure{{0, 1}}, 0, 5}}, []float64{mean}, precision)
	if err != nil {
		t.Fatal(err)
	}
	if slope := 5*Sigmoid(weights[0]) + precision*(weights[0]-mean); math.Abs(slope) > 0.01 {
		t.Errorf("weight %v has slope %v", weights[0], slope)
	}
}

func TestFitLogisticStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FitLogistic(ctx, []Observation{{[]Measure{{0, 1}}, 1, 1}}, []float64{0}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
