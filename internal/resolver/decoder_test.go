package resolver

import "testing"

func TestEachDecoderChoosesInItsOwnWay(t *testing.T) {
	v := verdict{links: []float64{0.2, 0.6, 0.9, 0.9}, shares: []float64{0.05, 0.3, 0.15, 0.1}, fresh: 0.4}
	for _, c := range []struct {
		decoder string
		bias    float64
		want    int
	}{{"closest-first", 0, 1}, {"best-first", 0, 2}, {ranking, 0, -1}, {ranking, 0.25, -1}, {ranking, 0.3, 1}} {
		d := &discourse{Prepared: &Prepared{model: &Model{parts: parts{Recipe: Recipe{Bias: c.bias}}}}}
		if got := decoders[c.decoder](d, nil, v); got != c.want {
			t.Errorf("%s with the bias %v chose %d", c.decoder, c.bias, got)
		}
	}
}
