package resolver

import (
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/resolver/feature"
)

var linkPlan = learn.HybridPlan{
	NetworkPlan: learn.NetworkPlan{
		Dense: 2 * feature.DenseSize, Hidden: []int{64, 32},
		Rate: 0.05, Caution: 0.01, InputDropout: 0.2, UnitDropout: 0.2, Rarest: 100,
	},
	LinearRate: 0.03, LinearCaution: 1, LinearFloor: 0.015,
}

const (
	linkEpochs  = 4
	linkDropout = 0.1
	// linkStretch is how many mentions in a row are learned from before another document has its turn.
	linkStretch = 25
	sketchRate  = 0.1
)

// trainNetwork lets any true antecedent be the right answer. The entities that
// its features see are those of its own decisions, as they will be in use.
func trainNetwork(session learn.Session, lessons []lesson) (linker, error) {
	sketch := learn.NewMaxEnt(sketchRate, 1)
	var base *learn.Hybrid
	if from := lessons[0].model.Linker.Network; from != nil {
		sketch, base = sketch.From(from.Sketch), from.Ranker
	}
	r := &shortlister{Chooser: learn.NewChooser(linkPlan, session.Seed, base), sketch: sketch, antecedents: map[int]*learn.Part{}}
	// A document is visited once for each of its stretches, and takes them in text order.
	var owners []int
	for i, l := range lessons {
		owners = append(owners, slices.Repeat([]int{i}, (len(l.mentions)+linkStretch-1)/linkStretch)...)
	}
	next := make([]int, len(lessons))
	schedule := learn.Schedule{Session: session, Epochs: linkEpochs, Dropout: linkDropout}
	if base == nil {
		schedule = schedule.AtLeast(200, len(owners))
	}
	err := schedule.Run(len(owners), func(step learn.Step) {
		l, from := lessons[owners[step.Instance]], &next[owners[step.Instance]]
		r.Visit(step)
		clear(r.antecedents) // The weights have moved on.
		for anaphor := *from; anaphor < min(*from+linkStretch, len(l.mentions)); anaphor++ {
			r.learn(l, anaphor, sketch)
		}
		if *from += linkStretch; *from >= len(l.mentions) {
			*from = 0
		}
	})
	if err != nil {
		return linker{}, err
	}
	ranker, err := r.Model()
	return linker{Network: &networkLinker{Sketch: sketch.Model(0), Ranker: ranker}}, err
}

func (r *shortlister) learn(l lesson, anaphor int, sketch *learn.MaxEnt) {
	m := l.mentions[anaphor]
	m.Entity = annotation.EntityID(m.ID)
	c := l.choiceFor(anaphor)
	if len(c.pairs) == 0 {
		return
	}
	r.score(l.discourse, c)
	isNew := !slices.ContainsFunc(c.places, func(place int) bool { return l.corefer(anaphor, place) })
	right := func(i int) bool {
		return i == len(c.places) && isNew || i < len(c.places) && l.corefer(anaphor, c.places[i])
	}
	if chosen := bestEntity(l.discourse, c, r.verdict(c)); chosen >= 0 {
		m.Entity = l.mentions[c.places[chosen]].Entity
	}
	r.Learn(func(option int) bool { return right(r.shortlist[option]) })
	for i, gradient := range learn.Gradients(r.sketches, right) {
		if gradient != 0 {
			l.sketch(c.option(i), &r.linear)
			sketch.Climb(r.linear, gradient)
		}
	}
}
