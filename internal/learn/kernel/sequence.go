// Package kernel has the similarity functions of chapter 5 of the ELERFED
// report: over vectors, sequences and trees, and their combination.
//
// Learning and prediction both compare one instance with thousands, so a Bank
// indexes the thousands and visits only those that share something with the one.
package kernel

import "math"

// Subsequences is the string kernel of equation 5.3. It sums over the
// subsequences that a and b share, each weighed by lambda to the power of the
// lengths that it spans.
func Subsequences[T comparable](a, b []T, lambda float64) float64 {
	return lambda * lambda * alignments(len(a), len(b), lambda, func(i, j int) float64 {
		if a[i] == b[j] {
			return 1
		}
		return 0
	})
}

// Strings is Subsequences over characters, scaled to lie from 0 to 1.
func Strings(a, b string, lambda float64) float64 {
	x, y := []rune(a), []rune(b)
	return Subsequences(x, y, lambda) * scale(Subsequences(x, x, lambda)) * scale(Subsequences(y, y, lambda))
}

// scale is the factor that normalises an instance with this similarity to itself.
func scale(self float64) float64 {
	if self <= 0 {
		return 0
	}
	return 1 / math.Sqrt(self)
}

// alignments sums, over all ways to pair a rising run of places below n with
// one below m, the product of the matches times lambda to the power of the two
// distances from first place to last.
func alignments(n, m int, lambda float64, match func(i, j int) float64) (sum float64) {
	var room [16]float64
	// ended has for each j the alignments that end by (i, j), decayed to there.
	ended := room[:]
	if m > len(room) {
		ended = make([]float64, m)
	}
	for i := range n {
		var diagonal, inRow float64
		for j := range m {
			here := match(i, j) * (1 + lambda*lambda*diagonal)
			sum, inRow = sum+here, lambda*inRow+here
			diagonal, ended[j] = ended[j], lambda*ended[j]+inRow
		}
	}
	return sum
}

// sequences compares a word sequence with many.
type sequences struct {
	// share is the weight of this kernel in a sum.
	lambda, share float64
	// words numbers the words from 1, so that a word of no sequence matches none.
	words  map[string]int32
	all    [][]int32
	scales []float64
	// holding lists for each word the sequences that have it.
	holding map[int32][]int32
}

func newSequences(all [][]string, lambda, share float64) *sequences {
	s := &sequences{lambda: lambda, share: share, words: map[string]int32{}, holding: map[int32][]int32{}}
	for i, sequence := range all {
		for _, word := range sequence {
			if s.words[word] == 0 {
				s.words[word] = int32(len(s.words) + 1)
			}
			s.holding[s.words[word]] = append(s.holding[s.words[word]], int32(i))
		}
		s.all, s.scales = append(s.all, s.numbered(sequence)), append(s.scales, scale(Subsequences(sequence, sequence, lambda)))
	}
	return s
}

func (s *sequences) numbered(sequence []string) []int32 {
	numbers := make([]int32, len(sequence))
	for i, word := range sequence {
		numbers[i] = s.words[word]
	}
	return numbers
}

// addRow adds its share of the normalised similarity of query to each sequence.
func (s *sequences) addRow(query []string, row []float32) {
	numbers, matches := s.numbered(query), make([]int32, len(s.all))
	for _, word := range numbers {
		for _, i := range s.holding[word] {
			matches[i]++
		}
	}
	own := s.share * scale(Subsequences(query, query, s.lambda))
	for i, count := range matches {
		switch {
		case count == 1: // By far the most common case needs no alignment.
			row[i] += float32(s.lambda * s.lambda * own * s.scales[i])
		case count > 1:
			row[i] += float32(Subsequences(numbers, s.all[i], s.lambda) * own * s.scales[i])
		}
	}
}
