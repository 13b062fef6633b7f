package resolver

import (
	"math"
	"slices"
)

// The decoders that other code asks about.
const (
	split   = "split"
	ranking = "ranking"
	stacked = "stacked"
)

// likelierThanNot is the probability that a link must exceed.
const likelierThanNot = 0.5

// decoders decide one mention at a time. Each returns the antecedent to link
// to, as an index into the choice, or -1 for a new entity. What sets split and
// stacked apart is in pairLinker.
var decoders = map[string]func(*discourse, *choice, verdict) int{
	"closest-first": closestFirst,
	"best-first":    bestFirst,
	"best-entity":   bestEntity,
	split:           closestFirst,
	ranking:         bestRanked,
	stacked:         bestFirst,
}

func closestFirst(_ *discourse, _ *choice, v verdict) int {
	return slices.IndexFunc(v.links, func(p float64) bool { return p > likelierThanNot })
}

func bestFirst(_ *discourse, _ *choice, v verdict) int {
	return greatestAbove(v.links, likelierThanNot)
}

// bestRanked adds the recipe's bias to the log odds of a link against a new entity.
func bestRanked(d *discourse, _ *choice, v verdict) int {
	return greatestAbove(v.shares, v.fresh*math.Exp(-d.model.Recipe.Bias))
}

// greatestAbove takes the first of equals, which is the nearest.
func greatestAbove(values []float64, least float64) int {
	best := -1
	for i, value := range values {
		if value > least {
			best, least = i, value
		}
	}
	return best
}
