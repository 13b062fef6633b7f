package resolver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/segment"
)

// Example is a training document, with tokens and sentences. One whose layer
// is nil or has no mentions teaches only tags and trees.
type Example struct {
	Document *annotation.Document
	Layer    *annotation.Layer
}

func (e Example) annotated() bool { return e.Layer != nil && len(e.Layer.Mentions()) > 0 }

// TrainOptions are what Train takes besides a recipe and a corpus.
type TrainOptions struct {
	// Seed settles the order of training. The same seed gives the same model.
	Seed uint64
	// Progress, when set, hears of each stage as it goes from 0 to its total.
	Progress func(stage string, done, total int)
	// Name is the model's name, and the recipe's by default.
	Name string
	// Lexicon, when set, makes the model owe nothing to the built-in one. The
	// corpus must then teach every other stage.
	Lexicon *lexicon.Model
}

// Train learns a model. Mentions and links always come from the corpus. For
// what the corpus cannot teach, the model keeps the stages of the built-in one.
func Train(ctx context.Context, recipe *Recipe, examples []Example, options TrainOptions) (*Model, error) {
	if err := recipe.check(); err != nil {
		return nil, fmt.Errorf("recipe %s: %w", recipe.Name, err)
	}
	if !slices.ContainsFunc(examples, hasChain) {
		return nil, errors.New("the training documents have no chain of two or more mentions to learn from")
	}
	t := trainer{ctx: ctx, options: options, examples: examples, model: &Model{}}
	if err := t.start(); err != nil {
		return nil, err
	}
	m := t.model
	m.Name, m.Recipe = cmp.Or(options.Name, recipe.Name), *recipe
	prepared, err := t.learnSyntax()
	if err != nil {
		return nil, err
	}
	lessons, err := t.learnMentions(prepared)
	if err != nil {
		return nil, err
	}
	if m.Linker, err = learners[recipe.Learner](t.session("links", 0, 1), lessons); err != nil {
		return nil, err
	}
	m.Languages = languagesOf(examples)
	return m, nil
}

type trainer struct {
	ctx      context.Context
	options  TrainOptions
	examples []Example
	model    *Model
}

// start gives the model the stages that no coreference corpus teaches.
func (t *trainer) start() (err error) {
	if t.options.Lexicon == nil {
		builtin, err := general()
		if err == nil {
			*t.model = *builtin
		}
		return err
	}
	t.model.Detector = &mention.Model{Lexicon: t.options.Lexicon}
	t.model.Segmenter, err = segment.Builtin()
	return err
}

// session is for one of the rounds of training that a stage takes.
func (t *trainer) session(stage string, round, rounds int) learn.Session {
	const steps = 100
	return learn.Session{Seed: t.options.Seed, Report: func(done, total int) error {
		if t.options.Progress != nil {
			t.options.Progress(stage, round*steps+done*steps/total, rounds*steps)
		}
		return t.ctx.Err()
	}}
}

// folds is how many parts a corpus is cut into for jackknifing.
const folds = 3

// jackknife trains a stage on all documents, and returns that model. It also
// hands use each document with a model that has not seen it, so that the next
// stage learns from the errors that it will meet in new text.
func jackknife[D, M any](t *trainer, stage string, docs []D, train func(learn.Session, []D) (M, error), use func(M, D)) (M, error) {
	rounds := folds + 1
	if len(docs) < 2*folds {
		rounds = 1 // Too little would be left to learn from.
	}
	whole, err := train(t.session(stage, 0, rounds), docs)
	if err != nil {
		return whole, err
	}
	if rounds == 1 {
		for _, doc := range docs {
			use(whole, doc)
		}
	}
	for fold := range rounds - 1 {
		var others []D
		for i, doc := range docs {
			if i%folds != fold {
				others = append(others, doc)
			}
		}
		partial, err := train(t.session(stage, fold+1, rounds), others)
		if err != nil {
			return whole, err
		}
		for i := fold; i < len(docs); i += folds {
			use(partial, docs[i])
		}
	}
	return whole, nil
}

func hasChain(e Example) bool {
	return e.Layer != nil && slices.ContainsFunc(e.Layer.Entities(), func(entity *annotation.Entity) bool {
		return len(e.Layer.Members(entity.ID)) > 1
	})
}

// languagesOf returns nil when no document names its language.
func languagesOf(examples []Example) []string {
	var languages []string
	for _, e := range examples {
		if e.Document.Language != "" {
			languages = append(languages, primaryLanguage(e.Document.Language))
		}
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}
