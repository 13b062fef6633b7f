package score

import (
	"cmp"
	"slices"
)

// table is the sparse contingency table that every metric reads. Its rows are
// the key's entities and its columns the response's.
type table struct {
	// rows and columns are the entities' sizes, with their unaligned mentions.
	rows, columns []float64
	// cells are those above 0, in a fixed order so that sums repeat exactly.
	cells []cell
}

// cell is what two entities share.
type cell struct {
	row, column int
	// shared counts mentions.
	shared float64
	// set is how well the split antecedents of two plurals agree, where they are aligned.
	set Metric
}

func (c *cell) weight() float64 { return c.shared + c.set.F1 }

func compareCells(a, b cell) int { return cmp.Or(a.row-b.row, a.column-b.column) }

func newTable(rows, columns []float64, shared map[[2]int]int) *table {
	cells := make([]cell, 0, len(shared))
	for at, count := range shared {
		cells = append(cells, cell{row: at[0], column: at[1], shared: float64(count)})
	}
	slices.SortFunc(cells, compareCells)
	return &table{rows, columns, cells}
}

func total(sizes []float64) float64 { return sum(sizes, func(size float64) float64 { return size }) }

func sum(sizes []float64, of func(size float64) float64) (result float64) {
	for _, size := range sizes {
		result += of(size)
	}
	return result
}

// aligned counts the mentions that both sides have.
func (t *table) aligned() (mentions float64) {
	for _, c := range t.cells {
		mentions += c.shared
	}
	return mentions
}

// margins are the entities' sizes without their unaligned mentions.
func (t *table) margins() (rows, columns []float64) {
	rows, columns = make([]float64, len(t.rows)), make([]float64, len(t.columns))
	for _, c := range t.cells {
		rows[c.row] += c.weight()
		columns[c.column] += c.weight()
	}
	return rows, columns
}

// bestPairing is the greatest total similarity of entities paired one to one.
func (t *table) bestPairing(similarity func(shared, keySize, responseSize float64) float64) float64 {
	edges := make([]edge, len(t.cells))
	for i, c := range t.cells {
		edges[i] = edge{c.row, c.column, similarity(c.weight(), t.rows[c.row], t.columns[c.column])}
	}
	return totalWeight(assign(edges))
}
