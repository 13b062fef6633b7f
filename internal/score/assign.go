package score

import (
	"math"
)

// edge offers to pair a row with a column, for a weight of at most 1.
type edge struct {
	row, column int
	weight      float64
}

// assign picks the edges of greatest total weight that share no row or column.
//
// It is the Hungarian method by shortest augmenting paths. A search follows
// edges only, so it stays in its connected group, and memory is linear even
// when one group holds a whole corpus.
func assign(edges []edge) []edge {
	a := newAssignment(edges)
	for row := range a.offers {
		a.admit(row)
	}
	var chosen []edge
	for _, held := range a.held {
		if held.edge != none {
			chosen = append(chosen, edges[held.edge])
		}
	}
	return chosen
}

const (
	none = -1
	// unit makes weights whole numbers. Equal paths then tie exactly, which lets
	// a search stop at the first free column.
	unit = 1 << 46
)

type offer struct {
	edge, row, column int
	gain              int64
}

type column struct {
	owner int
	price int64
	// The rest holds for the search that began at row reachedFrom.
	reachedFrom int
	distance    int64
	via         *offer
}

type assignment struct {
	offers  [][]offer
	held    []*offer
	columns []column
	queue   frontier
	// bound is the distance to the nearest free column that this search has seen.
	bound int64
	turns int
}

func newAssignment(edges []edge) *assignment {
	rows, columns := 0, 0
	for _, e := range edges {
		rows, columns = max(rows, e.row+1), max(columns, e.column+1)
	}
	a := &assignment{offers: make([][]offer, rows), held: make([]*offer, rows), columns: make([]column, columns+rows)}
	for i, e := range edges {
		a.offers[e.row] = append(a.offers[e.row], offer{i, e.row, e.column, int64(math.Round(e.weight * unit))})
	}
	// A row stays unpaired by taking a worthless column of its own.
	for row := range rows {
		a.offers[row] = append(a.offers[row], offer{none, row, columns + row, 0})
	}
	for i := range a.columns {
		a.columns[i] = column{owner: none, reachedFrom: none}
	}
	return a
}

// admit gives a new row a column, moving earlier rows at the least loss.
func (a *assignment) admit(start int) {
	a.queue, a.bound = a.queue[:0], math.MaxInt64
	a.reach(start, start, 0)
	var passed []*column
	for {
		next := a.queue.pop()
		c := &a.columns[next.column]
		if next.distance > c.distance {
			continue
		}
		if c.owner == none {
			// These prices keep every row on its best offer.
			for _, p := range passed {
				p.price += c.distance - p.distance
			}
			a.augment(c.via)
			return
		}
		passed = append(passed, c)
		a.reach(start, c.owner, c.distance+a.held[c.owner].gain-c.price)
	}
}

// reach queues the columns that row could move to. Leaving its own costs loss.
func (a *assignment) reach(start, row int, loss int64) {
	for i := range a.offers[row] {
		o := &a.offers[row][i]
		c := &a.columns[o.column]
		distance := loss + c.price - o.gain
		if distance >= a.bound || c.reachedFrom == start && distance >= c.distance {
			continue
		}
		c.reachedFrom, c.distance, c.via = start, distance, o
		// Among equally near columns a free one goes first, then the earliest seen.
		a.turns++
		next := step{distance, a.turns, o.column}
		if c.owner == none {
			a.bound, next.turn = distance, 0
		}
		a.queue.push(next)
	}
}

func (a *assignment) augment(last *offer) {
	for o := last; ; {
		given := a.held[o.row]
		a.held[o.row], a.columns[o.column].owner = o, o.row
		if given == nil {
			return
		}
		o = a.columns[given.column].via
	}
}
