package feature

import "referent/internal/learn"

// Pair is an anaphor with a mention before it.
type Pair struct {
	Anaphor, Antecedent *Profile
	// Distance is 1 for neighbouring mentions.
	Distance int
	// Entity is the antecedent's entity as it stands.
	Entity *Entity
}

// Extractor adds attributes to a row, always the same ones in the same order.
//
// Stored models depend on what each extractor does. To improve one, add
// another under a new name.
type Extractor struct {
	// Pair, when set, describes a possible link.
	Pair func(Pair, *learn.Row)
	// New, when set, describes the choice of no link, for learners that weigh it.
	New func(*Profile, *learn.Row)
}

// Extractors are those that a recipe can name. The names with FE_ are BART's.
var Extractors = map[string]Extractor{
	"FE_MentionType_Buggy": {Pair: mentionTypeByPrefix},
	"FE_Gender":            {Pair: genderAgreement},
	"FE_Number":            {Pair: numberAgreement},
	"FE_Alias":             {Pair: alias},
	"FE_Appositive":        {Pair: appositive},
	"FE_StringMatch":       {Pair: stringMatch},
	"FE_SemanticClass":     {Pair: semanticClass},
	"FE_SentenceDistance":  {Pair: sentenceDistance},

	"Anaphoricity": {New: anaphoricity},
	"Salience":     {Pair: salience},
	"Agreement":    {Pair: agreement},
	"WordOverlap":  {Pair: wordOverlap},
	"Syntax":       {Pair: syntax},
	"Speakers":     {Pair: speakers},
	"Lexical":      {Pair: lexical},
	"Entity":       {Pair: entitySoFar},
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
