package score

// IntervalOf gives the interval of any statistic of a number of documents, for
// measures that this package does not count.
func (s Sampling) IntervalOf(documents int, statistic func(drawn []int) float64) Interval {
	return s.bootstrap(documents, func(drawn []int) figures { return figures{"": statistic(drawn)} })[""]
}
