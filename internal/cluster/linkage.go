package cluster

import "math"

// Linkage makes the similarity of two clusters from those of their items.
type Linkage int

const (
	// Maximum takes the most similar pair.
	Maximum Linkage = iota
	// Minimum takes the least similar pair.
	Minimum
	// Average takes the mean of the pairs.
	Average
	// CanonicalMaximum takes the most similar pair that has the canonical item
	// of either cluster: Chen and Hacioglu's longest canonical maximum linkage.
	CanonicalMaximum
	// Gathering takes the mean, raised with the size of the larger cluster: one
	// that has many sides is like any one item on only a few. It needs every pair.
	Gathering
	// agreement counts the pairs above the threshold, less the others.
	agreement
)

// link sums up the pairs between two clusters, for every linkage at once.
type link struct {
	most, least, sum float64
	// larger is the size of the larger cluster when the link last gained pairs.
	count, votes, larger int32
	// reaches has the best pair of each cluster's canonical item. One whose item
	// has lost that rank is out of date for good, since ranks only rise.
	reaches   [2]reach
	forbidden bool
	// judged is a Judge's answer, from when the two clusters had judgedPairs pairs.
	judged      float64
	judgedPairs int
}

type reach struct {
	item  int
	value float64
}

var never = math.Inf(-1)

func linkOf(s Similarity, threshold float64) *link {
	return &link{
		most: s.Value, least: s.Value, sum: s.Value, count: 1, votes: vote(s, threshold),
		reaches: [2]reach{{s.A, s.Value}, {s.B, s.Value}},
	}
}

func vote(s Similarity, threshold float64) int32 {
	if s.Value > threshold {
		return 1
	}
	return -1
}

// absorb adds the pairs of other to l. Both must join the same two clusters.
func (g *graph) absorb(l, other *link) {
	l.forbidden = l.forbidden || other.forbidden
	l.most, l.least, l.sum = max(l.most, other.most), min(l.least, other.least), l.sum+other.sum
	l.count, l.votes = l.count+other.count, l.votes+other.votes
	for _, r := range other.reaches {
		switch first, second := &l.reaches[0], &l.reaches[1]; {
		case !g.isCanonical(r.item):
		case first.item == r.item:
			first.value = max(first.value, r.value)
		case second.item == r.item:
			second.value = max(second.value, r.value)
		case !g.isCanonical(first.item):
			*first = r
		default:
			*second = r
		}
	}
}

func (g *graph) value(l *link, linkage Linkage) float64 {
	switch {
	case l.forbidden:
		return never
	case linkage == Maximum:
		return l.most
	case linkage == Minimum:
		return l.least
	case linkage == Average:
		return l.sum / float64(l.count)
	case linkage == Gathering:
		// The gain was measured on clusters of up to about this size.
		const gain, largest = 0.3, 100
		return l.sum / float64(l.count) * math.Pow(float64(min(l.larger, largest)), gain)
	case linkage == agreement:
		return float64(l.votes)
	}
	most := never
	for _, r := range l.reaches {
		if g.isCanonical(r.item) {
			most = max(most, r.value)
		}
	}
	return most
}
