package resolver

import (
	"context"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lemma"
	"referent/internal/nlp/parse"
	"referent/internal/nlp/tag"
)

// fewestWords is the size below which a corpus's own tagger or parser would be
// worse than the built-in one for the same language.
const fewestWords = 50_000

// treebank is the sentences of one document that can teach a stage.
type treebank struct {
	prepared *Prepared
	// places says which sentences of the document they are.
	places    []int
	sentences []nlp.Sentence
}

// learnSyntax settles the tagger, the lemmatiser and the parser, and prepares each example.
func (t *trainer) learnSyntax() ([]*Prepared, error) {
	prepared := make([]*Prepared, len(t.examples))
	for i, e := range t.examples {
		var err error
		if prepared[i], err = t.model.Prepare(t.ctx, e.Document); err != nil {
			return nil, err
		}
	}
	if t.options.Foundation != nil {
		for _, p := range prepared {
			p.given = Stages{Tags: true, Trees: true}
		}
	} else if syntax := t.model.Recipe.Syntax; syntax == "" || syntax == syntaxLearn {
		if err := t.learnTreebanks(treebanksOf(prepared)); err != nil {
			return nil, err
		}
	}
	if t.model.Tagger == nil {
		return nil, errors.New("the training documents have no tags and trees to learn from")
	}
	return prepared, nil
}

// treebanksOf keeps the sentences that have both tags and a tree. Tags alone
// are of no use: the built-in parser needs the built-in tagger's.
func treebanksOf(prepared []*Prepared) []treebank {
	var banks []treebank
	for _, p := range prepared {
		bank := treebank{prepared: p}
		for i := range p.doc.Sentences {
			if s := nlp.Bare(p.doc, i); len(s) > 1 && s.TakeTags(p.doc) && s.TakeTree(p.doc) {
				s.TakeLemmas(p.doc)
				bank.places, bank.sentences = append(bank.places, i), append(bank.sentences, s)
			}
		}
		if len(bank.sentences) > 0 {
			banks = append(banks, bank)
		}
	}
	return banks
}

func (t *trainer) learnTreebanks(banks []treebank) (err error) {
	m := t.model
	size, foreign := 0, false
	for _, bank := range banks {
		size += len(bank.prepared.doc.Tokens)
		foreign = foreign || !m.Supports(bank.prepared.doc.Language)
	}
	if size == 0 || size < fewestWords && !foreign && m.Tagger != nil {
		return nil
	}
	if m.Lemmatizer, err = lemma.Train(t.sessions("lemmas", 1)[0], sentencesOf(banks)); err != nil {
		return err
	}
	// The tags are overwritten only once every fold has learned from the true ones.
	var retag []func()
	m.Tagger, err = jackknife(t, "tags", banks,
		func(session learn.Session, banks []treebank) (*tag.Model, error) {
			return tag.Train(session, sentencesOf(banks))
		},
		func(tagger *tag.Model, bank treebank) {
			for _, s := range bank.sentences {
				retag = append(retag, func() { tagger.Tag(s) })
			}
		})
	if err != nil {
		return err
	}
	for _, apply := range retag {
		apply()
	}
	m.Parser, err = jackknife(t, "trees", banks,
		func(session learn.Session, banks []treebank) (*parse.Model, error) {
			return parse.Train(session, sentencesOf(banks))
		},
		func(parser *parse.Model, bank treebank) {
			for i, place := range bank.places {
				s := slices.Clone(bank.sentences[i])
				parser.Parse(s)
				bank.prepared.sentences[place].tree = nlp.NewTree(s)
			}
		})
	return err
}

func sentencesOf(banks []treebank) []nlp.Sentence {
	var sentences []nlp.Sentence
	for _, bank := range banks {
		sentences = append(sentences, bank.sentences...)
	}
	return sentences
}

// Syntax is a tagger, a lemmatiser and a parser, with what they make of text that they have not seen.
type Syntax struct {
	Tagger     *tag.Model   `json:"tagger"`
	Lemmatizer *lemma.Model `json:"lemmatizer"`
	Parser     *parse.Model `json:"parser"`
	// Tokens are those of each training document, by name, as tagged and parsed
	// by models that learned from the other documents.
	Tokens map[string][]annotation.Token `json:"tokens"`
}

// TrainSyntax learns only tags and trees, so that several models can share the work.
func TrainSyntax(ctx context.Context, examples []Example, options TrainOptions) (*Syntax, error) {
	t := trainer{ctx: ctx, options: options, examples: examples, model: &Model{}}
	prepared, err := t.learnSyntax()
	if err != nil {
		return nil, err
	}
	syntax := &Syntax{Tagger: t.model.Tagger, Lemmatizer: t.model.Lemmatizer, Parser: t.model.Parser, Tokens: map[string][]annotation.Token{}}
	for _, p := range prepared {
		tokens := slices.Clone(p.doc.Tokens)
		for i := range p.sentences {
			p.tree(i).Annotate(tokens)
		}
		syntax.Tokens[p.doc.Name] = tokens
	}
	return syntax, nil
}
