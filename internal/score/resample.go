package score

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// The numbers of samples that Sampling allows.
const (
	MinSamples = 100
	MaxSamples = 100_000
)

// Sampling resamples documents. The same seed gives the same figures.
type Sampling struct {
	Samples int
	Seed    uint64
}

// Interval holds the middle 95% of a figure's bootstrap samples.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Difference is one response's figure less another's.
type Difference struct {
	Difference float64 `json:"difference"`
	Interval
	// P is the chance of a difference this large, either way, if the two
	// responses were interchangeable on each document.
	P float64 `json:"p"`
}

// Intervals gives one for each of the corpus's figures, by its key.
func (s Sampling) Intervals(c *Corpus) (map[string]Interval, error) {
	if err := s.check(c); err != nil {
		return nil, err
	}
	return s.bootstrap(len(c.Documents), func(drawn []int) figures { return figuresOf(c.sum(drawn)) }), nil
}

// Differences compares two responses to one key on each figure that both have.
// The interval is a paired bootstrap, and P is by approximate randomisation.
func (s Sampling) Differences(first, second *Corpus) (map[string]Difference, error) {
	if err := s.check(first); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(first.Documents, second.Documents, func(a, b DocumentCounts) bool { return a.Name == b.Name }) {
		return nil, errors.New("a paired test needs two responses that were scored on the same documents")
	}
	observed := figuresOf(first.Total).less(figuresOf(second.Total))
	intervals := s.bootstrap(len(first.Documents), func(drawn []int) figures {
		return figuresOf(first.sum(drawn)).less(figuresOf(second.sum(drawn)))
	})
	// The observed arrangement is one of the possible ones, which keeps P above 0.
	asLarge := map[string]fraction{}
	count := func(differences figures) {
		const rounding = 1e-12
		for key, difference := range differences {
			f := asLarge[key]
			if f.whole++; math.Abs(difference) >= math.Abs(observed[key])-rounding {
				f.part++
			}
			asLarge[key] = f
		}
	}
	count(observed)
	random := rand.New(rand.NewPCG(s.Seed, 1))
	for range s.Samples {
		var sides [2]Counts
		for i := range first.Documents {
			side := random.IntN(2)
			sides[side].Add(first.Documents[i].Counts)
			sides[1-side].Add(second.Documents[i].Counts)
		}
		count(figuresOf(sides[0]).less(figuresOf(sides[1])))
	}
	differences := map[string]Difference{}
	for key, difference := range observed {
		differences[key] = Difference{difference, intervals[key], asLarge[key].value()}
	}
	return differences, nil
}

func (s Sampling) check(c *Corpus) error {
	switch {
	case s.Samples < MinSamples || s.Samples > MaxSamples:
		return fmt.Errorf("the number of samples is %d, and must be from %d to %d", s.Samples, MinSamples, MaxSamples)
	case len(c.Documents) == 0:
		return errors.New("intervals and paired tests resample documents, so they cannot be had across documents, where the corpus is one whole")
	case len(c.Documents) == 1:
		return errors.New("intervals and paired tests resample documents, and the key has only one")
	}
	return nil
}

// bootstrap draws documents with replacement. A sample with nothing for some
// measure to count, such as no bridging, is left out for that measure.
func (s Sampling) bootstrap(documents int, statistic func(drawn []int) figures) map[string]Interval {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	drawn, samples := make([]int, documents), map[string][]float64{}
	for range s.Samples {
		for i := range drawn {
			drawn[i] = random.IntN(documents)
		}
		for key, value := range statistic(drawn) {
			samples[key] = append(samples[key], value)
		}
	}
	intervals := map[string]Interval{}
	for key, values := range samples {
		slices.Sort(values)
		tail := len(values) / 40
		intervals[key] = Interval{values[tail], values[len(values)-1-tail]}
	}
	return intervals
}

func (c *Corpus) sum(documents []int) (counts Counts) {
	for _, i := range documents {
		counts.Add(c.Documents[i].Counts)
	}
	return counts
}

// figures are values by Figure.Key.
type figures map[string]float64

func figuresOf(c Counts) figures {
	all := c.Result().Figures()
	values := make(figures, len(all))
	for _, figure := range all {
		values[figure.Key] = figure.Value
	}
	return values
}

// less subtracts other from f, and drops what other lacks.
func (f figures) less(other figures) figures {
	for key := range f {
		if value, found := other[key]; found {
			f[key] -= value
		} else {
			delete(f, key)
		}
	}
	return f
}
