package learn

import (
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
)

// MaxClasses is the most classes that a linear model tells apart.
const MaxClasses = 1 << 12

// Linear is a trained linear model: for each feature, weights for the few
// classes that it bears on. A model that scores one thing has one class.
type Linear struct {
	classes int
	// step is what a stored weight of 1 is worth.
	step float32
	// rows gives the place in weights where each feature's row starts.
	rows    table
	weights []weight
	// inline has each weight itself where rows has its place, which spares Score a trip to memory.
	inline   table
	inlining sync.Once
}

type weight struct {
	class uint16
	value int8
	last  bool // in its row
}

// Classes returns the number of classes.
func (l *Linear) Classes() int { return l.classes }

// Scores overwrites scores, which has a place for each class.
func (l *Linear) Scores(features Features, scores []float32) {
	clear(scores)
	starts, touched := l.rows.numbers(features, make([]uint32, 0, usualFeatures)), int8(0)
	for _, i := range starts {
		touched += l.weights[i].value // See table.touch.
	}
	runtime.KeepAlive(touched)
	for _, i := range starts {
		for more := true; more; i++ {
			w := l.weights[i]
			scores[w.class] += float32(w.value)
			more = !w.last
		}
	}
	for class := range scores {
		scores[class] *= l.step
	}
}

// Score returns the score of a model with one class.
func (l *Linear) Score(features Features) float32 {
	l.inlining.Do(func() {
		l.inline = table{slices.Clone(l.rows.slots), l.rows.used}
		for i, s := range l.inline.slots {
			if s.feature != 0 {
				l.inline.slots[i].number = uint32(l.weights[s.number].value)
			}
		}
	})
	return float32(int32(l.inline.sum(features))) * l.step
}

type exactWeight struct {
	class uint16
	value float32
}

// compact rounds the rows of a learner to bytes, and leaves out the weights
// smaller than floor. A small model keeps them: from little data, they are all
// that it has.
func compact(classes int, rows *table, floor float32, row func(number uint32) []exactWeight) *Linear {
	const small = 5000
	if rows.used < small {
		floor = 0
	}
	slots := rows.sorted()
	largest := 0.0
	for _, s := range slots {
		for _, w := range row(s.number) {
			largest = max(largest, math.Abs(float64(w.value)))
		}
	}
	l := &Linear{classes: classes, step: max(float32(largest/math.MaxInt8), floor/4, 1e-9)}
	for _, s := range slots {
		start := len(l.weights)
		for _, w := range row(s.number) {
			if rounded := int8(math.Round(float64(w.value / l.step))); rounded != 0 && max(w.value, -w.value) >= floor {
				l.weights = append(l.weights, weight{class: w.class, value: rounded})
			}
		}
		if len(l.weights) > start {
			l.weights[len(l.weights)-1].last = true
			l.rows.insert(s.feature, uint32(start))
		}
	}
	return l
}

// MarshalText stores the features, classes and values as three columns, which
// compress far better than rows.
func (l *Linear) MarshalText() ([]byte, error) {
	var data, classes, values []byte
	for _, n := range []int{l.classes, int(math.Float32bits(l.step)), l.rows.used, len(l.weights)} {
		data = binary.AppendUvarint(data, uint64(n))
	}
	previous := uint32(0)
	for _, s := range l.rows.sorted() {
		data = binary.AppendUvarint(data, uint64(s.feature-previous))
		previous = s.feature
		for i, more := s.number, true; more; i++ {
			w := l.weights[i]
			classes = binary.AppendUvarint(classes, uint64(w.class)<<1|uint64(Flag(w.last)))
			values = append(values, byte(w.value))
			more = !w.last
		}
	}
	return Pack(append(append(data, classes...), values...))
}

// largestStep keeps every score finite, whatever a file says.
const largestStep = 1e4

var errWeights = errors.New("its weights are malformed")

// UnmarshalText reads what MarshalText wrote.
func (l *Linear) UnmarshalText(text []byte) error {
	data, err := Unpack(text)
	if err != nil {
		return errWeights
	}
	intact := true
	next := func(limit uint64) uint64 {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > limit {
			intact = false
			return 0
		}
		data = data[size:]
		return n
	}
	*l = Linear{classes: int(next(MaxClasses)), step: math.Float32frombits(uint32(next(math.MaxUint32)))}
	features := make([]uint32, next(uint64(len(data))))
	l.weights = make([]weight, next(uint64(len(data))))
	previous := uint32(0)
	for i := range features {
		gap := uint32(next(uint64(math.MaxUint32 - previous)))
		intact = intact && gap > 0
		previous += gap
		features[i] = previous
	}
	if !intact || l.classes == 0 || !(l.step > 0 && l.step < largestStep) {
		return errWeights
	}
	start := 0
	for i := range l.weights {
		code := next(uint64(2*l.classes - 1))
		l.weights[i] = weight{class: uint16(code >> 1), last: code&1 == 1}
		if l.weights[i].last && l.rows.used < len(features) {
			l.rows.insert(features[l.rows.used], uint32(start))
			start = i + 1
		}
	}
	if !intact || l.rows.used != len(features) || start != len(l.weights) || len(data) != len(l.weights) {
		return errWeights
	}
	for i, value := range data {
		l.weights[i].value = int8(value)
	}
	return nil
}

// Best returns the class with the highest score, and the first of equals.
func Best(scores []float32) int {
	best := 0
	for class, score := range scores {
		if score > scores[best] {
			best = class
		}
	}
	return best
}
