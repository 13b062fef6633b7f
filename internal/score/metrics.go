package score

// tally is a metric before division, the form in which documents add up.
type tally struct{ recall, precision fraction }

type fraction struct{ part, whole float64 }

func mentionDetection(t *table) tally {
	aligned := t.aligned()
	return tally{fraction{aligned, total(t.rows)}, fraction{aligned, total(t.columns)}}
}

// muc counts links: n mentions of one entity take n-1 (Vilain et al., 1995).
func muc(t *table) tally {
	links := t.aligned() - float64(len(t.cells))
	return tally{
		fraction{links, total(t.rows) - float64(len(t.rows))},
		fraction{links, total(t.columns) - float64(len(t.columns))},
	}
}

// bCubed credits each mention with the share of its entity that the other side
// puts with it (Bagga and Baldwin, 1998).
func bCubed(t *table) tally {
	var recalled, precise float64
	for _, c := range t.cells {
		square := float64(c.shared) * float64(c.shared)
		recalled += square / float64(t.rows[c.row])
		precise += square / float64(t.columns[c.column])
	}
	return tally{fraction{recalled, total(t.rows)}, fraction{precise, total(t.columns)}}
}

// ceafEntities pairs entities one to one for the greatest total of Dice
// coefficients (Luo, 2005).
func ceafEntities(t *table) tally {
	edges := make([]edge, len(t.cells))
	for i, c := range t.cells {
		edges[i] = edge{c.row, c.column, 2 * float64(c.shared) / float64(t.rows[c.row]+t.columns[c.column])}
	}
	var similarity float64
	for _, e := range assign(edges) {
		similarity += e.weight
	}
	return tally{fraction{similarity, float64(len(t.rows))}, fraction{similarity, float64(len(t.columns))}}
}

// lea credits each entity, by its size, with the share of its links that the
// other side has. A singleton has one link, to itself (Moosavi and Strube, 2016).
func lea(t *table) tally {
	var recalled, precise float64
	for _, c := range t.cells {
		k, r := float64(t.rows[c.row]), float64(t.columns[c.column])
		if links := pairs(float64(c.shared)); links > 0 {
			recalled, precise = recalled+k*links/pairs(k), precise+r*links/pairs(r)
		} else if k == 1 && r == 1 {
			recalled, precise = recalled+1, precise+1
		}
	}
	return tally{fraction{recalled, total(t.rows)}, fraction{precise, total(t.columns)}}
}

func pairs(n float64) float64 { return n * (n - 1) / 2 }

func (t *tally) add(other tally) {
	t.recall.add(other.recall)
	t.precision.add(other.precision)
}

func (t *tally) metric() Metric {
	p, r := t.precision.value(), t.recall.value()
	f1 := fraction{2 * p * r, p + r}
	return Metric{Precision: p, Recall: r, F1: f1.value()}
}

func (f *fraction) add(other fraction) {
	f.part += other.part
	f.whole += other.whole
}

// value is 0 when there is nothing to count, as in the reference scorers.
func (f *fraction) value() float64 {
	if f.whole == 0 {
		return 0
	}
	return f.part / f.whole
}
