package learn

// Dot returns the dot product of a and the start of b.
func Dot(a, b []float32) float32 {
	b = b[:len(a)]
	var s0, s1, s2, s3 float32
	for len(a) >= 4 && len(b) >= 4 {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
		a, b = a[4:], b[4:]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}

// AddScaled adds scale times the start of x to sum.
func AddScaled(sum []float32, scale float32, x []float32) {
	x = x[:len(sum)]
	for i := range sum {
		sum[i] += scale * x[i]
	}
}

// layer is a matrix with a row of weights for each input.
type layer struct {
	width   int
	weights []float32
	// squares has for each row what AdaGrad has summed up, while it learns.
	squares []float32
}

// signal is an input to a layer that is not 0.
type signal struct {
	row   uint32
	value float32
}

func (l *layer) rows() int { return len(l.weights) / l.width }

func (l *layer) row(i uint32) []float32 { return l.weights[int(i)*l.width:][:l.width] }

// addTo adds the weighted rows to sum, four at a time: a network spends most
// of its time here, and that saves three loads and stores in four.
func (l *layer) addTo(sum []float32, signals []signal) {
	for ; len(signals) >= 4; signals = signals[4:] {
		addFour(sum, signals[0].value, signals[1].value, signals[2].value, signals[3].value,
			l.row(signals[0].row), l.row(signals[1].row), l.row(signals[2].row), l.row(signals[3].row))
	}
	for _, s := range signals {
		AddScaled(sum, s.value, l.row(s.row))
	}
}

// addFour is not inlined so that its loop has the registers to itself.
//
//go:noinline
func addFour(sum []float32, x0, x1, x2, x3 float32, r0, r1, r2, r3 []float32) {
	r0, r1, r2, r3 = r0[:len(sum)], r1[:len(sum)], r2[:len(sum)], r3[:len(sum)]
	for i := range sum {
		sum[i] += (x0*r0[i] + x1*r1[i]) + (x2*r2[i] + x3*r3[i])
	}
}
