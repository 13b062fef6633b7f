package resolver

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/resolver/feature"
	"referent/internal/resolver/pairwise"
)

// pairLinker classifies each pair of a choice on its own.
type pairLinker struct {
	// Classifiers has one for each kind of pair that the recipe sets apart.
	Classifiers map[pairKind]*pairwise.Classifier `json:"classifiers"`
	// Shortlister is the stacked decoder's ranker.
	Shortlister *linker `json:"shortlister,omitempty"`
}

type pairKind string

const (
	anyPair     pairKind = "any"
	pronounPair pairKind = "pronouns"
	namePair    pairKind = "names"
)

// forPair returns the entry for the pair's own kind if there is one.
func forPair[T any](byKind map[pairKind]T, p feature.Pair) T {
	kind := anyPair
	if p.Anaphor.IsPronoun() {
		kind = pronounPair
	} else if p.Anaphor.IsName() && p.Antecedent.IsName() {
		kind = namePair
	}
	if entry, found := byKind[kind]; found {
		return entry
	}
	return byKind[anyPair]
}

func (l *pairLinker) check() error {
	err := l.Classifiers[anyPair].Check()
	for _, classifier := range l.Classifiers {
		err = cmp.Or(err, classifier.Check())
	}
	if l.Shortlister != nil {
		err = cmp.Or(err, l.Shortlister.check())
	}
	return err
}

// trainLinker trains the ranker or the classifiers that a recipe names.
func trainLinker(session learn.Session, recipe *Recipe, lessons []lesson) (linker, error) {
	if !recipe.Classifies() {
		return learners[recipe.Learner](session, lessons)
	}
	specs := recipe.classifiers()
	step := steps(session, len(specs)+2)
	l := &pairLinker{Classifiers: map[pairKind]*pairwise.Classifier{}}
	if recipe.Decoder == stacked {
		ranker, err := trainRanker(step(), lessons)
		if err != nil {
			return linker{}, err
		}
		l.Shortlister = &ranker
	}
	trainers := map[pairKind]pairwise.Trainer{}
	for kind, spec := range specs {
		trainers[kind] = pairwise.NewTrainer(*spec, session.Seed)
	}
	err := learn.Schedule{Session: step(), Epochs: 1}.Run(len(lessons), func(visit learn.Step) {
		l.teach(lessons[visit.Instance], func(p feature.Pair, corefer bool) { forPair(trainers, p).Add(p, corefer) })
	})
	for kind, trainer := range trainers {
		if err == nil {
			l.Classifiers[kind], err = trainer.Train(step())
		}
	}
	if err == nil && session.Report != nil {
		err = session.Report(1, 1)
	}
	return linker{Pairs: l}, err
}

// steps returns a function that gives each next one of equal parts of a session.
func steps(session learn.Session, count int) func() learn.Session {
	taken := 0
	return func() learn.Session {
		part, before := session, taken
		if taken++; session.Report != nil {
			part.Report = func(done, total int) error { return session.Report(before*total+done, count*total) }
		}
		return part
	}
}

// teach gives add the training pairs of a lesson. The entities that their
// features see are the true ones so far.
func (l *pairLinker) teach(text lesson, add func(p feature.Pair, corefer bool)) {
	onlyClosest := text.model.Recipe.trainingPairs() == closestPairs
	for anaphor, m := range text.mentions {
		c := text.choiceFor(anaphor)
		closest := slices.IndexFunc(c.places, func(place int) bool { return text.corefer(anaphor, place) })
		for _, i := range l.weighed(text.discourse, c) {
			if onlyClosest && i > closest {
				break
			}
			add(c.pairs[i], text.corefer(anaphor, c.places[i]))
		}
		if m.Entity = annotation.EntityID(m.ID); closest >= 0 {
			m.Entity = text.mentions[c.places[closest]].Entity
		}
	}
}

// weighed lists the pairs that a classifier gets to see. The stacked decoder
// takes an indefinite as new, and keeps only the ranker's best for the others.
func (l *pairLinker) weighed(d *discourse, c *choice) []int {
	pairs := make([]int, len(c.pairs))
	for i := range pairs {
		pairs[i] = i
	}
	if l.Shortlister == nil || len(pairs) == 0 {
		return pairs
	}
	if c.anaphor.IsIndefinite() {
		return nil
	}
	shares := l.Shortlister.judge(d, c).shares
	slices.SortStableFunc(pairs, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	return pairs[:min(len(pairs), cmp.Or(d.model.Recipe.Shortlist, usualShortlist))]
}

// judge has no evidence on a new entity, for which the best pair has to do.
func (l *pairLinker) judge(d *discourse, c *choice) verdict {
	judges := map[pairKind]func(feature.Pair) float64{}
	for kind, classifier := range l.Classifiers {
		judges[kind] = classifier.Judge()
	}
	v := verdict{links: make([]float64, len(c.pairs)), shares: make([]float64, len(c.pairs))}
	for _, i := range l.weighed(d, c) {
		v.links[i] = forPair(judges, c.pairs[i])(c.pairs[i])
	}
	v.fresh = 1 - slices.Max(v.links)

	// Soon's pairs teach the probability of being the closest antecedent, given
	// that no nearer mention is. Other pairs teach that of being any.
	onlyClosest, claimed := d.model.Recipe.trainingPairs() == closestPairs, 0.0
	for i, p := range v.links {
		if v.shares[i] = p / (1.001 - p); onlyClosest {
			v.shares[i] = (1 - claimed) * p
		}
		claimed += v.shares[i]
	}
	for i := range v.shares {
		if claimed > 0 {
			v.shares[i] *= (1 - v.fresh) / claimed
		}
	}
	return v
}
