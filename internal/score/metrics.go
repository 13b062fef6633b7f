package score

// The metrics that can weigh split antecedents, as positions in chainMetrics.
const (
	mentionsMetric = iota
	mucMetric
	bCubedMetric
	ceafEntitiesMetric
	leaMetric
	ceafMentionsMetric
	linksMetric
	nonLinksMetric

	// cheapMetrics are those that are always counted.
	cheapMetrics = leaMetric + 1
)

var chainMetrics = [...]func(*table) tally{
	mentionsMetric: mentionDetection, mucMetric: muc, bCubedMetric: bCubed, ceafEntitiesMetric: ceafEntities,
	leaMetric: lea, ceafMentionsMetric: ceafMentions, linksMetric: links, nonLinksMetric: nonLinks,
}

type chainCounts [len(chainMetrics)]tally

func (c *chainCounts) add(other *chainCounts) {
	for i := range c {
		c[i].add(other[i])
	}
}

func (c *chainCounts) result(all bool) *Result {
	r := &Result{
		Mentions: c[mentionsMetric].metric(), MUC: c[mucMetric].metric(), BCubed: c[bCubedMetric].metric(),
		CEAFe: c[ceafEntitiesMetric].metric(), LEA: c[leaMetric].metric(),
	}
	r.CoNLL = (r.MUC.F1 + r.BCubed.F1 + r.CEAFe.F1) / 3
	if all {
		r.CEAFm, r.Pairwise, r.NonLinks = new(c[ceafMentionsMetric].metric()), new(c[linksMetric].metric()), new(c[nonLinksMetric].metric())
		r.BLANC = c.blanc(func(half tally) bool { return half.recall.whole > 0 })
		r.BLANCCorefUD = c.blanc(func(half tally) bool { return half.recall.whole+half.precision.whole > 0 })
	}
	return r
}

// blanc averages each figure over the halves that count (Luo et al., 2014).
func (c *chainCounts) blanc(counts func(half tally) bool) *Metric {
	var precision, recall, f1 fraction
	for _, half := range [...]tally{c[linksMetric], c[nonLinksMetric]} {
		if m := half.metric(); counts(half) {
			precision.add(fraction{m.Precision, 1})
			recall.add(fraction{m.Recall, 1})
			f1.add(fraction{m.F1, 1})
		}
	}
	return &Metric{Precision: precision.value(), Recall: recall.value(), F1: f1.value()}
}

func mentionDetection(t *table) tally { return sharedOf(t.aligned(), total(t.rows), total(t.columns)) }

// muc counts links: n mentions of one entity take n-1 (Vilain et al., 1995).
func muc(t *table) tally {
	var recalled, precise float64
	for _, c := range t.cells {
		if c.shared > 0 {
			recalled += c.shared - 1 + c.set.Recall
			precise += c.shared - 1 + c.set.Precision
		}
	}
	return tally{
		fraction{recalled, total(t.rows) - float64(len(t.rows))},
		fraction{precise, total(t.columns) - float64(len(t.columns))},
	}
}

// bCubed credits each mention with the share of its entity that the other side
// puts with it (Bagga and Baldwin, 1998).
func bCubed(t *table) tally {
	var recalled, precise float64
	for _, c := range t.cells {
		recalled += square(c.shared+c.set.Recall) / t.rows[c.row]
		precise += square(c.shared+c.set.Precision) / t.columns[c.column]
	}
	return tally{fraction{recalled, total(t.rows)}, fraction{precise, total(t.columns)}}
}

// ceafEntities pairs entities one to one for the greatest total of Dice
// coefficients (Luo, 2005).
func ceafEntities(t *table) tally {
	similarity := t.bestPairing(func(shared, key, response float64) float64 { return 2 * shared / (key + response) })
	return sharedOf(similarity, float64(len(t.rows)), float64(len(t.columns)))
}

// ceafMentions pairs entities one to one for the most shared mentions.
func ceafMentions(t *table) tally {
	similarity := t.bestPairing(func(shared, _, _ float64) float64 { return shared })
	return sharedOf(similarity, total(t.rows), total(t.columns))
}

// lea credits each entity, by its size, with the share of its links that the
// other side has. A singleton has one link, to itself (Moosavi and Strube, 2016).
func lea(t *table) tally {
	var recalled, precise float64
	for _, c := range t.cells {
		switch k, r := t.rows[c.row], t.columns[c.column]; {
		case k > 1 && r > 1:
			recalled += k * (pairsOf(c.shared) + c.shared*c.set.Recall) / pairsOf(k)
			precise += r * (pairsOf(c.shared) + c.shared*c.set.Precision) / pairsOf(r)
		case k == 1 && r == 1:
			recalled, precise = recalled+1, precise+1
		}
	}
	return tally{fraction{recalled, total(t.rows)}, fraction{precise, total(t.columns)}}
}

// links counts the pairs of mentions that are in one entity.
func links(t *table) tally {
	var shared float64
	for _, c := range t.cells {
		shared += pairsOf(c.shared) + c.shared*c.set.F1
	}
	return sharedOf(shared, sum(t.rows, pairsOf), sum(t.columns, pairsOf))
}

// nonLinks counts the pairs of mentions that are in different entities.
func nonLinks(t *table) tally {
	rows, columns := t.margins()
	apart := square(total(rows)) - sum(rows, square) - sum(columns, square)
	for _, c := range t.cells {
		apart += square(c.weight())
	}
	across := func(sizes []float64) float64 { return pairsOf(total(sizes)) - sum(sizes, pairsOf) }
	return sharedOf(max(apart/2, 0), across(t.rows), across(t.columns))
}

func pairsOf(n float64) float64 { return n * (n - 1) / 2 }

func square(n float64) float64 { return n * n }
