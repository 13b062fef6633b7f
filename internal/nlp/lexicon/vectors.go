package lexicon

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/learn"
)

// VectorSize is the length of a word's vector. Its first numbers say the most.
const VectorSize = 192

// Vectors are static vectors for words and pieces of words. Those of words with
// like meanings point the same way.
type Vectors struct {
	stored  storedVectors
	numbers map[string]int
	values  []float32
}

type storedVectors struct {
	// Pieces is joined by spaces. One that cannot start a word starts with "##".
	Pieces string `json:"pieces"`
	// Values has a whole number for each dimension of each piece. Only the
	// direction counts, so no scale is kept.
	Values string `json:"values"`
}

// NewVectors rounds a vector of VectorSize numbers for each piece.
func NewVectors(pieces []string, vectors [][]float32) (*Vectors, error) {
	// So many steps to a standard deviation keep 99% of a vector's direction, in under 4 bits a number.
	const steps = 2.5
	var values []byte
	for _, vector := range vectors {
		scale := steps * math.Sqrt(VectorSize/float64(learn.Dot(vector, vector)))
		for _, x := range vector {
			values = append(values, byte(int8(math.Round(float64(x)*scale))))
		}
	}
	packed, err := learn.Pack(values)
	if err != nil {
		return nil, err
	}
	v := &Vectors{stored: storedVectors{strings.Join(pieces, " "), string(packed)}}
	return v, v.unpack()
}

// MarshalJSON stores the rounded numbers.
func (v *Vectors) MarshalJSON() ([]byte, error) { return json.Marshal(v.stored) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (v *Vectors) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &v.stored); err != nil {
		return err
	}
	return v.unpack()
}

func (v *Vectors) unpack() error {
	values, err := learn.Unpack([]byte(v.stored.Values))
	if err != nil || len(values) != (strings.Count(v.stored.Pieces, " ")+1)*VectorSize {
		return errors.New("its word vectors are malformed")
	}
	v.numbers, v.values = make(map[string]int, len(values)/VectorSize), make([]float32, len(values))
	for i, piece := range strings.Split(v.stored.Pieces, " ") {
		v.numbers[piece] = i
	}
	for i, value := range values {
		v.values[i] = float32(int8(value))
	}
	for vector := range slices.Chunk(v.values, VectorSize) {
		Normalise(vector)
	}
	return nil
}

var noVector = make([]float32, VectorSize)

// Of returns the vector of a word in lower case, which must not be changed. Its
// length is 1, or 0 if no piece of the word is known. A rare word gets the mean
// of its longest pieces. Without vectors, every word is unknown.
func (v *Vectors) Of(word string) []float32 {
	const longestWord = 30
	if v == nil || len(word) > longestWord {
		return noVector
	}
	if vector := v.piece(word); vector != nil {
		return vector
	}
	sum, prefix := make([]float32, VectorSize), ""
	for word != "" {
		end := len(word)
		for ; end > 0; end-- {
			if vector := v.piece(prefix + word[:end]); vector != nil {
				learn.AddScaled(sum, float32(end), vector)
				break
			}
		}
		if prefix = "##"; word[0] == '-' {
			prefix = ""
		}
		word = word[max(end, 1):]
		if next, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Han, next) {
			prefix = "" // Han pieces are the same anywhere in a word.
		}
	}
	return Normalise(sum)
}

func (v *Vectors) piece(text string) []float32 {
	if i, known := v.numbers[text]; known {
		return v.values[i*VectorSize:][:VectorSize:VectorSize]
	}
	return nil
}

// Normalise scales a vector to length 1, unless it is 0, and returns it.
func Normalise(vector []float32) []float32 {
	if square := learn.Dot(vector, vector); square > 0 {
		scale := float32(1 / math.Sqrt(float64(square)))
		for i := range vector {
			vector[i] *= scale
		}
	}
	return vector
}
