package resolver

import (
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/resolver/feature"
)

// linker is what a learner made. One of its fields is set.
type linker struct {
	Pairs   *pairLinker    `json:"pairs,omitempty"`
	Ranker  *learn.Linear  `json:"ranker,omitempty"`
	Network *networkLinker `json:"network,omitempty"`
	Rules   bool           `json:"rules,omitempty"`
}

// lesson is a training document: its mentions, and the true entity of each.
// The entity of a mention that the detector made up is empty.
type lesson struct {
	*discourse
	truth []annotation.EntityID
}

func (l lesson) corefer(a, b int) bool { return l.truth[a] != "" && l.truth[a] == l.truth[b] }

// learners are the rankers that a recipe can name.
var learners = map[string]func(learn.Session, []lesson) (linker, error){
	"maxent-ranker":  trainRanker,
	"network-ranker": trainNetwork,
	rulesLearner:     takeRules,
}

func (l linker) check() error {
	if l.Pairs != nil {
		return l.Pairs.check()
	}
	if l.Network != nil {
		return l.Network.check()
	}
	if !l.Rules && (l.Ranker == nil || l.Ranker.Classes() != 1) {
		return errors.New("it has no classifier and no ranker")
	}
	return nil
}

// verdict is what a linker makes of a choice.
type verdict struct {
	// links has for each antecedent the probability that it is one at all.
	links []float64
	// shares has for each antecedent the probability that it is the one to name.
	// With fresh, the probability of a new entity, they sum to 1.
	shares []float64
	fresh  float64
}

func (l linker) judge(d *discourse, c *choice) verdict {
	switch {
	case len(c.pairs) == 0:
		return verdict{fresh: 1}
	case l.Rules:
		return judgeByRules(c)
	case l.Pairs != nil:
		return l.Pairs.judge(d, c)
	case l.Network != nil:
		return l.Network.judge(d, c)
	}
	scores := d.rankerOptions(c).Scores(l.Ranker)
	for i, pair := range c.pairs {
		if pair.Entity.HasRelativeOf(c.anaphor) {
			scores[i] -= relativePenalty
		}
	}
	return rankerVerdict(scores)
}

// relativePenalty is the log odds against two people with one last name and
// different given names being the same, as counted in GUM's training set. The
// case is too rare for the ranker to learn, and merging a family is costly.
const relativePenalty = 3.8

const (
	rankerEpochs  = 3
	rankerRate    = 0.03
	rankerCaution = 1
	rankerFloor   = 0.01
)

// trainRanker lets any true antecedent be the right answer. The entities that
// its features see are those of its own decisions, as they will be in use.
func trainRanker(session learn.Session, lessons []lesson) (linker, error) {
	learner := learn.NewMaxEnt(rankerRate, rankerCaution)
	schedule := learn.Schedule{Session: session, Epochs: rankerEpochs}.AtLeast(40, len(lessons))
	err := schedule.Run(len(lessons), func(step learn.Step) {
		l := lessons[step.Instance]
		for anaphor, m := range l.mentions {
			m.Entity = annotation.EntityID(m.ID)
			c := l.choiceFor(anaphor)
			if len(c.pairs) == 0 {
				continue
			}
			options := l.rankerOptions(c)
			scores := options.Scores(learner)
			isAntecedent := func(place int) bool { return l.corefer(anaphor, place) }
			isNew := !slices.ContainsFunc(c.places, isAntecedent)
			learner.Learn(options, scores, func(option int) bool {
				if option == len(c.places) {
					return isNew
				}
				return isAntecedent(c.places[option])
			})
			if chosen := bestEntity(l.discourse, c, rankerVerdict(scores)); chosen >= 0 {
				m.Entity = l.mentions[c.places[chosen]].Entity
			}
		}
	})
	return linker{Ranker: learner.Model(rankerFloor)}, err
}

// rankerOptions has an option for each antecedent, then one for a new entity.
func (d *discourse) rankerOptions(c *choice) learn.Options {
	d.options.Reset()
	add := func(pair feature.Pair) {
		contexts := pair.Contexts()
		d.options.Next().AddRow(d.describe(pair), contexts[:]...)
	}
	for _, pair := range c.pairs {
		add(pair)
	}
	add(feature.Pair{Anaphor: c.anaphor})
	return d.options
}

func rankerVerdict(scores []float32) verdict { return verdictOf(learn.Softmax(scores)) }

// verdictOf takes a probability for each antecedent, then one for a new entity.
func verdictOf(probabilities []float64) verdict {
	last := len(probabilities) - 1
	v := verdict{links: make([]float64, last), shares: probabilities[:last], fresh: probabilities[last]}
	for i, share := range v.shares {
		if share > 0 {
			v.links[i] = share / (share + v.fresh)
		}
	}
	return v
}
