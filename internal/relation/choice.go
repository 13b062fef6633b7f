package relation

import (
	"slices"

	"referent/internal/learn"
)

// sense is a label with the kinds of argument that training saw it between.
type sense struct {
	Label
	Uses []use `json:"uses"`
}

type use struct {
	From  Kind `json:"from"`
	To    Kind `json:"to"`
	Count int  `json:"count"`
}

// count returns how often training saw s between arguments that may be of these kinds.
func (s *sense) count(from, to Kind) (count int) {
	for _, u := range s.Uses {
		if from.fits(u.From) && to.fits(u.To) || s.Symmetric() && from.fits(u.To) && to.fits(u.From) {
			count += u.Count
		}
	}
	return count
}

// reading is a relation that a pair may state. The zero value is no relation.
type reading struct {
	Label
	from, to *argument
}

func (r reading) is(other reading) bool {
	return r == other || r.Symmetric() && r == reading{other.Label, other.to, other.from}
}

// choice is the readings of one pair, the first of which is no relation. It
// keeps its memory from one pair to the next.
type choice struct {
	readings []reading
	options  learn.Options
	row      learn.Row
}

// offer fills c with the readings that suit the kinds of a pair and pass a test.
func (c *choice) offer(senses []sense, p *pair, v view, wanted func(reading) bool) {
	c.readings, c.options = append(c.readings[:0], reading{}), c.options[:0]
	c.options.Next()
	if v.of(p.first).entity == v.of(p.second).entity {
		return
	}
	for _, ends := range [][2]*argument{{p.first, p.second}, {p.second, p.first}} {
		c.row = c.row[:0]
		for i := range senses {
			s := &senses[i]
			r := reading{s.Label, ends[0], ends[1]}
			if s.Symmetric() && r.from != p.first || s.count(v.of(r.from).kind, v.of(r.to).kind) == 0 || wanted != nil && !wanted(r) {
				continue
			}
			if len(c.row) == 0 {
				p.describe(&c.row, r.from, r.to, v)
			}
			// Evidence for any relation, and for a type, carries over to rare subtypes.
			c.options.Next().AddRow(c.row, 0, learn.Hash(s.Type), learn.Hash(s.Type).With(learn.Hash(s.Subtype)))
			c.readings = append(c.readings, r)
		}
	}
}

// likeliest returns the likeliest reading of the likeliest type, with the probability of that type.
func (c *choice) likeliest(weights learn.Scorer) (best reading, probability float64) {
	if len(c.readings) == 1 {
		return reading{}, 0
	}
	probabilities, own := learn.Softmax(c.options.Scores(weights)), 0.0
	for i, r := range c.readings {
		sum := 0.0
		for j, other := range c.readings {
			if other.Type == r.Type && other.from == r.from {
				sum += probabilities[j]
			}
		}
		if i > 0 && (sum > probability || sum == probability && probabilities[i] > own) {
			best, probability, own = r, sum, probabilities[i]
		}
	}
	return best, probability
}

// countUse notes that a label was seen between two kinds.
func countUse(senses []sense, label Label, seen use) []sense {
	i := slices.IndexFunc(senses, func(s sense) bool { return s.Label == label })
	if i < 0 {
		return append(senses, sense{label, []use{seen}})
	}
	if j := slices.IndexFunc(senses[i].Uses, func(u use) bool { return u.From == seen.From && u.To == seen.To }); j >= 0 {
		senses[i].Uses[j].Count += seen.Count
	} else {
		senses[i].Uses = append(senses[i].Uses, seen)
	}
	return senses
}
