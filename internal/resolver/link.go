package resolver

import (
	"context"

	"referent/annotation"
)

// linksToBestEntity reports whether link would do what linkAround does, which
// also notes close seconds.
func (r *Recipe) linksToBestEntity() bool { return r.Decoder == "best-entity" }

// link decides each mention in turn. An entity has the id of its first mention.
func (d *discourse) link(ctx context.Context) error {
	decode := decoders[d.model.Recipe.Decoder]
	for anaphor, m := range d.mentions {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.First().Kind == annotation.NonReferring {
			continue
		}
		c := d.choiceFor(anaphor)
		v := d.model.Linker.judge(d, c)
		chosen := decode(d, c, v)
		if chosen < 0 {
			m.Entity, m.Confidence = annotation.EntityID(m.ID), v.fresh
			continue
		}
		antecedent := d.mentions[c.places[chosen]]
		m.Entity = antecedent.Entity
		m.Readings = []annotation.Reading{{Kind: annotation.Same, Antecedents: []annotation.MentionID{antecedent.ID}}}
		for i, place := range c.places {
			if d.mentions[place].Entity == m.Entity {
				m.Confidence = min(m.Confidence+v.shares[i], 1)
			}
		}
	}
	return nil
}
