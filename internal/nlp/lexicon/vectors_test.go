package lexicon_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

func TestARareWordGetsTheMeanOfItsPieces(t *testing.T) {
	pieces := []string{"sea", "##side", "side"}
	axes := make([][]float32, len(pieces))
	for i := range axes {
		axes[i] = make([]float32, lexicon.VectorSize)
		axes[i][i] = 7
	}
	made, err := lexicon.NewVectors(pieces, axes)
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(made)
	var vectors lexicon.Vectors
	if err != nil || json.Unmarshal(data, &vectors) != nil {
		t.Fatal("they cannot be stored and read", err)
	}
	for word, want := range map[string][]float32{"sea": {1, 0, 0}, "seaside": {0.6, 0.8, 0}, "sea-side": {0.6, 0, 0.8}, "海": {0, 0, 0}, "": {0, 0, 0}} {
		got := vectors.Of(word)
		if math.Abs(float64(learn.Dot(want, got)-learn.Dot(want, want)))+math.Abs(float64(learn.Dot(got, got)-learn.Dot(want, want))) > 1e-5 {
			t.Errorf("%q has %v", word, got[:3])
		}
	}
	if json.Unmarshal([]byte(strings.Replace(string(data), "sea ", "", 1)), &vectors) == nil {
		t.Error("vectors with a piece missing were read")
	}
}
