package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// Measure is the value of a numbered feature.
type Measure struct {
	Feature int32
	Value   float32
}

// Observation is an instance for FitLogistic.
type Observation struct {
	Measures []Measure
	// Yes is the probability of the answer yes: 0 or 1 when it is known.
	Yes float64
	// Weight is how many instances it counts for.
	Weight float64
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// LogSigmoid is the logarithm of Sigmoid, and finite where that would round to 0.
func LogSigmoid(logOdds float64) float64 {
	return min(logOdds, 0) - math.Log1p(math.Exp(-math.Abs(logOdds)))
}

// LogOdds applies the weights that FitLogistic found.
func LogOdds(weights []float64, measures []Measure) (sum float64) {
	for _, m := range measures {
		sum += weights[m.Feature] * float64(m.Value)
	}
	return sum
}

// FitLogistic finds the maximum entropy classifier for a yes-or-no question,
// under a Gaussian prior with the given means and precision. Unlike MaxEnt it
// takes real values and goes to the optimum, so its probabilities are
// calibrated, and a weight that no observation bears on stays at its mean.
func FitLogistic(ctx context.Context, observations []Observation, means []float64, precision float64) ([]float64, error) {
	// The optimiser works on the features in use, each scaled by its curvature,
	// which saves it most of its steps.
	curvature := make([]float64, len(means))
	for _, o := range observations {
		for _, m := range o.Measures {
			curvature[m.Feature] += o.Weight * float64(m.Value*m.Value) / 50
		}
	}
	var used []int
	var scales []float64
	for feature, c := range curvature {
		if c > 0 {
			used, scales = append(used, feature), append(scales, 1/math.Sqrt(c+precision))
		}
	}
	weights := slices.Clone(means)
	if len(used) == 0 {
		return weights, nil
	}
	place := func(x []float64) {
		for i, feature := range used {
			weights[feature] = means[feature] + x[i]*scales[i]
		}
	}
	gradient := make([]float64, len(means))
	var at []float64
	var loss float64
	evaluate := func(x []float64) float64 {
		if !slices.Equal(x, at) {
			at = append(at[:0], x...)
			place(x)
			loss = logisticLoss(observations, weights, means, precision, gradient)
		}
		return loss
	}
	result, err := optimize.Minimize(optimize.Problem{
		Func: evaluate,
		Grad: func(into, x []float64) {
			evaluate(x)
			for i, feature := range used {
				into[i] = gradient[feature] * scales[i]
			}
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, make([]float64, len(used)), &optimize.Settings{
		MajorIterations: 200, GradientThreshold: 1e-4, Converger: &optimize.FunctionConverge{Relative: 1e-3, Iterations: 5},
	}, &optimize.LBFGS{Linesearcher: &optimize.Backtracking{}})
	if err != nil {
		return nil, err
	}
	place(result.X)
	return weights, nil
}

// logisticLoss returns the negative log posterior, and overwrites gradient with its gradient.
func logisticLoss(observations []Observation, weights, means []float64, precision float64, gradient []float64) (loss float64) {
	for i, w := range weights {
		gradient[i] = precision * (w - means[i])
		loss += gradient[i] * (w - means[i]) / 2
	}
	for _, o := range observations {
		logOdds := LogOdds(weights, o.Measures)
		loss += o.Weight * ((1-o.Yes)*logOdds - LogSigmoid(logOdds))
		slope := o.Weight * (Sigmoid(logOdds) - o.Yes)
		for _, m := range o.Measures {
			gradient[m.Feature] += slope * float64(m.Value)
		}
	}
	return loss
}
