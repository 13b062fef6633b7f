// Package patterns learns from "agencies such as the FCC" and "the FCC and
// other agencies" that the FCC is an agency, as in section 1.4.3 of the ELERFED
// report. The patterns are English.
package patterns

import (
	"math"

	"referent/internal/words"
)

// Threshold is the least mutual information, in bits, for a pair to count.
const Threshold = 2.0

// leastTotal keeps a small table from making each of its pairs look like
// chance: alone in its table, a pair would have no information at all.
const leastTotal = 1000

// Table says how often the patterns matched.
type Table interface {
	// count takes an empty Member or Group for any.
	count(Pair) int
}

// Counts are tables that are asked one by one, so that a large one does not
// drown a project's own. With none, the source is absent.
type Counts []Table

// Evidence is what the patterns say about a name and a noun.
type Evidence struct {
	// Count is how often they joined the two.
	Count int
	// Information is the pointwise mutual information of the two among all matches, in bits.
	Information float64
	// Holds says that the information reaches the Threshold.
	Holds bool

	name, noun string
}

// Instance asks whether name is an instance of noun, and gives the strongest evidence.
func (c Counts) Instance(name, noun string) Evidence {
	best := Evidence{name: name, noun: noun}
	pair := Pair{Key(name), Key(noun)}
	if pair.Member == "" || pair.Group == "" {
		return best
	}
	for _, table := range c {
		count := table.count(pair)
		if count == 0 {
			continue
		}
		total := max(table.count(Pair{}), leastTotal)
		member, group := table.count(Pair{Member: pair.Member}), table.count(Pair{Group: pair.Group})
		information := math.Log2(float64(count) * float64(total) / (float64(max(member, count)) * float64(max(group, count))))
		if best.Count == 0 || information > best.Information {
			best.Count, best.Information, best.Holds = count, information, information >= Threshold
		}
	}
	return best
}

// Reason gives "FCC is named as an agency 3 times", or "" unless the evidence holds.
func (e Evidence) Reason() string {
	if !e.Holds {
		return ""
	}
	often := words.Count(e.Count, "time")
	if e.Count == 1 {
		often = "once"
	}
	return e.name + " is named as " + words.A(e.noun) + " " + often
}

// Memory is a table of the size that one project's documents give.
type Memory map[Pair]int

// Add counts a pair.
func (m Memory) Add(pair Pair, count int) {
	for _, key := range [...]Pair{pair, {Member: pair.Member}, {Group: pair.Group}, {}} {
		m[key] += count
	}
}

func (m Memory) count(pair Pair) int { return m[pair] }
