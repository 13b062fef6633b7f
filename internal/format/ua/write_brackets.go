package ua

import (
	"slices"

	"referent/annotation"
	"referent/internal/format/wordwise"
)

// maxPieces bounds the brackets of one run, as n mentions can cross n² times.
const maxPieces = 100

// piece is one pair of brackets. Item is a position in the caller's list.
type piece struct {
	wordwise.Run
	item int
	// isFirst says that no piece of the item opens earlier.
	isFirst bool
	cuts    int
}

// nest returns the pieces of items in the order in which they open. A bare ")"
// closes the latest markable, so a run that crosses another is cut in two where
// that one ends. Scorers take a markable as the words of all its brackets.
func nest(doc *annotation.Document, items [][]wordwise.Run) []piece {
	if len(items) == 0 {
		return nil
	}
	waiting, pieces := make([][]piece, len(doc.Tokens)), make([]piece, 0, len(items))
	for item, runs := range items {
		for i, run := range runs {
			waiting[run.First] = append(waiting[run.First], piece{Run: run, item: item, isFirst: i == 0})
		}
	}
	var ends []int
	for token := range waiting {
		for len(ends) > 0 && ends[len(ends)-1] <= token {
			ends = ends[:len(ends)-1]
		}
		opening := waiting[token]
		slices.SortStableFunc(opening, func(a, b piece) int { return a.Compare(b.Run) })
		for _, p := range opening {
			if len(ends) > 0 && p.Last > ends[len(ends)-1] {
				rest := piece{Run: wordwise.Run{First: ends[len(ends)-1] + 1, Last: p.Last}, item: p.item, cuts: p.cuts + 1}
				for rest.First < rest.Last && doc.Tokens[rest.First].Len() == 0 {
					rest.First++
				}
				if p.Last = ends[len(ends)-1]; rest.cuts < maxPieces {
					waiting[rest.First] = append(waiting[rest.First], rest)
				}
			}
			if pieces = append(pieces, p); p.Last > token {
				ends = append(ends, p.Last)
			}
		}
	}
	return pieces
}

// writeBrackets fills a column with the pieces for which opener has something to say.
func writeBrackets(cells [][columnCount]string, column int, pieces []piece, opener func(piece) []string) {
	for _, p := range pieces {
		for _, text := range opener(p) {
			cells[p.First][column] += "(" + text
			if p.First == p.Last {
				cells[p.Last][column] += ")"
			} else {
				cells[p.Last][column] = ")" + cells[p.Last][column]
			}
		}
	}
}
