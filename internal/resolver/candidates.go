package resolver

import (
	"context"
	"slices"
	"sort"

	"referent/annotation"
	"referent/internal/knowledge"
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
	// Reasons are what the sources of knowledge say of the link. Only a Ranker gives them.
	Reasons []knowledge.Reason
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
	d := p.discourse(mentions)
	candidates := d.candidates(anaphor, max(limit, 2))
	candidates = candidates[:min(len(candidates), limit)]
	for i, c := range candidates {
		if c.Entity != "" {
			candidates[i].Reasons = reasons(d.choice.anaphor, d.entities[c.Entity])
		}
	}
	return candidates
}

// candidates returns the likeliest few; of equals, a new entity and then the nearest.
func (d *discourse) candidates(anaphor, limit int) []Candidate {
	c := d.choiceFor(anaphor)
	v := d.model.Linker.judge(d, c)
	candidates := []Candidate{{Probability: v.fresh}}
	for _, share := range d.byEntity(c, v) {
		if at := sort.Search(len(candidates), func(i int) bool { return candidates[i].Probability < share.probability }); at < limit {
			candidate := Candidate{Entity: share.entity, Antecedent: d.mentions[c.places[share.antecedent]].ID, Probability: share.probability}
			candidates = slices.Insert(candidates[:min(len(candidates), limit-1)], at, candidate)
		}
	}
	if len(candidates) > 1 {
		candidates[1].Close = candidates[1].Probability >= max(closeProbability, closeShare*candidates[0].Probability)
	}
	return candidates
}
