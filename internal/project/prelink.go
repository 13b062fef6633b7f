package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/store"
)

// The methods of pre-linking. Each is also the origin of the links that it suggests.
const (
	// ExactMethod is EDNA's exact-name rule.
	ExactMethod = "exact"
	// LearnedMethod is the learned linker, on entities that have a name.
	LearnedMethod = "learned"
	// EveryEntityMethod is the learned linker, on all entities.
	EveryEntityMethod = "learned-all"
)

var methodDepths = map[string]depth{ExactMethod: namesOnly, LearnedMethod: withContexts, EveryEntityMethod: withUnnamed}

// Prelinking says how to suggest links.
type Prelinking struct {
	Method string `json:"method,omitempty" enum:"exact,learned,learned-all" doc:"When absent, exact."`
	// Linker takes the place of the project's.
	Linker *autolink.Model `json:"-"`
}

// Prelinked counts what a run of pre-linking changed.
type Prelinked struct {
	Suggested int `json:"suggested"`
	// Withdrawn counts earlier suggestions that the method does not make.
	Withdrawn int `json:"withdrawn"`
	// Busy names documents that were left out because someone edited them
	// during the run.
	Busy []string `json:"busy,omitempty"`
}

func (p Prelinking) check() error {
	if _, known := methodDepths[cmp.Or(p.Method, ExactMethod)]; !known {
		return refuse("there is no method of linking %q", p.Method)
	}
	return nil
}

// Prelink suggests cross-document links. It leaves alone every corpus entity
// that a person has decided anything about, apart from suggesting further
// members, and a second run changes nothing. The learned methods also rank the
// review; after the exact one, that waits for the first reviewer.
func (s *Service) Prelink(ctx context.Context, project int64, how Prelinking, progress Progress) (result Prelinked, err error) {
	method := cmp.Or(how.Method, ExactMethod)
	if method != ExactMethod && how.Linker == nil {
		how.Linker, err = s.linker(ctx, project)
	}
	if err := cmp.Or(how.check(), err); err != nil {
		return result, err
	}
	v, err := s.survey(ctx, project, methodDepths[method], progress.between(0, 25))
	if err != nil {
		return result, err
	}
	decided, err := s.decidedEntities(ctx, project, v)
	if err != nil {
		return result, err
	}
	v.setDecisions(v.links(), func(id annotation.CorpusEntityID) bool { return decided[id] })
	var groups []autolink.Group
	if method == ExactMethod {
		groups = autolink.Exact(v.corpus.Entities)
	} else if groups, err = how.Linker.Link(ctx, &v.corpus, autolink.LinkOptions{All: method == EveryEntityMethod, Progress: progress.between(25, 65)}); err != nil {
		return result, err
	}
	defer s.publishLinks(project)
	plan := planSuggestions(v, groups, decided, method)
	if err := s.saveSuggestions(ctx, plan, &result, progress.between(65, 80)); err != nil {
		return result, err
	}
	if err := s.notePrelinking(ctx, project, v, method, result); err != nil || method == ExactMethod {
		return result, err
	}
	return result, s.rank(ctx, project, v, how.Linker, progress.between(80, 100))
}

// decidedEntities are the corpus entities that are more than a method's suggestion.
func (s *Service) decidedEntities(ctx context.Context, project int64, v *survey) (map[annotation.CorpusEntityID]bool, error) {
	answers, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]store.BlindAnswer, error) { return tx.ProjectBlindAnswers(project) })
	decided := map[annotation.CorpusEntityID]bool{}
	for _, answer := range answers {
		decided[answer.CorpusEntity] = true
	}
	for _, d := range v.documents {
		for _, link := range d.links {
			if _, byMethod := methodDepths[link.Origin]; !byMethod || link.State != annotation.LinkSuggested {
				decided[link.CorpusEntity] = true
			}
		}
	}
	return decided, err
}

func (s *Service) notePrelinking(ctx context.Context, project int64, v *survey, method string, result Prelinked) error {
	var newest int64
	if len(v.documents) > 0 {
		newest = slices.MaxFunc(v.documents, func(a, b *surveyed) int { return cmp.Compare(a.ID, b.ID) }).ID
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.ChangeLinking(project, func(l *store.Linking) {
			l.Ranked = l.Ranked && l.Newest == newest && result.Suggested+result.Withdrawn == 0
			l.Method, l.Newest = method, newest
		})
	})
}
