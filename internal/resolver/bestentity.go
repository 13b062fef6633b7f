package resolver

import (
	"cmp"
	"slices"

	"referent/annotation"
)

func bestEntity(d *discourse, c *choice, v verdict) int {
	if ranked := d.byEntity(c, v); len(ranked) > 0 && ranked[0].probability > v.fresh {
		return ranked[0].antecedent
	}
	return -1
}

// entityShare is the sum of the shares of one entity's mentions.
type entityShare struct {
	entity annotation.EntityID
	// antecedent is the index into the choice of the mention with the most.
	antecedent  int
	probability float64
}

// byEntity returns the likeliest entity first.
func (d *discourse) byEntity(c *choice, v verdict) []entityShare {
	var shares []entityShare
	for i, pair := range c.pairs {
		if pair.Entity.Recency == len(shares) {
			shares = append(shares, entityShare{entity: d.mentions[c.places[i]].Entity, antecedent: i})
		}
		share := &shares[pair.Entity.Recency]
		share.probability = min(share.probability+v.shares[i], 1)
		if v.shares[i] > v.shares[share.antecedent] {
			share.antecedent = i
		}
	}
	slices.SortStableFunc(shares, func(a, b entityShare) int { return cmp.Compare(b.probability, a.probability) })
	return shares
}
