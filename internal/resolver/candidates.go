package resolver

import (
	"cmp"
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
}

// Candidates ranks what mentions[anaphor] may refer to: the present entities of
// the mentions before it, and a new entity. The mentions are in text order, and
// may have any spans. It returns the likeliest, at most limit of them, and takes
// no longer in a long document than in a short one.
func (p *Prepared) Candidates(mentions []*annotation.Mention, anaphor, limit int) []Candidate {
	if anaphor < 0 || anaphor >= len(mentions) || limit < 1 {
		return nil
	}
	d := p.discourse(mentions)
	c := d.choiceFor(anaphor)
	v := p.model.Linker.judge(d, c)
	candidates := []Candidate{{Probability: v.fresh}}
	for _, share := range d.byEntity(c, v) {
		candidates = append(candidates, Candidate{share.entity, mentions[c.places[share.antecedent]].ID, share.probability})
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return candidates[:min(len(candidates), limit)]
}
