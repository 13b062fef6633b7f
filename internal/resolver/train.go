package resolver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/nlp/mention"
	"referent/internal/words"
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
	// Base is the model to start from, and by default the built-in one for the commonest language.
	Base *Model
	// Cores is how many cores training may use; 0 means all. It does not change the model.
	Cores int
	// Foundation, when set, takes the place of Base: the model has its stages, and
	// learns the others from nothing. The examples' own tags and trees count.
	Foundation *Foundation
	// Narrower lists the types that stand for any one of several others.
	Narrower map[string][]string
	// Knowledge has the sources for the recipe's extractors. The model keeps them at hand.
	Knowledge knowledge.Sources
}

// Train learns a model. Mentions and links always come from the corpus. For
// what the corpus cannot teach, the model keeps the stages of the built-in one.
func Train(ctx context.Context, recipe *Recipe, examples []Example, options TrainOptions) (*Model, error) {
	m, lessons, err := prepareLessons(ctx, recipe, examples, options)
	if err != nil {
		return nil, err
	}
	t := trainer{ctx: ctx, options: options}
	if m.Linker, err = trainLinker(t.sessions("links", 1)[0], recipe, lessons); err != nil {
		return nil, err
	}
	return m, m.readFault()
}

// prepareLessons trains all but the linker, which is still that of the base model.
func prepareLessons(ctx context.Context, recipe *Recipe, examples []Example, options TrainOptions) (*Model, []lesson, error) {
	if err := recipe.check(); err != nil {
		return nil, nil, fmt.Errorf("recipe %s: %w", recipe.Name, err)
	}
	if err := recipe.CheckSources(options.Knowledge); err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(examples, hasChain) && (recipe.Learner != rulesLearner || !slices.ContainsFunc(examples, Example.annotated)) {
		return nil, nil, ErrNoChain
	}
	t := trainer{ctx: ctx, options: options, examples: examples, model: &Model{}}
	if err := t.start(); err != nil {
		return nil, nil, err
	}
	m := t.model
	m.Name, m.Recipe, m.sources = cmp.Or(options.Name, recipe.Name), *recipe, options.Knowledge
	m.Description = fmt.Sprintf("Trained with the recipe %s on %s.", recipe.Name, words.Count(len(examples), "document"))
	prepared, err := t.learnSyntax()
	if err != nil {
		return nil, nil, err
	}
	lessons, err := t.learnMentions(prepared)
	m.Languages = languagesOf(examples)
	return m, lessons, err
}

// ErrNoChain says that a corpus has nothing to teach.
var ErrNoChain = errors.New("the training documents have no chain of two or more mentions to learn from")

// DefaultRecipe names the recipe of the built-in models.
const DefaultRecipe = "default"

type trainer struct {
	ctx      context.Context
	options  TrainOptions
	examples []Example
	model    *Model
	// adapt says that training starts from the weights of the base model.
	adapt bool
}

// mostWordsToAdapt is the size from which a corpus does as well without the base's weights.
// A large one may be what the base learned from, which would spoil jackknifing.
const mostWordsToAdapt = 100_000

// start gives the model the stages that no coreference corpus teaches, and the
// weights to start from.
func (t *trainer) start() (err error) {
	if t.options.Foundation != nil {
		t.model.Detector = &mention.Model{}
		return t.options.Foundation.complete(t.model)
	}
	base := t.options.Base
	if base == nil {
		if base, err = Open(BuiltinFor(General, MainLanguage(t.examples))); err != nil {
			return err
		}
	}
	size, foreign := 0, false
	for _, e := range t.examples {
		if e.annotated() {
			size, foreign = size+len(e.Document.Tokens), foreign || !base.Supports(e.Document.Language)
		}
	}
	*t.model, t.adapt = *base, size < mostWordsToAdapt && !foreign
	if !t.adapt {
		t.model.Linker = linker{}
	}
	return nil
}

func hasChain(e Example) bool {
	return e.Layer != nil && slices.ContainsFunc(e.Layer.Entities(), func(entity *annotation.Entity) bool {
		return len(e.Layer.Members(entity.ID)) > 1
	})
}
