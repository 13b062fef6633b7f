package resolver

import "slices"

// decoders are those that a recipe can name. Each returns the antecedent to
// link to, as an index into the choice, or -1 for a new entity.
var decoders = map[string]func(*discourse, *choice, verdict) int{
	"closest-first": closestFirst,
	"best-entity":   bestEntity,
}

func closestFirst(_ *discourse, _ *choice, v verdict) int {
	return slices.IndexFunc(v.links, func(p float64) bool { return p > 0.5 })
}
