package names

import (
	"math"

	"referent/internal/learn/kernel"
)

const (
	// decay is the string kernel's lambda.
	decay = 0.5
	// longest is how many characters of a name count. Time grows with its square.
	longest = 64
)

func clipped(s string) []rune {
	letters := []rune(s)
	return letters[:min(len(letters), longest)]
}

// Similarity is the string kernel of two texts, from 0 to 1.
func Similarity(a, b string) float64 {
	if a == "" || b == "" {
		return 0
	}
	return kernel.Strings(string(clipped(a)), string(clipped(b)), decay)
}

// EditDistance is Levenshtein's.
func EditDistance(a, b string) int {
	x, y := clipped(a), clipped(b)
	var row [longest + 1]int
	for j := range len(y) + 1 {
		row[j] = j
	}
	for i := range x {
		diagonal := row[0]
		row[0] = i + 1
		for j := range y {
			replaced := diagonal
			if x[i] != y[j] {
				replaced++
			}
			diagonal, row[j+1] = row[j+1], min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(y)]
}

// Compare returns the Similarity of each Part. A name of one word may be a
// forename as well as a surname, so it is compared as both.
func Compare(a, b Name) (similarities [parts]float64) {
	for _, n := range []*Name{&a, &b} {
		if *n == (Name{Surname: n[Surname]}) {
			n[Forename] = n[Surname]
		}
	}
	for part := range parts {
		similarities[part] = Similarity(a[part], b[part])
	}
	return similarities
}

// Tree is the result of Compare as in figure 5.9: a branch for each part, with
// its similarity at the leaf. Rounding lets a learner share work among pairs.
func Tree(a, b Name) kernel.Tree {
	tree := kernel.Tree{Label: "name"}
	for part, similarity := range Compare(a, b) {
		leaf := kernel.Tree{Number: math.Round(similarity*20) / 20}
		tree.Children = append(tree.Children, kernel.Tree{Label: Part(part).String(), Children: []kernel.Tree{leaf}})
	}
	return tree
}
