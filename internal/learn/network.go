package learn

import "slices"

// Network is a small feed-forward network with rectified units. Its first layer
// sums a row of weights for each feature that it knows, and one for each number
// of a dense input, such as a word vector.
type Network struct {
	// index gives a feature's row in the first layer, where those of the dense inputs come first.
	index  table
	dense  int
	layers []layer
	stored []byte
}

// Outputs returns the number of scores.
func (n *Network) Outputs() int { return n.layers[len(n.layers)-1].width }

// Input is an instance, or a part of one.
type Input struct {
	Features Features
	// Dense has the numbers from place DenseAt on.
	Dense   []float32
	DenseAt int
}

// Part is an input on its way through the first layer. What several options of
// a choice have in common need go through it only once.
type Part struct {
	signals []signal
	sum     []float32
	// gradient gathers what the passes that used the part have taught.
	gradient []float32
}

// Encode makes part stand for in, and reuses its memory.
func (n *Network) Encode(part *Part, in Input) {
	n.gather(part, in)
	n.sumUp(part)
}

func (n *Network) gather(part *Part, in Input) {
	part.signals = slices.Grow(part.signals[:0], len(in.Features)+len(in.Dense))
	for _, row := range n.index.numbers(in.Features, make([]uint32, 0, usualFeatures)) {
		part.signals = append(part.signals, signal{row, 1})
	}
	for i, x := range in.Dense {
		if x != 0 && in.DenseAt+i < n.dense {
			part.signals = append(part.signals, signal{uint32(in.DenseAt + i), x})
		}
	}
}

func (n *Network) sumUp(part *Part) {
	part.sum = zeroed(part.sum, n.layers[0].width)
	n.layers[0].addTo(part.sum, part.signals)
}

func zeroed(memory []float32, size int) []float32 {
	memory = slices.Grow(memory[:0], size)[:size]
	clear(memory)
	return memory
}

// Pass is the memory of one way through a network, which the next can reuse.
type Pass struct {
	parts []*Part
	// active has the units that fired into each layer after the first.
	active [deepest][]signal
	sum    []float32
}

// deepest is the most layers that a network may have.
const deepest = 3

// Scores returns the outputs for the sum of some parts. They hold until the pass is used again.
func (n *Network) Scores(pass *Pass, parts ...*Part) []float32 { return n.forward(pass, parts, nil) }

// forward scales the first units by mask, if there is one.
func (n *Network) forward(pass *Pass, parts []*Part, mask []float32) []float32 {
	pass.parts, pass.sum = append(pass.parts[:0], parts...), append(pass.sum[:0], parts[0].sum...)
	for _, part := range parts[1:] {
		AddScaled(pass.sum, 1, part.sum)
	}
	for i, scale := range mask {
		pass.sum[i] *= scale
	}
	for depth := 1; depth < len(n.layers); depth++ {
		units := len(pass.sum)
		active, count := slices.Grow(pass.active[depth][:0], units+1)[:units+1], 0
		for i, x := range pass.sum {
			active[count] = signal{uint32(i), x}
			count += int(Flag(x > 0)) // A branch here would be a coin toss.
		}
		active[count] = signal{uint32(units), 1} // The last row is the bias.
		pass.active[depth] = active[:count+1]
		pass.sum = zeroed(pass.sum, n.layers[depth].width)
		n.layers[depth].addTo(pass.sum, pass.active[depth])
	}
	return pass.sum
}
