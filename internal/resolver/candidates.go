package resolver

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
)

// Candidate is something that an anaphor may refer to.
type Candidate struct {
	// Entity and Antecedent are empty for a new entity.
	Entity annotation.EntityID
	// Antecedent is the entity's mention that suits the anaphor best.
	Antecedent  annotation.MentionID
	Probability float64
	// Close marks a second candidate that is likely enough to offer as an ambiguity.
	Close bool
}

// A close second has at least this probability, and this share of the first's.
const closeProbability, closeShare = 0.25, 0.6

// Ranker implements Resolver.
func (m *Model) Ranker(ctx context.Context, doc *annotation.Document) (Ranker, error) {
	return m.Prepare(ctx, doc)
}

// Candidates implements Ranker. It takes no longer in a long document than in a short one.
func (p *Prepared) Candidates(mentions []*annotation.Mention, anaphor, limit int) []Candidate {
	if anaphor < 0 || anaphor >= len(mentions) || limit < 1 {
		return nil
	}
	candidates := p.discourse(mentions).candidates(anaphor)
	return candidates[:min(len(candidates), limit)]
}

func (d *discourse) candidates(anaphor int) []Candidate {
	c := d.choiceFor(anaphor)
	v := d.model.Linker.judge(d, c)
	candidates := []Candidate{{Probability: v.fresh}}
	for _, share := range d.byEntity(c, v) {
		candidates = append(candidates, Candidate{Entity: share.entity, Antecedent: d.mentions[c.places[share.antecedent]].ID, Probability: share.probability})
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	if len(candidates) > 1 {
		candidates[1].Close = candidates[1].Probability >= max(closeProbability, closeShare*candidates[0].Probability)
	}
	return candidates
}
