package learn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// NetworkPlan is the shape of a network, and how it learns.
type NetworkPlan struct {
	// Dense is the number of dense inputs.
	Dense int
	// Hidden has the width of each hidden layer: one or two.
	Hidden []int
	// Rate is AdaGrad's first step size, and Caution what it takes itself to have
	// seen already. The rate falls to 0 over a Schedule.
	Rate, Caution float32
	// InputDropout and UnitDropout are the shares of the inputs and of the first
	// units that are hidden while it learns.
	InputDropout, UnitDropout float32
	// Rarest is how often a feature must be seen to get weights.
	Rarest uint32
}

// NetworkLearner trains a Network one choice at a time: Begin, then Encode and
// Scores, then Learn for each pass, then Update for each part.
type NetworkLearner struct {
	Network
	plan      NetworkPlan
	random    *rand.Rand
	sightings table
	rate      float32
	mask      []float32
	gradients [deepest][]float32
}

// NewNetworkLearner starts from random weights or, if there is a base, from a
// copy of it in the base's shape. Then kept gives for each output the base's
// output to start from, or -1.
func NewNetworkLearner(plan NetworkPlan, seed uint64, outputs int, base *Network, kept []int) *NetworkLearner {
	l := &NetworkLearner{plan: plan, random: rand.New(rand.NewPCG(seed, 1))}
	if base != nil {
		l.plan.Caution = baseCaution
		l.dense, l.index = base.dense, table{slices.Clone(base.index.slots), base.index.used}
		for _, from := range base.layers[:len(base.layers)-1] {
			l.layers = append(l.layers, layer{width: from.width, weights: slices.Clone(from.weights)})
		}
		from, last := &base.layers[len(base.layers)-1], layer{width: outputs}
		for row := range uint32(from.rows()) {
			for _, output := range kept {
				last.weights = append(last.weights, from.row(row)[max(output, 0)]*float32(Flag(output >= 0)))
			}
		}
		l.layers = append(l.layers, last)
	} else {
		l.dense = plan.Dense
		rows, spread := plan.Dense, firstSpread
		for _, width := range append(slices.Clone(plan.Hidden), outputs) {
			l.layers = append(l.layers, layer{width: width, weights: l.randomWeights(nil, rows*width, spread)})
			rows, spread = width+1, 1/math.Sqrt(float64(width))
		}
	}
	for i := range l.layers {
		l.layers[i].squares = make([]float32, l.layers[i].rows())
	}
	return l
}

// baseCaution keeps the first steps from undoing what a base has learned.
const baseCaution = 3

// firstSpread is the standard deviation of new weights in the first layer.
const firstSpread = 0.03

func (l *NetworkLearner) randomWeights(weights []float32, count int, spread float64) []float32 {
	for range count {
		weights = append(weights, float32(l.random.NormFloat64()*spread))
	}
	return weights
}

// Begin starts a choice. All its options lose the same units, so that they stay comparable.
func (l *NetworkLearner) Begin(step Step) {
	l.rate = l.plan.Rate * float32(min(1, 2*(1-step.Done)))
	l.mask = zeroed(l.mask, l.layers[0].width)
	for i := range l.mask {
		l.mask[i] = float32(Flag(l.random.Float32() >= l.plan.UnitDropout)) / (1 - l.plan.UnitDropout)
	}
}

// Notice counts features, and gives weights to those that have become frequent.
func (l *NetworkLearner) Notice(features Features) {
	first := &l.layers[0]
	for _, feature := range features {
		if _, seen := l.sightings.find(feature); !seen {
			l.sightings.insert(feature, 0)
		}
		count := &l.sightings.slotOf(feature).number
		if *count++; *count != l.plan.Rarest {
			continue
		}
		if _, known := l.index.find(feature); !known {
			l.index.insert(feature, uint32(first.rows()))
			first.weights, first.squares = l.randomWeights(first.weights, first.width, firstSpread/3), append(first.squares, 0)
		}
	}
}

// Encode is Network.Encode with dropout.
func (l *NetworkLearner) Encode(part *Part, in Input) {
	l.gather(part, in)
	kept, below, scale := 0, uint32(l.plan.InputDropout*(1<<16)), 1/(1-l.plan.InputDropout)
	bits := l.random.Uint32()
	for _, s := range part.signals {
		part.signals[kept] = signal{s.row, s.value * scale}
		bits = bits*1664525 + 1013904223
		kept += int(Flag(bits>>16 >= below))
	}
	part.signals = part.signals[:kept]
	l.sumUp(part)
}

// Scores is Network.Scores with dropout.
func (l *NetworkLearner) Scores(pass *Pass, parts ...*Part) []float32 {
	return l.forward(pass, parts, l.mask)
}

// Learn moves the outputs of a pass along a gradient. The first layer follows
// when its parts are updated.
func (l *NetworkLearner) Learn(pass *Pass, gradient ...float32) {
	for depth := len(l.layers) - 1; depth > 0; depth-- {
		active, below := pass.active[depth], zeroed(l.gradients[depth], l.layers[depth-1].width)
		for _, s := range active[:len(active)-1] {
			below[s.row] = Dot(l.layers[depth].row(s.row), gradient)
		}
		l.climb(&l.layers[depth], active, gradient)
		l.gradients[depth], gradient = below, below
	}
	for i, scale := range l.mask {
		gradient[i] *= scale
	}
	for _, part := range pass.parts {
		if len(part.gradient) == 0 {
			part.gradient = append(part.gradient, gradient...)
		} else {
			AddScaled(part.gradient, 1, gradient)
		}
	}
}

// Update applies to the first layer what was learned through parts.
func (l *NetworkLearner) Update(parts ...*Part) {
	for _, part := range parts {
		if len(part.gradient) > 0 {
			l.climb(&l.layers[0], part.signals, part.gradient)
			part.gradient = part.gradient[:0]
		}
	}
}

// climb is AdaGrad with one sum for each row, which costs next to nothing.
func (l *NetworkLearner) climb(weights *layer, signals []signal, gradient []float32) {
	square := Dot(gradient, gradient) / float32(len(gradient))
	for _, s := range signals {
		weights.squares[s.row] += s.value * s.value * square
		step := l.rate * s.value / float32(math.Sqrt(float64(weights.squares[s.row]+l.plan.Caution)))
		AddScaled(weights.row(s.row), step, gradient)
	}
}

// Model returns the present network, rounded as a file will hold it.
func (l *NetworkLearner) Model() (*Network, error) {
	var n Network
	return &n, n.decode(l.encode())
}
