package feature

import (
	"maps"

	"referent/internal/knowledge"
	"referent/internal/learn"
	"referent/internal/learn/kernel"
)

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
	// Tree and Sequences, when set, describe a link in ways that only a kernel can use.
	Tree      func(Pair) kernel.Tree
	Sequences func(Pair) [][]string
	// Words marks attributes that have a value for each word of the language.
	Words bool
	// Sketch, when set, adds to Pair.Sketch, so that a link which only this extractor sees can make a shortlist.
	Sketch func(Pair, *learn.Features)
	// Needs is the source of knowledge that it asks, if any.
	Needs knowledge.Source
}

// Extractors are those that a recipe can name.
var Extractors = func() map[string]Extractor {
	all := maps.Clone(own)
	maps.Copy(all, bart)
	maps.Copy(all, knowing)
	for name, extractor := range chenHacioglu {
		all[name], all[name+"_Canonical"] = extractor, atEntityLevel(extractor)
	}
	return all
}()

// bart has the extractors of the ELERFED report, under its names where it gives any.
var bart = map[string]Extractor{
	"FE_MentionType_Buggy": {Pair: mentionTypeByPrefix},
	"FE_MentionType":       {Pair: mentionType},
	"FE_Gender":            {Pair: genderAgreement},
	"FE_Number":            {Pair: numberAgreement},
	"FE_Alias":             {Pair: alias},
	"FE_Appositive":        {Pair: appositive},
	"FE_StringMatch":       {Pair: stringMatch},
	"FE_SemanticClass":     {Pair: semanticClass},
	"FE_SentenceDistance":  {Pair: sentenceDistance},
	"FE_DistDiscrete":      {Pair: discreteDistance},

	"FE_SynPos":      {Pair: syntacticPositions},
	"FE_TreeFeature": {Tree: pathTree},
	"Tree_Ana":       {Tree: func(p Pair) kernel.Tree { return p.Anaphor.structure().nounPhrase }},
	"Tree_Candi":     {Tree: func(p Pair) kernel.Tree { return p.Antecedent.structure().nounPhrase }},
	"WordSequence":   {Sequences: contexts},

	"NameKernel":       {Pair: nameKernel},
	"NameEditDistance": {Pair: nameEditDistance},
	"NameTree":         {Tree: nameTree},
}
