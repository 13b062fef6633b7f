package resolver

import "referent/annotation"

func bestEntity(d *discourse, c *choice, v verdict) int {
	best := entityShare{antecedent: -1, probability: v.fresh}
	for _, share := range d.byEntity(c, v) {
		if share.probability > best.probability {
			best = share
		}
	}
	return best.antecedent
}

// entityShare is the sum of the shares of one entity's mentions.
type entityShare struct {
	entity annotation.EntityID
	// antecedent is the index into the choice of the mention with the most.
	antecedent  int
	probability float64
}

// byEntity returns the nearest entity first.
func (d *discourse) byEntity(c *choice, v verdict) []entityShare {
	shares := make([]entityShare, 0, len(d.entities))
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
	return shares
}
