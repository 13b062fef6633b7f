package score

import (
	"cmp"
	"slices"
)

// table is the sparse contingency table that every metric reads. Its rows are
// the key's entities and its columns the response's.
type table struct {
	// rows and columns are the entities' sizes, with their unaligned mentions.
	rows, columns []int
	// cells are those above 0, in a fixed order so that sums repeat exactly.
	cells []cell
}

// cell counts the mentions that two entities share.
type cell struct{ row, column, shared int }

func newTable(rows, columns []int, shared map[[2]int]int) *table {
	cells := make([]cell, 0, len(shared))
	for at, count := range shared {
		cells = append(cells, cell{at[0], at[1], count})
	}
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Or(a.row-b.row, a.column-b.column) })
	return &table{rows, columns, cells}
}

func total(sizes []int) float64 {
	sum := 0
	for _, size := range sizes {
		sum += size
	}
	return float64(sum)
}

// aligned counts the mentions that both sides have.
func (t *table) aligned() float64 {
	sum := 0
	for _, c := range t.cells {
		sum += c.shared
	}
	return float64(sum)
}
