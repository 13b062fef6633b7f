package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/store"
	"referent/internal/words"
)

// Linking is how a project links its documents.
type Linking struct {
	Method    string           `json:"method,omitempty" doc:"That of the last pre-linking."`
	Unlinked  int              `json:"unlinked" doc:"The documents that came after it."`
	Confirmed int              `json:"confirmed" doc:"The links that people have confirmed."`
	Left      ReviewCounts     `json:"left"`
	Blind     Blind            `json:"blind"`
	Own       *store.OwnLinker `json:"own,omitempty" doc:"The linker that was trained here, if any."`
}

// NextMethod is the method that pages offer.
func (l Linking) NextMethod() string { return cmp.Or(l.Method, LearnedMethod) }

// Linking says how far a project's links between documents have come.
func (s *Service) Linking(ctx context.Context, project int64) (Linking, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Linking, error) {
		stored, storedErr := tx.Linking(project)
		unlinked, unlinkedErr := tx.CountDocumentsAfter(project, stored.Newest)
		confirmed, confirmedErr := tx.CountConfirmedLinks(project)
		left, err := countReview(tx, project, stored.Blind)
		return Linking{stored.Method, unlinked, confirmed, left, stored.Blind, stored.Own}, cmp.Or(storedErr, unlinkedErr, confirmedErr, err)
	})
}

// linker returns the one that a project uses.
func (s *Service) linker(ctx context.Context, project int64) (*autolink.Model, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (*autolink.Model, error) {
		if linking, err := tx.Linking(project); err != nil {
			return nil, err
		} else if linking.Own == nil || !linking.Own.InUse {
			return autolink.Builtin()
		}
		file, err := tx.LinkerFile(project)
		if err != nil {
			return nil, err
		}
		return autolink.ReadModel("this project's linker", bytes.NewReader(file))
	})
}

// UseOwnLinker switches between the project's own linker and the built-in one. It
// changes no link.
func (s *Service) UseOwnLinker(ctx context.Context, project int64, own bool) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if linking, err := tx.Linking(project); err != nil || linking.Own == nil {
			return cmp.Or(err, refuse("this project has not trained a linker"))
		}
		return tx.ChangeLinking(project, func(l *store.Linking) { l.Own.InUse, l.Ranked = own, l.Ranked && l.Own.InUse == own })
	})
}

// trainLinker learns from people's decisions, and puts the result to use unless it
// does worse than the built-in linker on decisions that it has not seen.
func (s *Service) trainLinker(ctx context.Context, project int64, progress Progress) (summary string, err error) {
	linking, linkingErr := store.Get(ctx, s.store, func(tx *store.Tx) (store.Linking, error) { return tx.Linking(project) })
	v, err := s.survey(ctx, project, withContexts, progress.between(0, 20))
	if err := cmp.Or(linkingErr, err); err != nil {
		return "", err
	}
	v.setDecisions(v.links(), func(annotation.CorpusEntityID) bool { return true })
	options := autolink.TrainOptions{All: linking.Method == EveryEntityMethod, Progress: progress.between(20, 45)}
	model, err := autolink.Train(ctx, &v.corpus, options)
	if few, ok := errors.AsType[*autolink.TooFewDecisions](err); ok {
		return "", refuse("%v", few)
	} else if err != nil {
		return "", err
	}
	options.Progress = progress.between(45, 100)
	trial, trialErr := autolink.Trial(ctx, &v.corpus, options)
	var file bytes.Buffer
	if err := cmp.Or(trialErr, model.Write(&file)); err != nil {
		return "", err
	}
	own := store.OwnLinker{Created: time.Now().Unix(), InUse: trial.New.Wrong <= trial.Old.Wrong, Report: fmt.Sprintf(
		"On decisions that it had not learned from, the project's own linker got %s of %s wrong, and the built-in one %s.",
		words.Number(trial.New.Wrong), words.Count(trial.Pairs, "pair"), words.Number(trial.Old.Wrong))}
	summary = "The built-in linker did better, and stays in use."
	if own.InUse {
		summary = "The new linker is in use. Suggest links again to apply it to those that are still open."
	}
	return summary, s.store.Write(ctx, func(tx *store.Tx) error { return tx.SetLinker(project, own, file.Bytes()) })
}
