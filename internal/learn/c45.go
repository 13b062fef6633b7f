package learn

import (
	"maps"
	"math"
	"slices"
)

// C4.5's defaults.
const (
	fewestInBranch = 2
	confidence     = 0.25
	// deviate is the standard normal deviate that confidence leaves above it.
	deviate = 0.6744897501960817
)

// C45 grows a Tree by Quinlan's C4.5: splits by gain ratio, then pessimistic
// pruning that replaces or raises subtrees. The zero value is ready.
type C45 struct {
	// Equal rows are kept once, which shrinks a million pairs to thousands.
	samples []*sample
	byHash  map[Value]*sample
}

type sample struct {
	row Row
	tally
}

type tally struct{ yes, no int }

func (t tally) total() int             { return t.yes + t.no }
func (t tally) plus(other tally) tally { return tally{t.yes + other.yes, t.no + other.no} }

// Add takes a training instance.
func (c *C45) Add(row Row, yes bool) {
	hash := Value(1)
	for _, cell := range row {
		hash = hash.With(cell.Value)
	}
	s := c.byHash[hash]
	if s == nil {
		if c.byHash == nil {
			c.byHash = map[Value]*sample{}
		}
		s = &sample{row: slices.Clone(row)}
		c.byHash[hash], c.samples = s, append(c.samples, s)
	}
	if yes {
		s.yes++
	} else {
		s.no++
	}
}

// Tree returns the pruned tree.
func (c *C45) Tree() *Tree {
	t := grow(c.samples)
	t.prune(c.samples)
	return &t
}

func sum(samples []*sample) (t tally) {
	for _, s := range samples {
		t = t.plus(s.tally)
	}
	return t
}

type split struct {
	column      int
	values      []Value
	gain, ratio float64
}

func grow(samples []*sample) Tree {
	all := sum(samples)
	t := Tree{Yes: all.yes, No: all.no}
	if all.yes == 0 || all.no == 0 {
		return t
	}
	var splits []split
	totalGain := 0.0
	for column := range samples[0].row {
		if s, ok := splitOn(samples, column, all); ok {
			splits, totalGain = append(splits, s), totalGain+s.gain
		}
	}
	// The ratio alone would favour a split that sets a handful of instances apart.
	best := split{}
	for _, s := range splits {
		if s.gain >= totalGain/float64(len(splits))-1e-9 && s.ratio > best.ratio {
			best = s
		}
	}
	if best.values == nil {
		return t
	}
	t.Column, t.Values = best.column, best.values
	parts, _ := t.divide(samples)
	for _, part := range parts {
		t.Branches = append(t.Branches, grow(part))
	}
	return t
}

func splitOn(samples []*sample, column int, all tally) (split, bool) {
	tallies := map[Value]tally{}
	for _, s := range samples {
		tallies[s.row[column].Value] = tallies[s.row[column].Value].plus(s.tally)
	}
	values := slices.Sorted(maps.Keys(tallies))
	best := split{column: column}
	var spread float64
	if samples[0].row[column].Ordered {
		var below tally
		for _, value := range values[:len(values)-1] {
			below = below.plus(tallies[value])
			if gain, s := assess(all, below, tally{all.yes - below.yes, all.no - below.no}); gain > best.gain {
				best.gain, best.values, spread = gain, []Value{value}, s
			}
		}
		// Release 8 charges for having had a choice of thresholds.
		best.gain -= math.Log2(float64(max(len(values)-1, 1))) / float64(all.total())
	} else {
		parts := make([]tally, len(values))
		for i, value := range values {
			parts[i] = tallies[value]
		}
		best.values = values
		best.gain, spread = assess(all, parts...)
	}
	best.ratio = best.gain / spread
	return best, best.gain > 1e-12
}

// assess returns the information that dividing all into parts gains, and the
// information in the division itself. It gains nothing without two fair parts.
func assess(all tally, parts ...tally) (gain, spread float64) {
	entropy := func(t tally) float64 { return surprise(t.yes, t.total()) + surprise(t.no, t.total()) }
	gain, fair := entropy(all), 0
	for _, part := range parts {
		gain -= entropy(part) * float64(part.total()) / float64(all.total())
		spread += surprise(part.total(), all.total())
		if part.total() >= fewestInBranch {
			fair++
		}
	}
	if fair < 2 {
		return 0, 1
	}
	return gain, spread
}

func surprise(count, total int) float64 {
	if count == 0 {
		return 0
	}
	p := float64(count) / float64(total)
	return -p * math.Log2(p)
}

// divide sends samples down the branches. Strays have a category with no branch.
func (t *Tree) divide(samples []*sample) (parts [][]*sample, strays []*sample) {
	parts = make([][]*sample, max(len(t.Values), 2))
	for _, s := range samples {
		if branch := t.branchOf(s.row[t.Column]); branch < 0 {
			strays = append(strays, s)
		} else {
			parts[branch] = append(parts[branch], s)
		}
	}
	return parts, strays
}

func (t *Tree) prune(samples []*sample) {
	all := sum(samples)
	t.Yes, t.No = all.yes, all.no
	if len(t.Branches) == 0 {
		return
	}
	parts, _ := t.divide(samples)
	largest := 0
	for i, part := range parts {
		t.Branches[i].prune(part)
		if sum(part).total() > sum(parts[largest]).total() {
			largest = i
		}
	}
	const tolerance = 0.1
	asLeaf, asIs, raised := expectedErrors(all), t.errorsOn(samples), t.Branches[largest].errorsOn(samples)
	switch {
	case asLeaf <= min(asIs, raised)+tolerance:
		*t = Tree{Yes: all.yes, No: all.no}
	case raised <= asIs+tolerance:
		*t = t.Branches[largest]
		t.prune(samples)
	}
}

func (t *Tree) errorsOn(samples []*sample) float64 {
	if len(t.Branches) == 0 {
		return expectedErrors(sum(samples))
	}
	parts, strays := t.divide(samples)
	errors := expectedErrors(sum(strays))
	for i, part := range parts {
		errors += t.Branches[i].errorsOn(part)
	}
	return errors
}

// expectedErrors is the upper confidence limit on the errors of a leaf.
func expectedErrors(t tally) float64 {
	n, wrong := float64(t.total()), float64(min(t.yes, t.no))
	if n == 0 {
		return 0
	}
	if wrong == 0 {
		return n * (1 - math.Pow(confidence, 1/n))
	}
	rate, z2 := (wrong+0.5)/n, deviate*deviate
	return n * (rate + z2/(2*n) + deviate*math.Sqrt(rate*(1-rate)/n+z2/(4*n*n))) / (1 + z2/n)
}
