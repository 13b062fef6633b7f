package relation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/language"
	"referent/internal/learn"
)

// These were tuned on the tuning part of the open sets.
const (
	threshold     = 0.4
	epochs        = 8
	rate, caution = 0.05, 1
	dropout       = 0.3
	floor         = 0.05
)

// Stages are those that training reports, in their order.
var Stages = []string{"parsing", "learning", "harvesting", "learning again"}

// TrainOptions are what Train takes beside the examples.
type TrainOptions struct {
	Seed uint64
	// Base is a model to start from, or nil. It is passed over unless it supports
	// the language of every example.
	Base *Model
	// Unlabelled are texts with mentions and chains, to harvest further lessons
	// from. Their relations are not looked at.
	Unlabelled []Example
	// AlwaysChains never breaks the chains in training, as in the report. It is for measuring.
	AlwaysChains bool
	// Progress may be nil.
	Progress func(stage string, done, total int)
}

func (o TrainOptions) report(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

// lesson is a pair with its right readings; with none, it states no relation.
type lesson struct {
	*pair
	right []reading
	// source says what was judged. It is nil for a harvested lesson.
	source *Example
}

// ErrNoRelations says that there is nothing to learn.
var ErrNoRelations = errors.New("the documents have no confirmed relation between two mentions of one sentence")

// Train learns from the confirmed relations of examples. The same input gives the same model.
func Train(ctx context.Context, examples []Example, options TrainOptions) (*Model, error) {
	m := &Model{parts{Threshold: threshold}}
	var lessons []lesson
	for i := range examples {
		options.report("parsing", i, len(examples))
		e := &examples[i]
		pairs, err := e.pairs(ctx)
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, e.lessons(pairs)...)
		if tag := e.Document.Language; !m.Supports(tag) {
			m.Languages = append(m.Languages, language.Primary(tag))
		}
		if options.Base != nil && !options.Base.Supports(e.Document.Language) {
			options.Base = nil
		}
	}
	if err := m.noteSenses(lessons, options.Base); err != nil {
		return nil, err
	}
	if err := m.fit(ctx, lessons, options, "learning"); err != nil || len(options.Unlabelled) == 0 {
		return m, err
	}
	harvested, err := m.harvest(ctx, lessons, options)
	if err != nil {
		return nil, err
	}
	// What people labelled must weigh as much as what the model guessed.
	lessons = slices.Repeat(lessons, max(1, len(harvested)/len(lessons)))
	return m, m.fit(ctx, append(lessons, harvested...), options, "learning again")
}

// lessons leaves out a pair whose entities are related by other mentions of its
// sentence, in no sentence, or only by a suggestion: it may or may not say so too.
func (e *Example) lessons(pairs []pair) (lessons []lesson) {
	type place struct {
		entities entityPair
		sentence int
	}
	const anywhere = -1
	sentenceOf := func(id annotation.MentionID) int {
		return e.Document.SentenceAt(e.Layer.Mention(id).HeadOrSpan().Extent().Start)
	}
	stated, unclear := map[[2]annotation.MentionID][]Label{}, map[place]bool{}
	for _, r := range e.Layer.Relations() {
		entities := pairOf(e.Layer.Mention(r.From).Entity, e.Layer.Mention(r.To).Entity)
		if r.Status != annotation.Confirmed || len(r.Statements) == 0 {
			unclear[place{entities, anywhere}] = true
			continue
		}
		for _, s := range r.Statements {
			ends := [2]annotation.MentionID{s.From, s.To}
			stated[ends], unclear[place{entities, sentenceOf(s.From)}] = append(stated[ends], labelOf(*r)), true
		}
	}
	for i := range pairs {
		l := lesson{pair: &pairs[i], source: e}
		for _, ends := range [][2]*argument{{l.first, l.second}, {l.second, l.first}} {
			for _, label := range stated[[2]annotation.MentionID{ends[0].ID, ends[1].ID}] {
				l.right = append(l.right, reading{label, ends[0], ends[1]})
			}
		}
		entities := pairOf(l.first.Entity, l.second.Entity)
		if len(l.right) > 0 || !unclear[place{entities, anywhere}] && !unclear[place{entities, sentenceOf(l.first.ID)}] {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// noteSenses takes from a base only further kinds of argument for the lessons' own labels.
func (m *Model) noteSenses(lessons []lesson, base *Model) error {
	for _, l := range lessons {
		for _, r := range l.right {
			m.Senses = countUse(m.Senses, r.Label, use{r.from.chained.kind, r.to.chained.kind, 1})
		}
		if len(m.Senses) > mostLabels {
			return fmt.Errorf("the documents have more than the limit of %d types and subtypes of relation", mostLabels)
		}
	}
	if len(m.Senses) == 0 {
		return ErrNoRelations
	}
	if base == nil {
		return nil
	}
	for _, known := range base.Senses {
		if slices.ContainsFunc(m.Senses, func(own sense) bool { return own.Label == known.Label }) {
			for _, u := range known.Uses {
				m.Senses = countUse(m.Senses, known.Label, use{u.From, u.To, 1})
			}
		}
	}
	return nil
}

// fit shows each lesson with chains in one epoch and without in the next, so
// that the model copes with a pronoun that nothing is linked to.
func (m *Model) fit(ctx context.Context, lessons []lesson, options TrainOptions, stage string) error {
	learner := learn.NewMaxEnt(rate, caution)
	if options.Base != nil {
		learner.From(options.Base.Weights)
	}
	schedule := learn.Schedule{Epochs: epochs, Dropout: dropout, Session: learn.Session{Seed: options.Seed, Report: func(done, total int) error {
		options.report(stage, done, total)
		return ctx.Err()
	}}}
	var c choice
	err := schedule.AtLeast(20_000, len(lessons)).Run(len(lessons), func(step learn.Step) {
		l := &lessons[step.Instance]
		right := func(r reading) bool { return slices.ContainsFunc(l.right, r.is) }
		c.offer(m.Senses, l.pair, view(options.AlwaysChains || (step.Epoch+step.Instance)%2 == 0), func(r reading) bool {
			return len(l.right) > 0 || l.source == nil || l.source.judged(r.from.Mention, r.to.Mention, r.Label)
		})
		for i := range c.options {
			step.Drop(&c.options[i])
		}
		learner.Learn(c.options, c.options.Scores(learner), func(i int) bool { return right(c.readings[i]) || i == 0 && len(l.right) == 0 })
	})
	m.Weights = learner.Model(floor)
	return err
}
