package resolver

import (
	"context"

	"referent/annotation"
)

// linksToBestEntity reports whether link would do what linkAround does, which
// also notes close seconds.
func (r *Recipe) linksToBestEntity() bool { return r.Decoder == "best-entity" }

// link decides every mention by the recipe's decoder. An entity has the id of
// its first mention.
func (d *discourse) link(ctx context.Context) error {
	if !d.model.Recipe.clusters() {
		decode := decoders[d.model.Recipe.Decoder]
		return d.linkInTurn(ctx, func(_ int, c *choice, v verdict) int { return decode(d, c, v) })
	}
	problem, err := d.similarities(ctx)
	if err != nil {
		return err
	}
	return d.cluster(ctx, problem)
}

func (d *discourse) linkInTurn(ctx context.Context, choose func(anaphor int, c *choice, v verdict) int) error {
	for anaphor, m := range d.mentions {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.First().Kind == annotation.NonReferring {
			continue
		}
		c := d.choiceFor(anaphor)
		v := d.model.Linker.judge(d, c)
		chosen := choose(anaphor, c, v)
		if chosen < 0 {
			m.Entity, m.Confidence = annotation.EntityID(m.ID), v.fresh
			continue
		}
		antecedent, confidence := d.mentions[c.places[chosen]], 0.0
		for i, place := range c.places {
			if d.mentions[place].Entity == antecedent.Entity {
				confidence += v.shares[i]
			}
		}
		join(m, antecedent, min(confidence, 1))
	}
	return nil
}

func join(anaphor, antecedent *annotation.Mention, confidence float64) {
	anaphor.Entity, anaphor.Confidence = antecedent.Entity, confidence
	anaphor.Readings = []annotation.Reading{{Kind: annotation.Same, Antecedents: []annotation.MentionID{antecedent.ID}}}
}
