package firstorder

import (
	"math"

	"referent/internal/learn"
)

// pairFeatures names the features of a pair, in the order of their numbers: a
// bias, each fact, and each fact with each leading one.
func (v *Vocabulary) pairFeatures() []string {
	names := append([]string{"bias"}, v.names...)
	for _, lead := range v.leading {
		for _, name := range v.names {
			names = append(names, v.names[lead]+" & "+name)
		}
	}
	return names
}

func (v *Vocabulary) measurePair(into []learn.Measure, facts Facts) []learn.Measure {
	into = append(into[:0], learn.Measure{Value: loose})
	for fact := range facts.all() {
		into = append(into, learn.Measure{Feature: 1 + int32(fact), Value: 1})
	}
	single := into[1:]
	for i, lead := range v.leading {
		if facts.Has(lead) {
			for j, m := range single {
				if m.Feature == 1+int32(lead) {
					into[1+j].Value = loose
				}
				into = append(into, learn.Measure{Feature: m.Feature + int32((i+1)*len(v.names)), Value: conjoined})
			}
		}
	}
	return into
}

// Values below 1 make the prior on a feature's weight tighter.
// The value of a feature sets how far the prior lets it move the answer. The
// bias and the leading facts may move it most, and the many rare features least.
const loose, conjoined, quantified, perLogOdds = 2, 0.7, 0.1, 0.25

var (
	sizes       = []string{"one pair", "up to 3 pairs", "up to 8 pairs", "more than 8 pairs"}
	summaries   = []string{"bias", "highest odds", "mean odds", "lowest odds", "odds of the mean", "strongest candidate"}
	quantifiers = []string{"some", "30%", "all", "more than 8 pairs & some"}
)

// setFeatures names the features of the pairs within a set or between two. "No
// pair has it" needs no feature, being the bias less "some pair has it".
func (v *Vocabulary) setFeatures() []string {
	names := append([]string{}, summaries...)
	for _, size := range sizes {
		for _, summary := range summaries {
			names = append(names, size+" & "+summary)
		}
	}
	for _, name := range v.names {
		for _, quantifier := range quantifiers {
			names = append(names, quantifier+": "+name)
		}
	}
	return names
}

// tally sums up some pairs.
type tally struct {
	pairs                           int
	some                            Facts
	holds                           [maxFacts]int32
	highest, lowest, sum, expecting float64
}

func (t *tally) add(c *comparison) {
	if t.pairs == 0 {
		t.highest, t.lowest = c.logOdds, c.logOdds
	}
	t.pairs++
	t.highest, t.lowest = max(t.highest, c.logOdds), min(t.lowest, c.logOdds)
	t.sum, t.expecting = t.sum+c.logOdds, t.expecting+c.probability
	for i, word := range c.facts {
		t.some[i] |= word
	}
	for fact := range c.facts.all() {
		t.holds[fact]++
	}
}

// oddsOfMean is the log-odds that a pair drawn at random is one thing.
func (t *tally) oddsOfMean() float64 {
	return math.Log(t.expecting / (float64(t.pairs) - t.expecting))
}

func (t *tally) measure(into []learn.Measure, strongest float64) []learn.Measure {
	into = into[:0]
	size := 0
	for _, most := range [...]int{1, 3, 8} {
		if t.pairs > most {
			size++
		}
	}
	for i, value := range [...]float64{1 / perLogOdds, t.highest, t.sum / float64(t.pairs), t.lowest, t.oddsOfMean(), max(strongest, t.highest)} {
		value *= perLogOdds
		into = append(into, learn.Measure{Feature: int32(i), Value: float32(value)},
			learn.Measure{Feature: int32((size+1)*len(summaries) + i), Value: float32(value) * conjoined})
	}
	for fact := range t.some.all() {
		first, count := (len(sizes)+1)*len(summaries)+int(fact)*len(quantifiers), int(t.holds[fact])
		for i, holds := range [...]bool{true, 10*count >= 3*t.pairs, count == t.pairs, size == len(sizes)-1} {
			if holds {
				into = append(into, learn.Measure{Feature: int32(first + i), Value: quantified})
			}
		}
	}
	return into
}
