package score

import "math"

// clusterCounts are the further measures of the ELERFED report, section 6.3.
type clusterCounts struct {
	mucSingletons, linksSingletons, purity tally
	// confusion is conditional entropy over its greatest possible value.
	confusion tally
	// information is mutual information over the mean entropy of the two sides.
	// It and confusion are in bits summed over the aligned mentions.
	information fraction
	aligned     float64
	uniformACE  fraction
}

func countClusters(t *table) clusterCounts {
	c := clusterCounts{
		mucSingletons: mucWithSingletons(t), linksSingletons: withSelfLinks(t, links(t)),
		purity: purity(t), aligned: t.aligned(), uniformACE: uniformACE(t),
	}
	c.confusion, c.information = entropies(t)
	return c
}

func (c *clusterCounts) add(other *clusterCounts) {
	c.mucSingletons.add(other.mucSingletons)
	c.linksSingletons.add(other.linksSingletons)
	c.purity.add(other.purity)
	c.confusion.add(other.confusion)
	c.information.add(other.information)
	c.aligned += other.aligned
	c.uniformACE.add(other.uniformACE)
}

func (c *clusterCounts) fill(r *Result) {
	r.MUCSingletons, r.PairwiseSingletons = new(c.mucSingletons.metric()), new(c.linksSingletons.metric())
	r.Purity, r.ACEUniform = new(c.purity.metric()), new(c.uniformACE.value())
	r.MutualInformation = new(fraction{c.information.part, c.aligned}.value())
	r.Entropy, r.NMI = &Metric{}, new(0.0)
	if c.aligned == 0 {
		return
	}
	// The bounds only undo rounding.
	*r.Entropy = newMetric(max(1-c.confusion.precision.value(), 0), max(1-c.confusion.recall.value(), 0))
	*r.NMI = 1
	if c.information.whole > 0 {
		*r.NMI = min(c.information.value(), 1)
	}
}

func mucWithSingletons(t *table) tally { return withSelfLinks(t, muc(t)) }

// withSelfLinks gives each singleton one link, to itself.
func withSelfLinks(t *table, links tally) tally {
	alone := func(size float64) float64 {
		if size == 1 {
			return 1
		}
		return 0
	}
	var shared float64
	for _, c := range t.cells {
		shared += alone(t.rows[c.row]) * alone(t.columns[c.column])
	}
	links.add(sharedOf(shared, sum(t.rows, alone), sum(t.columns, alone)))
	return links
}

// purity credits each entity with the most mentions that it shares with any one
// of the other side (Solomonoff et al., 1998).
func purity(t *table) tally {
	rows, columns := make([]float64, len(t.rows)), make([]float64, len(t.columns))
	for _, c := range t.cells {
		rows[c.row], columns[c.column] = max(rows[c.row], c.shared), max(columns[c.column], c.shared)
	}
	return tally{fraction{total(rows), total(t.rows)}, fraction{total(columns), total(t.columns)}}
}

// entropies looks at aligned mentions only, since the others have no joint
// distribution.
func entropies(t *table) (confusion tally, information fraction) {
	n := t.aligned()
	if n == 0 {
		return confusion, information
	}
	rows, columns := t.margins()
	for _, c := range t.cells {
		confusion.recall.part += c.shared * math.Log2(rows[c.row]/c.shared)
		confusion.precision.part += c.shared * math.Log2(columns[c.column]/c.shared)
		information.part += c.shared * math.Log2(c.shared*n/(rows[c.row]*columns[c.column]))
	}
	occupied := func(size float64) float64 { return min(size, 1) }
	confusion.recall.whole = n * math.Log2(sum(columns, occupied))
	confusion.precision.whole = n * math.Log2(sum(rows, occupied))
	surprise := func(size float64) float64 { return size * math.Log2(n/max(size, 1)) }
	return confusion, fraction{max(information.part, 0), (sum(rows, surprise) + sum(columns, surprise)) / 2}
}

// uniformACE is the ACE value with all entities and mentions worth the same.
// Every response entity starts as a false alarm, and a pairing earns that back.
func uniformACE(t *table) fraction {
	gain := t.bestPairing(func(shared, key, response float64) float64 { return shared/key + falseAlarmWeight*shared/response })
	return fraction{gain - falseAlarmWeight*float64(len(t.columns)), float64(len(t.rows))}
}
