package score

// Counts are the measures before division, the form in which documents add up.
// The zero value counts nothing.
type Counts struct {
	chains chainCounts
	// all says that the rest has been counted too.
	all                          bool
	splits, deixis               chainCounts
	clusters                     clusterCounts
	overlap, zeros, nonReferring tally
	bridging                     bridgingCounts
	ace                          aceCounts
}

// Add puts other's counts into c.
func (c *Counts) Add(other Counts) {
	c.chains.add(&other.chains)
	if !other.all {
		return
	}
	c.all = true
	c.splits.add(&other.splits)
	c.deixis.add(&other.deixis)
	c.clusters.add(&other.clusters)
	c.overlap.add(other.overlap)
	c.zeros.add(other.zeros)
	c.nonReferring.add(other.nonReferring)
	c.bridging.add(other.bridging)
	c.ace.add(other.ace)
}

// Result divides the counts.
func (c Counts) Result() *Result {
	r := c.chains.result(c.all)
	if !c.all {
		return r
	}
	c.clusters.fill(r)
	r.MentionOverlap = new(c.overlap.metric())
	r.Zeros, r.NonReferring = c.zeros.ifAny(), c.nonReferring.ifAny()
	r.BridgingRecognition = c.bridging.recognition.ifAny()
	r.BridgingMention, r.BridgingEntity = c.bridging.mention.ifAny(), c.bridging.entity.ifAny()
	r.ACELevel, r.ACEMention = c.ace[byLevel].value(), c.ace[byMention].value()
	if c.splits[mentionsMetric].ifAny() != nil {
		r.SplitAntecedents = c.splits.result(true)
	}
	if c.deixis[mentionsMetric].ifAny() != nil {
		r.Deixis = c.deixis.result(true)
	}
	return r
}

// tally is a metric before division.
type tally struct{ recall, precision fraction }

// sharedOf is the tally of a metric with one numerator.
func sharedOf(shared, key, response float64) tally {
	return tally{fraction{shared, key}, fraction{shared, response}}
}

func (t *tally) add(other tally) {
	t.recall.add(other.recall)
	t.precision.add(other.precision)
}

func (t tally) metric() Metric { return newMetric(t.precision.value(), t.recall.value()) }

// ifAny is nil when neither side has anything to count.
func (t tally) ifAny() *Metric {
	if t.recall.whole == 0 && t.precision.whole == 0 {
		return nil
	}
	return new(t.metric())
}

func newMetric(precision, recall float64) Metric {
	return Metric{Precision: precision, Recall: recall, F1: fraction{2 * precision * recall, precision + recall}.value()}
}

type fraction struct{ part, whole float64 }

func (f *fraction) add(other fraction) {
	f.part += other.part
	f.whole += other.whole
}

// value is 0 when there is nothing to count, as in the reference scorers.
func (f fraction) value() float64 {
	if f.whole == 0 {
		return 0
	}
	return f.part / f.whole
}
