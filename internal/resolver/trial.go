package resolver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/cluster"
	"referent/internal/learn"
	"referent/internal/score"
)

// Trial trains and measures many recipes on one corpus. They share the stages
// before linking, and those that differ only in decoding share a linker too.
// It is not for concurrent use.
type Trial struct {
	model   *Model
	seed    uint64
	lessons []lesson
	dev     []heldOut
	linkers map[string]*trainedLinker
}

type heldOut struct {
	*Prepared
	key *annotation.Layer
}

type trainedLinker struct {
	linker
	// problems has the similarities of each dev document that was clustered.
	problems map[int]cluster.Problem
}

// Outcome is how a recipe did on one dev document.
type Outcome struct {
	// Chains is by exact match, without singletons.
	Chains score.Counts
	// Pronouns counts the forms of he, she, it and they that have an antecedent.
	Pronouns Tally
	// OtherHeads counts the nominals that have antecedents, but none with their head.
	OtherHeads Tally
	// Listed counts as right those of them whose entity is among the first candidates, given the key so far.
	Listed Tally
}

// NewTrial learns tags, trees and mentions as base says. Of each recipe that
// Run gets, only the linking counts.
func NewTrial(ctx context.Context, base *Recipe, training, dev []Example, options TrainOptions) (*Trial, error) {
	model, lessons, err := prepareLessons(ctx, base, training, options)
	if err != nil {
		return nil, err
	}
	t := &Trial{model: model, seed: options.Seed, lessons: lessons, linkers: map[string]*trainedLinker{}}
	for _, e := range dev {
		if !e.annotated() {
			continue
		}
		p, err := model.Prepare(ctx, e.Document)
		if err != nil {
			return nil, err
		}
		t.dev = append(t.dev, heldOut{p, e.Layer})
	}
	if len(t.dev) == 0 {
		return nil, errors.New("the dev documents have no mentions to score against")
	}
	return t, nil
}

// Run returns an outcome for each dev document that has mentions. With gold, it
// trains on and links the true mentions instead of those that it finds.
func (t *Trial) Run(ctx context.Context, recipe Recipe, gold bool) ([]Outcome, error) {
	recipe.Syntax, recipe.Mentions = t.model.Recipe.Syntax, t.model.Recipe.Mentions
	if err := recipe.check(); err != nil {
		return nil, fmt.Errorf("recipe %s: %w", recipe.Name, err)
	}
	if err := recipe.CheckSources(t.model.sources); err != nil {
		return nil, err
	}
	trained, err := t.train(ctx, recipe, gold)
	if err != nil {
		return nil, err
	}
	t.model.Recipe, t.model.Linker = recipe, trained.linker
	outcomes := make([]Outcome, len(t.dev))
	for i, doc := range t.dev {
		response, err := t.resolve(ctx, i, trained, gold)
		if err != nil {
			return nil, err
		}
		outcomes[i].Pronouns, outcomes[i].OtherHeads = doc.tallyPronouns(response), doc.tallyOtherHeads(response)
		outcomes[i].Listed = doc.tallyListed()
		outcomes[i].Chains, err = score.Count(
			score.Document{Document: doc.doc, Layer: doc.key}, score.Document{Document: doc.doc, Layer: response}, score.Options{DropSingletons: true})
		if err != nil {
			return nil, err
		}
	}
	return outcomes, t.model.readFault()
}

func (t *Trial) session(ctx context.Context) learn.Session {
	return learn.Session{Seed: t.seed, Report: func(int, int) error { return ctx.Err() }}
}

func (t *Trial) train(ctx context.Context, recipe Recipe, gold bool) (*trainedLinker, error) {
	key, err := json.Marshal([]any{
		recipe.Candidates, recipe.classifiers(), recipe.trainingPairs(), recipe.Decoder == stacked, recipe.Shortlist, gold,
	})
	if trained := t.linkers[string(key)]; trained != nil || err != nil {
		return trained, err
	}
	lessons := make([]lesson, len(t.lessons))
	for i, l := range t.lessons {
		lessons[i] = l.afresh(recipe, gold)
	}
	trained := &trainedLinker{problems: map[int]cluster.Problem{}}
	if trained.linker, err = trainLinker(t.session(ctx), &recipe, lessons); err != nil {
		return nil, err
	}
	t.linkers[string(key)] = trained
	return trained, nil
}

// afresh returns the lesson without the links of earlier training. With gold,
// it lacks the mentions that the detector made up.
func (l lesson) afresh(recipe Recipe, gold bool) (fresh lesson) {
	var mentions []*annotation.Mention
	for i, m := range l.mentions {
		if !gold || l.truth[i] != "" {
			mentions = append(mentions, &annotation.Mention{ID: m.ID, Span: m.Span, Entity: annotation.EntityID(m.ID)})
			fresh.truth = append(fresh.truth, l.truth[i])
		}
	}
	l.model.Recipe = recipe
	fresh.discourse = l.Prepared.discourse(mentions)
	return fresh
}

func (t *Trial) resolve(ctx context.Context, i int, trained *trainedLinker, gold bool) (*annotation.Layer, error) {
	doc := t.dev[i]
	work, err := doc.task(ctx, gold)
	if err != nil {
		return nil, err
	}
	d := doc.discourse(work.mentions)
	if t.model.Recipe.clusters() {
		err = trained.cluster(ctx, i, d)
	} else {
		err = d.link(ctx)
	}
	if err != nil {
		return nil, err
	}
	proposal, err := work.proposal(d)
	if err != nil {
		return nil, err
	}
	return proposal.Layer, nil
}

func (doc heldOut) task(ctx context.Context, gold bool) (*task, error) {
	if gold {
		return newTask(doc.Prepared, Given{Layer: doc.key, Stages: Stages{Mentions: true}}), nil
	}
	work := newTask(doc.Prepared, Given{})
	err := work.detect(ctx, nil)
	slices.SortStableFunc(work.mentions, func(a, b *annotation.Mention) int { return a.Span.Compare(b.Span) })
	return work, err
}

func (l *trainedLinker) cluster(ctx context.Context, doc int, d *discourse) error {
	if _, known := l.problems[doc]; !known {
		problem, err := d.similarities(ctx)
		if err != nil {
			return err
		}
		l.problems[doc] = problem
	}
	return d.cluster(ctx, l.problems[doc])
}
