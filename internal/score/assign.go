package score

import (
	"cmp"
	"math"
	"slices"
)

// edge offers to pair a row with a column.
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
	for _, row := range a.choosiestFirst() {
		a.admit(row)
	}
	var chosen []edge
	for _, held := range a.held {
		if position := a.origins[held].edge; position != none {
			chosen = append(chosen, edges[position])
		}
	}
	return chosen
}

func totalWeight(edges []edge) (sum float64) {
	for _, e := range edges {
		sum += e.weight
	}
	return sum
}

const (
	none = -1
	// Weights become whole numbers of this many bits. Equal paths then tie
	// exactly, which lets a search stop at the first free column.
	weightBits = 47
)

// offer and column hold only what a search reads, since its speed is that of
// the processor's cache.
type offer struct {
	gain   int64
	column int32
}

type column struct {
	price int64
	// distance and via, an offer, hold for the present search.
	distance   int64
	via, owner int32
}

const unreached = math.MaxInt64

type origin struct{ edge, row int32 }

type assignment struct {
	// offers[first[row]:first[row+1]] are a row's, and origins runs beside offers.
	offers  []offer
	origins []origin
	first   []int32
	held    []int32
	columns []column

	queue frontier
	// level holds the columns that are as near as the one being passed. Most are,
	// and they need no place in the heap.
	level, reached []int32
	// nearestFree is the best end that this search has seen, at distance bound.
	nearestFree int32
	bound       int64
}

func newAssignment(edges []edge) *assignment {
	rows, columns, heaviest := 0, 0, 0.0
	for _, e := range edges {
		rows, columns, heaviest = max(rows, e.row+1), max(columns, e.column+1), max(heaviest, math.Abs(e.weight))
	}
	a := &assignment{
		offers: make([]offer, len(edges)+rows), origins: make([]origin, len(edges)+rows),
		first: make([]int32, rows+1), held: make([]int32, rows), columns: make([]column, columns+rows),
	}
	for _, e := range edges {
		a.first[e.row+1]++
	}
	for row := range rows {
		a.first[row+1] += a.first[row] + 1
		a.held[row] = none
	}
	next := slices.Clone(a.first)
	put := func(position, row, column int, gain int64) {
		a.offers[next[row]], a.origins[next[row]] = offer{gain, int32(column)}, origin{int32(position), int32(row)}
		next[row]++
	}
	_, exponent := math.Frexp(heaviest)
	for i, e := range edges {
		put(i, e.row, e.column, int64(math.Round(math.Ldexp(e.weight, weightBits-exponent))))
	}
	// A row stays unpaired by taking a worthless column of its own.
	for row := range rows {
		put(none, row, columns+row, 0)
	}
	for i := range a.columns {
		a.columns[i] = column{owner: none, distance: unreached}
	}
	return a
}

// choosiestFirst orders rows by their number of offers. The last rows meet few
// free columns, and with many offers they find one in half the time.
func (a *assignment) choosiestFirst() []int32 {
	rows := make([]int32, len(a.held))
	for i := range rows {
		rows[i] = int32(i)
	}
	offers := func(row int32) int { return int(a.first[row+1] - a.first[row]) }
	slices.SortFunc(rows, func(x, y int32) int { return cmp.Or(offers(x)-offers(y), int(x-y)) })
	return rows
}

// admit gives a new row a column, moving earlier rows at the least loss.
func (a *assignment) admit(start int32) {
	a.queue, a.reached, a.bound = a.queue[:0], a.reached[:0], unreached
	a.reach(start, 0, math.MinInt64)
	for len(a.queue) > 0 && a.queue[0].distance < a.bound {
		next := a.queue.pop()
		if next.distance > a.columns[next.column].distance {
			continue
		}
		a.level = append(a.level[:0], next.column)
		for i := 0; i < len(a.level) && next.distance < a.bound; i++ {
			c := &a.columns[a.level[i]]
			a.reach(c.owner, next.distance+a.offers[a.held[c.owner]].gain-c.price, next.distance)
		}
	}
	a.augment()
	for _, i := range a.reached {
		// These prices keep every row on its best offer.
		c := &a.columns[i]
		c.price, c.distance = c.price+max(a.bound-c.distance, 0), unreached
	}
}

// reach queues the columns that row could move to. Leaving its own, which is at
// distance here, costs loss.
func (a *assignment) reach(row int32, loss, here int64) {
	first := a.first[row]
	for i, o := range a.offers[first:a.first[row+1]] {
		c := &a.columns[o.column]
		distance := loss + c.price - o.gain
		if distance >= min(a.bound, c.distance) {
			continue
		}
		if c.distance == unreached {
			a.reached = append(a.reached, o.column)
		}
		c.distance, c.via = distance, first+int32(i)
		switch {
		case c.owner == none:
			a.bound, a.nearestFree = distance, o.column
		case distance == here:
			a.level = append(a.level, o.column)
		default:
			a.queue.push(step{distance, o.column})
		}
	}
}

func (a *assignment) augment() {
	for taken := a.nearestFree; ; {
		c := &a.columns[taken]
		c.owner = a.origins[c.via].row
		given := a.held[c.owner]
		a.held[c.owner] = c.via
		if given == none {
			return
		}
		taken = a.offers[given].column
	}
}
