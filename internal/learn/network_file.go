package learn

import (
	"encoding/binary"
	"math"
)

const (
	// widest bounds a hidden layer, and with it the time for an instance.
	widest = 512
	// A weight is stored as a whole number of steps, up to these many either way.
	// The first layer has most of the weights, and its errors average out.
	firstLevels, laterLevels = 15, 127
	// A row's step is stored as a byte: 2 to the power of (byte - unitStep) / stepsPerOctave.
	unitStep, stepsPerOctave = 224, 8
)

func stepOf(code byte) float32 {
	return float32(math.Exp2((float64(code) - unitStep) / stepsPerOctave))
}

// encode gives the shape, the features in order, the step of each row, and then the weights.
func (n *Network) encode() []byte {
	var data, steps, values []byte
	for _, number := range []int{n.dense, n.index.used, len(n.layers)} {
		data = binary.AppendUvarint(data, uint64(number))
	}
	for _, l := range n.layers {
		data = binary.AppendUvarint(data, uint64(l.width))
	}
	round := func(row []float32, levels float64) {
		largest := 0.0
		for _, w := range row {
			largest = max(largest, math.Abs(float64(w)))
		}
		code := byte(min(max(math.Ceil(math.Log2(largest/levels)*stepsPerOctave)+unitStep, 0), math.MaxUint8))
		steps = append(steps, code)
		for _, w := range row {
			values = append(values, byte(int8(min(max(math.Round(float64(w/stepOf(code))), -levels), levels))))
		}
	}
	for i := range uint32(n.dense) {
		round(n.layers[0].row(i), laterLevels)
	}
	previous := uint32(0)
	for _, s := range n.index.sorted() {
		data, previous = binary.AppendUvarint(data, uint64(s.feature-previous)), s.feature
		round(n.layers[0].row(s.number), firstLevels)
	}
	for _, l := range n.layers[1:] {
		for i := range uint32(l.rows()) {
			round(l.row(i), laterLevels)
		}
	}
	return append(append(data, steps...), values...)
}

func (n *Network) decode(data []byte) error {
	intact := true
	next := func(least, most int) int {
		number, size := binary.Uvarint(data)
		if size <= 0 || number < uint64(least) || number > uint64(most) {
			intact = false
			return least
		}
		data = data[size:]
		return int(number)
	}
	*n = Network{stored: data}
	n.dense = next(0, len(data))
	features := next(0, len(data)/2)
	n.layers = make([]layer, next(2, deepest))
	heights, rows, weights := []int{n.dense + features}, 0, 0
	for i := range n.layers {
		width := next(1, max(widest, MaxClasses*int(Flag(i == len(n.layers)-1))))
		n.layers[i].width, rows, weights = width, rows+heights[i], weights+heights[i]*width
		heights = append(heights, width+1)
	}
	for feature := 0; intact && n.index.used < features; {
		feature += next(1, math.MaxUint32-feature)
		n.index.insert(uint32(feature), uint32(n.dense+n.index.used))
	}
	if !intact || len(data) != rows+weights {
		return errWeights
	}
	steps, values := data[:rows], data[rows:]
	for i := range n.layers {
		l := &n.layers[i]
		l.weights = make([]float32, 0, heights[i]*l.width)
		for _, code := range steps[:heights[i]] {
			step := stepOf(code)
			for _, value := range values[:l.width] {
				l.weights = append(l.weights, float32(int8(value))*step)
			}
			values = values[l.width:]
		}
		steps = steps[heights[i]:]
	}
	return nil
}

// MarshalText stores the bytes that the weights were made from, so nothing is rounded twice.
func (n *Network) MarshalText() ([]byte, error) { return Pack(n.stored) }

// UnmarshalText reads what MarshalText wrote.
func (n *Network) UnmarshalText(text []byte) error {
	data, err := Unpack(text)
	if err != nil {
		return errWeights
	}
	return n.decode(data)
}
