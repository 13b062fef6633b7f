package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

// usefulPiece leaves out other scripts, special tokens and numbers: every digit is read as 0.
var usefulPiece = regexp.MustCompile(`^(##)?([a-z0]+|[[:punct:]])$`)

// readVectors takes the input embeddings of a BERT-like model in a folder, and
// keeps their principal components.
func readVectors(folder string) (*lexicon.Vectors, error) {
	vocabulary, err := os.ReadFile(filepath.Join(folder, "vocab.txt"))
	if err != nil {
		return nil, err
	}
	pieces := map[int]string{}
	for i, piece := range strings.Fields(string(vocabulary)) {
		if usefulPiece.MatchString(piece) {
			pieces[i] = piece
		}
	}
	return reduceEmbeddings(folder, pieces, func(piece string) bool { return len(piece) > 2 && piece[0] != '#' })
}

// reduceEmbeddings keeps the pieces with these numbers, along the axes of those that are words.
func reduceEmbeddings(folder string, numbered map[int]string, isWord func(piece string) bool) (*lexicon.Vectors, error) {
	embeddings, err := readTensor(filepath.Join(folder, "model.safetensors"), "embeddings.word_embeddings.weight")
	if err != nil {
		return nil, err
	}
	var pieces []string
	var vectors, ofWords [][]float32
	for i, vector := range embeddings {
		if piece, kept := numbered[i]; kept {
			pieces, vectors = append(pieces, piece), append(vectors, vector)
			if isWord(piece) {
				ofWords = append(ofWords, vector)
			}
		}
	}
	mean := make([]float32, len(embeddings[0]))
	for _, vector := range ofWords {
		learn.AddScaled(mean, 1/float32(len(ofWords)), vector)
	}
	for _, vector := range vectors {
		learn.AddScaled(vector, -1, mean)
		lexicon.Normalise(vector)
	}
	axes := principalAxes(ofWords, lexicon.VectorSize)
	for i, vector := range vectors {
		vectors[i] = times(axes, vector)
	}
	return lexicon.NewVectors(pieces, vectors)
}

// readTensor returns the rows of a matrix in a safetensors file: the length of a
// JSON header, that header, then the numbers.
func readTensor(path, name string) ([][]float32, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if len(file) < 8 || binary.LittleEndian.Uint64(file) > uint64(len(file)-8) {
		return nil, fmt.Errorf("%s: it is not a safetensors file", path)
	}
	start := 8 + int(binary.LittleEndian.Uint64(file))
	var header map[string]struct {
		Type    string  `json:"dtype"`
		Shape   [2]uint `json:"shape"`
		Offsets [2]uint `json:"data_offsets"`
	}
	if err := json.Unmarshal(file[8:start], &header); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t, data := header[name], file[start:]
	if t.Type != "F32" || t.Shape[0] == 0 || t.Shape[1] < lexicon.VectorSize || t.Offsets[0]+4*t.Shape[0]*t.Shape[1] > uint(len(data)) {
		return nil, fmt.Errorf("%s: it has no whole matrix %s of 32-bit numbers", path, name)
	}
	numbers := make([]float32, t.Shape[0]*t.Shape[1])
	for i := range numbers {
		numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[int(t.Offsets[0])+4*i:]))
	}
	return slices.Collect(slices.Chunk(numbers, int(t.Shape[1]))), nil
}

// principalAxes finds the directions in which centred vectors vary most, by
// orthogonal iteration on their covariance.
func principalAxes(vectors [][]float32, count int) [][]float32 {
	const iterations = 100
	size := len(vectors[0])
	covariance := slices.Collect(slices.Chunk(make([]float32, size*size), size))
	for _, vector := range vectors {
		for i, x := range vector {
			learn.AddScaled(covariance[i], x, vector)
		}
	}
	axes, random := make([][]float32, count), rand.New(rand.NewPCG(seed, 0))
	for i := range axes {
		for range size {
			axes[i] = append(axes[i], float32(random.NormFloat64()))
		}
	}
	for range iterations {
		for i := range axes {
			axes[i] = times(covariance, axes[i])
			for _, earlier := range axes[:i] {
				learn.AddScaled(axes[i], -learn.Dot(axes[i], earlier), earlier)
			}
			lexicon.Normalise(axes[i])
		}
	}
	return axes
}

func times(matrix [][]float32, vector []float32) []float32 {
	product := make([]float32, len(matrix))
	for i, row := range matrix {
		product[i] = learn.Dot(row, vector)
	}
	return product
}
