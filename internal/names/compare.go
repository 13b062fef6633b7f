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

// Align returns two names as they are best compared. Parse takes a name of one
// word as a surname, but it may be the other name's forename.
func Align(a, b Name) (Name, Name) {
	beside := func(n, other Name) Name {
		word := n[Surname]
		if n == (Name{Surname: word}) && Similarity(word, other[Forename]) > Similarity(word, other[Surname]) {
			return Name{Forename: word}
		}
		return n
	}
	return beside(a, b), beside(b, a)
}

// Tree compares two names as in figure 5.9: a branch for each part, with its
// Similarity at the leaf. A part that either lacks has the leaf "absent", since
// that is no sign against them. Rounding lets a learner share work among pairs.
func Tree(a, b Name) kernel.Tree {
	a, b = Align(a, b)
	tree := kernel.Tree{Label: "name"}
	for part := range parts {
		leaf := kernel.Tree{Label: "absent"}
		if a[part] != "" && b[part] != "" {
			leaf = kernel.Tree{Number: math.Round(Similarity(a[part], b[part])*20) / 20}
		}
		tree.Children = append(tree.Children, kernel.Tree{Label: part.String(), Children: []kernel.Tree{leaf}})
	}
	return tree
}
