package resolver

import (
	"errors"
	"slices"

	"referent/internal/learn"
)

// pairLinker classifies each pair of a choice on its own.
type pairLinker struct {
	Tree *learn.Tree `json:"tree"`
}

func (l *pairLinker) check() error {
	if l.Tree == nil {
		return errors.New("its classifier is missing")
	}
	return nil
}

// trainPairs makes Soon's instances: an anaphor with its closest antecedent is a
// yes, and with each mention between the two a no.
func trainPairs(session learn.Session, lessons []lesson) (linker, error) {
	var learner learn.C45
	err := learn.Schedule{Session: session, Epochs: 1}.Run(len(lessons), func(step learn.Step) {
		l := lessons[step.Instance]
		for anaphor := range l.mentions {
			c := l.choiceFor(anaphor)
			closest := slices.IndexFunc(c.places, func(place int) bool { return l.corefer(anaphor, place) })
			for i, pair := range c.pairs[:closest+1] {
				learner.Add(l.describe(pair), i == closest)
			}
			if closest >= 0 {
				l.mentions[anaphor].Entity = l.mentions[c.places[closest]].Entity
			}
		}
	})
	return linker{Pairs: &pairLinker{learner.Tree()}}, err
}

// judge reads each pair's probability as that of being the closest
// antecedent given that no nearer mention is, which is what Soon's instances
// teach. They say nothing of new entities, for which the best pair has to do.
func (l *pairLinker) judge(d *discourse, c *choice) verdict {
	v := verdict{links: make([]float64, len(c.pairs)), shares: make([]float64, len(c.pairs))}
	unclaimed := 1.0
	for i, pair := range c.pairs {
		v.links[i] = l.Tree.Probability(d.describe(pair))
		v.shares[i] = unclaimed * v.links[i]
		unclaimed -= v.shares[i]
	}
	v.fresh = 1 - slices.Max(v.links)
	if unclaimed < 1 {
		for i := range v.shares {
			v.shares[i] *= (1 - v.fresh) / (1 - unclaimed)
		}
	}
	return v
}
