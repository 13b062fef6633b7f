package feature

import "referent/internal/learn"

// own are the extractors that come from neither paper.
var own = map[string]Extractor{
	"Anaphoricity": {New: anaphoricity},
	"Salience":     {Pair: salience},
	"Agreement":    {Pair: agreement},
	"WordOverlap":  {Pair: wordOverlap},
	"Syntax":       {Pair: syntax},
	"Speakers":     {Pair: speakers},
	"Lexical":      {Pair: lexical},
	"Entity":       {Pair: entitySoFar},
	"Context":      {New: context},
	"Names":        {Pair: nameParts},
	"Meaning":      {Pair: meaning},
	"Dialogue":     {Pair: conversation},
	"History":      {Pair: entityHistory},
}

// Contexts returns the kinds of case for which a linear model keeps separate
// weights: all, each kind of anaphor, and each pair of levels.
func (p Pair) Contexts() [3]learn.Value {
	contexts := [3]learn.Value{0, learn.Value(1).With(p.Anaphor.kind()), learn.Value(2).With(p.Anaphor.level())}
	if p.Antecedent != nil {
		contexts[2] = contexts[2].With(p.Antecedent.level())
	}
	return contexts
}
